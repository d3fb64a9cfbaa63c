//! Finds chosen boards by reading a table of all distances once, from start to end.
//!
//! - A board's *index* says where its entry is in the table.
//! - A board *matches* if its distance is in the wanted range.
//! - The *position* of a matching board is the number of matching boards that have a lower index.
//! - A *segment* is a range of consecutive entries of the table.
//!
//! The caller chooses positions, and this file finds their indices. For example, suppose that the
//! entries are `[3, 5, 4, 5]` and the wanted distance is 5. Then position 0 is index 1, and
//! position 1 is index 3.
//!
//! The threads count the matches in each segment in parallel. The segments are then visited in
//! index order, to turn the positions into indices.

use std::{iter::Peekable, ops::RangeInclusive, vec};

use rayon::prelude::*;

use crate::{
    Distances, Error, Resources, Result,
    platform::threads,
    table::{DistanceFilter, Segment},
};

/// Matches are counted in chunks of this many entries. A chunk is searched entry by entry only if
/// it holds a wanted position.
const CHUNK_LEN: usize = 128;

/// A board's index, and its distance in the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub index: u64,
    pub distance: u8,
}

/// Returns the entry of the matching board at each of `positions`, in the order of `positions`.
///
/// `expected_matches` is the number of matching boards according to the table's histogram. Fails if
/// the scan finds a different number of matches, which means that the table is wrong.
pub(super) fn find_entries(
    distances: &Distances,
    wanted: &RangeInclusive<u32>,
    expected_matches: u64,
    positions: Vec<u64>,
    resources: &Resources,
) -> Result<Vec<Entry>> {
    // Start the thread pool now. If it cannot start, this function can still return an error.
    threads()?;
    let mut finder = Finder::new(positions);
    let count_matches = |segment: Segment| Ok::<_, Error>(CountedSegment::new(&segment));
    let find = |segment: CountedSegment| {
        finder.find_in(&segment);
        Ok(())
    };
    distances.scan("drawing boards", wanted, resources, count_matches, find)?;
    if finder.matches_seen != expected_matches {
        return Err(distances
            .table()
            .contents_error("its entries disagree with its histogram".into()));
    }
    Ok(finder.found)
}

/// A copy of consecutive table entries, with the number of them that match.
struct CountedSegment {
    first_index: u64,
    entries: Vec<u8>,
    /// The distances that match.
    wanted: DistanceFilter,
    matches: u64,
}

impl CountedSegment {
    fn new(segment: &Segment) -> Self {
        Self {
            first_index: segment.first,
            entries: segment.entries.to_vec(),
            wanted: segment.wanted,
            matches: segment.wanted.count(segment.entries) as u64,
        }
    }
}

/// A board to find. Targets sort by their position.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    /// The board's position among the matching boards.
    position: u64,
    /// The place in the result list that receives the board.
    slot: usize,
}

/// Finds the table entry for each wanted position. It must receive the segments in index order.
struct Finder {
    /// The boards that have not been found yet, lowest position first.
    targets: Peekable<vec::IntoIter<Target>>,
    /// The result, whose slots are filled as their boards are found.
    found: Vec<Entry>,
    /// The number of matching boards in the segments so far.
    matches_seen: u64,
}

impl Finder {
    fn new(positions: Vec<u64>) -> Self {
        let slots = positions.into_iter().enumerate();
        let mut targets: Vec<_> = slots.map(|(slot, position)| Target { position, slot }).collect();
        targets.par_sort_unstable();
        let found = vec![Entry::default(); targets.len()];
        Self { targets: targets.into_iter().peekable(), found, matches_seen: 0 }
    }

    /// Finds the targets that lie in `segment`. The caller must pass the segments in index order,
    /// and may skip only segments that have no matches.
    fn find_in(&mut self, segment: &CountedSegment) {
        // `chunk_start`, `chunk_end` and `segment_end` are positions among the matching boards.
        // They are not indices.
        let mut chunk_start = self.matches_seen;
        let segment_end = self.matches_seen + segment.matches;
        self.matches_seen = segment_end;

        let first_indices = (segment.first_index..).step_by(CHUNK_LEN);
        for (first_index, chunk) in first_indices.zip(segment.entries.chunks(CHUNK_LEN)) {
            if self.targets.peek().is_none_or(|target| target.position >= segment_end) {
                break;
            }
            let chunk_end = chunk_start + segment.wanted.count(chunk) as u64;
            while let Some(target) = self.targets.next_if(|target| target.position < chunk_end) {
                let mut matches = (first_index..)
                    .zip(chunk)
                    .map(|(index, &distance)| Entry { index, distance })
                    .filter(|entry| segment.wanted.matches(entry.distance));
                let earlier_matches = (target.position - chunk_start) as usize;
                self.found[target.slot] = matches.nth(earlier_matches).unwrap_or_default();
            }
            chunk_start = chunk_end;
        }
    }
}
