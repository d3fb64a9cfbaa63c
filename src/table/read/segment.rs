//! Defines the unit of work in a scan, which visits all boards of a table in index order.
//!
//! A scan divides the table into **segments** of consecutive entries, and gives each segment to one
//! thread. The scan looks only for boards in some range of distances. These distances, and the
//! entries that hold them, are called **wanted**.

use crate::Index;

/// Entries are counted in groups of this size, so that the count of one group fits in a byte.
const COUNTED_RUN: usize = 128;

/// A non-empty range of distances, from `min` to `max` inclusive. Its methods are written so that
/// the compiler can test many entries at once with vector instructions.
#[derive(Clone, Copy)]
pub(crate) struct DistanceFilter {
    pub min: u8,
    pub max: u8,
}

impl DistanceFilter {
    /// Returns whether `distance` is in the range.
    #[inline(always)]
    pub fn matches(self, distance: u8) -> bool {
        distance.wrapping_sub(self.min) <= self.max - self.min
    }

    /// Returns the number of `entries` that are in the range.
    #[inline(always)]
    pub fn count(self, entries: &[u8]) -> usize {
        let count_run =
            |run: &[u8]| run.iter().map(|&entry| u8::from(self.matches(entry))).sum::<u8>();
        entries.chunks(COUNTED_RUN).map(|run| usize::from(count_run(run))).sum()
    }
}

/// The distances of some boards with consecutive indices. At least one of these distances is
/// wanted.
pub(crate) struct Segment<'a> {
    /// The index of the first board.
    pub first: u64,
    /// A distance for each board. If a board's true distance is not wanted, its entry may hold
    /// another distance that is not wanted either.
    pub entries: &'a [u8],
    /// The distances that are wanted.
    pub wanted: DistanceFilter,
}

impl Segment<'_> {
    /// Divides the segment into words, and returns the words that contain a wanted entry. Each item
    /// is the index of the word's first board, and the word's entries.
    ///
    /// A **word** here is a group of 60 boards with consecutive indices. These boards differ only
    /// in the order of their last five tiles. (The engine keeps their bits in one 64-bit word.)
    #[inline(always)]
    pub fn words(&self, index: &Index) -> impl Iterator<Item = (u64, &[u8])> {
        let word_len = index.boards_per_word();
        let words = (self.first..).step_by(word_len).zip(self.entries.chunks(word_len));
        // Test the first entry first. If most entries are wanted, that usually avoids counting all
        // 60.
        words.filter(|(_, entries)| {
            self.wanted.matches(entries[0]) || self.wanted.count(entries) > 0
        })
    }
}
