//! What a scan of a table hands to each thread: some consecutive entries, and the range of
//! distances that the scan is looking for.

use crate::Index;

/// Entries are counted this many at a time, so that the count of each run fits in a byte.
const COUNTED_RUN: usize = 128;

/// A range of distances that is not empty, in a form that tests many entries with vector
/// instructions.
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

/// The distances of some boards with consecutive indices, of which at least one is wanted.
pub(crate) struct Segment<'a> {
    /// The index of the first board.
    pub first: u64,
    /// A distance for each board. An entry that is not wanted may be false, but then the true
    /// distance is not wanted either.
    pub entries: &'a [u8],
    /// The distances that are wanted.
    pub wanted: DistanceFilter,
}

impl Segment<'_> {
    /// Returns the entries of each word that has a wanted entry, with the index of its first board.
    /// A word is the 60 boards that differ only in their last five tiles.
    #[inline(always)]
    pub fn words(&self, index: &Index) -> impl Iterator<Item = (u64, &[u8])> {
        let word_len = index.boards_per_word();
        let words = (self.first..).step_by(word_len).zip(self.entries.chunks(word_len));
        // Where most entries are wanted, the test of the first one saves counting the others.
        words.filter(|(_, entries)| {
            self.wanted.matches(entries[0]) || self.wanted.count(entries) > 0
        })
    }
}
