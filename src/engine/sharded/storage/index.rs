//! The index of a shard, which has an entry for each block that is not empty.
//!
//! The packed blocks of a shard lie end to end. So an entry need only say where a block's words
//! end; they begin where the previous block's words end. A full block has an entry but no words.

use std::ops::Range;

/// The low bits of an entry, which hold the end of the block's words.
const END_BITS: u32 = 20;

/// A block's number within its piece, and the position in the shard at which its words end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IndexEntry {
    bits: u32,
}

impl IndexEntry {
    pub fn new(block: usize, end: usize) -> Self {
        Self { bits: (block << END_BITS | end) as u32 }
    }

    /// Returns the block's number, counted from the start of its piece.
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

    /// Returns the position at which the words of the last of `entries` end, or 0 if there are none.
    #[inline]
    pub fn end_of(entries: &[Self]) -> usize {
        entries.last().map_or(0, |entry| entry.end())
    }

    /// Returns the number of each block in `entries`, with the range of its words. The first
    /// block's words begin at `start`. The range of a full block is empty.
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
