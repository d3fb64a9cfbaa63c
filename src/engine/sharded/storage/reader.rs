//! This file reads parts of the set of boards that a sharded search has reached. The caller does
//! not need to know whether the data is in memory or on disk.
//!
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane. It is **empty** if none of its boards
//!   is reached, and **full** if all are reached.
//! - A **packed** block is a block in compressed form. Empty and full blocks need no words.
//! - A **piece** is a group of boards that the sharded search handles together. It covers the same
//!   range of blocks in every plane.
//! - A **shard** holds the packed blocks of one plane that belong to one piece. Its **index** lists
//!   the blocks that are not empty, and says where their words are.
//!
//! For example, let a piece cover 90 blocks. Then the blocks `200..210` of plane 3 are the blocks
//! `20..30` of the shard for piece 2 and plane 3. The reader finds that shard, searches its index
//! for those blocks, and fetches all their words in one read.

use std::ops::Range;

use super::{
    index::IndexEntry,
    store::{ShardKey, Shards, Store},
};
use crate::Result;

/// Reads packed blocks from a set of shards. Each thread needs its own reader.
pub(crate) struct BlockReader<'a> {
    store: &'a Store,
    shards: &'a Shards,
    /// The number of blocks of each plane that one piece covers.
    piece_blocks: usize,
    /// Holds the words that were last read from disk.
    buffer: Vec<u64>,
}

impl<'a> BlockReader<'a> {
    pub fn new(store: &'a Store, shards: &'a Shards, piece_blocks: usize) -> Self {
        Self { store, shards, piece_blocks, buffer: Vec::new() }
    }

    /// Goes through the range `blocks` of `plane`, and calls `visit` for each block that is not
    /// empty. The whole range must be in one piece. Fails if a read from disk fails.
    ///
    /// `visit` gets two arguments:
    ///
    /// - The block's position, counted from `blocks.start`.
    /// - `None` if the block is full. Otherwise, a slice that begins with the block's packed words.
    ///   At least [`PADDING_WORDS`](super::packing::PADDING_WORDS) extra words follow the packed
    ///   words, so it is safe to read whole SIMD vectors.
    #[inline(always)]
    pub fn for_each_block(
        &mut self,
        plane: usize,
        blocks: Range<usize>,
        mut visit: impl FnMut(usize, Option<&[u64]>),
    ) -> Result<()> {
        let piece = blocks.start / self.piece_blocks;
        let Some(shard) = self.shards.get(&ShardKey { piece, plane }) else { return Ok(()) };

        // Convert the range three times: to blocks within the piece, then to entries of the shard's
        // index, and then to words of the shard.
        let first_block = blocks.start % self.piece_blocks;
        let end_block = first_block + blocks.len();
        let first_entry = shard.index.partition_point(|entry| entry.block() < first_block);
        let end_entry = shard.index.partition_point(|entry| entry.block() < end_block);
        let first_word = IndexEntry::end_of(&shard.index[..first_entry]);

        let words = self.store.read_words(shard, first_entry..end_entry, &mut self.buffer)?;
        for (block, span) in IndexEntry::spans(&shard.index[first_entry..end_entry], first_word) {
            let packed =
                if span.is_empty() { None } else { Some(&words[span.start - first_word..]) };
            visit(block - first_block, packed);
        }
        Ok(())
    }
}
