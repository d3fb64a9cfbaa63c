//! This file defines the entries of a shard index, which says where each block of a shard is
//! stored.
//!
//! - A **shard** is a compressed part of the set of boards that the search has reached.
//! - A **block** is the bits of 20,160 boards, and a shard covers a range of blocks. A block is
//!   **empty** if none of its bits is set, and **full** if all are set.
//!
//! The index has one entry for each block that is not empty. The compressed blocks are stored one
//! directly after another, as 64-bit words. So an entry only says where a block's words end. They
//! begin where the previous block's words end. A full block has an entry but no words.
//!
//! For example, take the entries `(block 0, end 40)`, `(block 2, end 40)` and `(block 3, end 65)`.
//! Block 0 has the words `0..40`, block 1 is empty, block 2 is full, and block 3 has the words
//! `40..65`.

use std::ops::Range;

/// The number of low bits of an entry that say where the block's words end. The remaining high bits
/// say which block it is.
const END_BITS: u32 = 20;

/// One entry of a shard index. It says which block it describes, and where that block's words end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IndexEntry {
    bits: u32,
}

impl IndexEntry {
    pub fn new(block: usize, end: usize) -> Self {
        Self { bits: (block << END_BITS | end) as u32 }
    }

    /// Returns which block the entry describes. Blocks are counted from the start of the range that
    /// the shard covers.
    pub fn block(self) -> usize {
        self.bits as usize >> END_BITS
    }

    /// Returns the position in the shard just after the block's last word.
    pub fn end(self) -> usize {
        self.bits as usize % (1 << END_BITS)
    }

    pub fn to_le_bytes(self) -> [u8; 4] {
        self.bits.to_le_bytes()
    }

    pub fn from_le_bytes(bytes: [u8; 4]) -> Self {
        Self { bits: u32::from_le_bytes(bytes) }
    }

    /// Returns the [`end`](Self::end) of the last entry, or 0 if `entries` is empty.
    #[inline]
    pub fn end_of(entries: &[Self]) -> usize {
        entries.last().map_or(0, |entry| entry.end())
    }

    /// Returns a pair for each entry: its [`block`](Self::block), and the range of that block's
    /// words. The first block's words begin at `start`. The range of a full block is empty.
    pub fn spans(
        entries: &[Self],
        mut start: usize,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        entries.iter().map(move |entry| {
            let span = start..entry.end();
            start = entry.end();
            (entry.block(), span)
        })
    }
}
