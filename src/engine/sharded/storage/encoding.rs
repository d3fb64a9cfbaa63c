//! This file converts a shard to bytes, and bytes back to a shard. Checkpoints and the messages
//! between MPI processes both use this format.
//!
//! - A **shard** is a compressed part of the set of boards that the search has reached.
//! - Two numbers identify a shard. Its **plane** is the bit array that the shard is a part of. Its
//!   **piece** says which part of that bit array it is.
//! - A shard consists of compressed (**packed**) blocks of 64-bit words. Its **index** has one
//!   entry for each block that is not empty.
//!
//! | Bytes | Field |
//! |---|---|
//! | 8, 8, 8 | the piece, the plane, and the number of index entries |
//! | 4 for each entry | the index |
//! | 8 for each word | the packed blocks, in the machine's own byte order |

use super::{
    index::IndexEntry,
    packing::PADDING_WORDS,
    store::{Shard, ShardKey, Shards, Store},
};
use crate::{Result, error::invalid};

impl Store {
    /// Encodes a shard, and appends the result to `bytes`. A block is included only if `is_wanted`
    /// returns true for the block's position in the piece.
    pub fn encode(
        &self,
        key: ShardKey,
        shard: &Shard,
        is_wanted: impl Fn(usize) -> bool,
        bytes: &mut Vec<u8>,
    ) -> Result<()> {
        let mut buffer = Vec::new();
        let words = self.read_words(shard, 0..shard.index.len(), &mut buffer)?;
        let blocks: Vec<_> =
            IndexEntry::spans(&shard.index, 0).filter(|(block, _)| is_wanted(*block)).collect();

        for number in [key.piece, key.plane, blocks.len()] {
            bytes.extend((number as u64).to_le_bytes());
        }
        let mut end = 0;
        for (block, span) in &blocks {
            end += span.len();
            bytes.extend(IndexEntry::new(*block, end).to_le_bytes());
        }
        for (_, span) in blocks {
            bytes.extend(bytemuck::cast_slice::<_, u8>(&words[span]));
        }
        Ok(())
    }

    /// Removes one encoded shard from the front of `bytes`. If `is_wanted` returns true for the
    /// shard's piece, the shard is stored and added to `shards`. Otherwise the shard is discarded.
    pub fn decode(
        &self,
        bytes: &mut &[u8],
        is_wanted: impl Fn(usize) -> bool,
        shards: &mut Shards,
    ) -> Result<()> {
        let piece = take_number(bytes)?;
        let plane = take_number(bytes)?;
        let entry_count = take_number(bytes)?;
        let index_bytes = take(bytes, entry_count.saturating_mul(size_of::<IndexEntry>()))?;
        let (entries, _) = index_bytes.as_chunks();
        let index: Vec<_> = entries.iter().copied().map(IndexEntry::from_le_bytes).collect();
        let word_count = IndexEntry::end_of(&index);
        let word_bytes = take(bytes, word_count * size_of::<u64>())?;

        if is_wanted(piece) {
            let mut words = vec![0; word_count + PADDING_WORDS];
            bytemuck::cast_slice_mut(&mut words[..word_count]).copy_from_slice(word_bytes);
            shards.insert(ShardKey { piece, plane }, self.add(plane, index, &words)?);
        }
        Ok(())
    }
}

/// Removes `count` bytes from the front of `bytes`, and returns them.
fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [u8]> {
    bytes.split_off(..count).ok_or_else(|| invalid!("a shard is cut short"))
}

/// Removes an 8-byte little-endian number from the front of `bytes`, and returns it.
fn take_number(bytes: &mut &[u8]) -> Result<usize> {
    let number = bytemuck::pod_read_unaligned(take(bytes, size_of::<u64>())?);
    Ok(u64::from_le(number) as usize)
}
