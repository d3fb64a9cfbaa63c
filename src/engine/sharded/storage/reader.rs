//! Finds packed blocks among the shards of a side, whether they lie in memory or on disk.

use std::ops::Range;

use super::{
    index::IndexEntry,
    store::{ShardKey, Shards, Store},
};
use crate::Result;

/// One thread's access to the blocks of a side.
pub(crate) struct BlockReader<'a> {
    store: &'a Store,
    shards: &'a Shards,
    /// The number of blocks that one plane has in a piece.
    piece_blocks: usize,
    /// Room for words that are read from disk.
    buffer: Vec<u64>,
}

impl<'a> BlockReader<'a> {
    pub fn new(store: &'a Store, shards: &'a Shards, piece_blocks: usize) -> Self {
        Self { store, shards, piece_blocks, buffer: Vec::new() }
    }

    /// Calls `visit` for each of the `blocks` of `plane` that is not empty. The blocks must all lie
    /// in one piece.
    ///
    /// `visit` gets the block's offset from `blocks.start`, and its packed words, or `None` if the
    /// block is full. At least [`PADDING_WORDS`](super::packing::PADDING_WORDS) more words follow
    /// the block's own.
    #[inline(always)]
    pub fn for_each_block(
        &mut self,
        plane: usize,
        blocks: Range<usize>,
        mut visit: impl FnMut(usize, Option<&[u64]>),
    ) -> Result<()> {
        let piece = blocks.start / self.piece_blocks;
        let Some(shard) = self.shards.get(&ShardKey { piece, plane }) else { return Ok(()) };

        let first_block = blocks.start % self.piece_blocks;
        let end_block = first_block + blocks.len();
        let first_entry = shard.index.partition_point(|entry| entry.block() < first_block);
        let end_entry = shard.index.partition_point(|entry| entry.block() < end_block);
        let first_word = IndexEntry::end_of(&shard.index[..first_entry]);
        let end_word = IndexEntry::end_of(&shard.index[..end_entry]);

        let words = self.store.read_words(shard, first_word..end_word, &mut self.buffer)?;
        for (block, span) in IndexEntry::spans(&shard.index[first_entry..end_entry], first_word) {
            let packed =
                if span.is_empty() { None } else { Some(&words[span.start - first_word..]) };
            visit(block - first_block, packed);
        }
        Ok(())
    }
}
