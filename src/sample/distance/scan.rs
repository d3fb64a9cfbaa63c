//! Finds chosen boards at some distances, in one scan of a full table.
//!
//! A board *matches* if its distance is in the wanted range. The *position* of a matching board is
//! the number of matching boards that have a lower index. All threads count the matches in their
//! segments of the table. The segments are then taken in order, to turn positions into indices.

use std::{iter::Peekable, ops::RangeInclusive, vec};

use rayon::prelude::*;

use crate::{
    Distances, Error, Resources, Result,
    platform::threads,
    table::{DistanceFilter, Segment},
};

/// Matches are counted in chunks of this many entries. Only a chunk that holds a wanted position
/// is searched one entry at a time.
const CHUNK_LEN: usize = 128;

/// A board's index, and its distance in the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub index: u64,
    pub distance: u8,
}

/// Returns the entry of the matching board at each of `positions`, in the order of `positions`.
///
/// `expected_matches` is the number of boards in `wanted` according to the table's histogram.
/// Fails if the scan finds another number, which means that the table is wrong.
pub(super) fn find_entries(
    distances: &Distances,
    wanted: &RangeInclusive<u32>,
    expected_matches: u64,
    positions: Vec<u64>,
    resources: &Resources,
) -> Result<Vec<Entry>> {
    // Start the thread pool here, where a failure to start it can be returned as an error.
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
    /// Where the board belongs in the result.
    slot: usize,
}

/// Turns positions into entries, as it is shown the segments of the table in index order.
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

    /// Finds the targets that lie in `segment`, which must follow the last segment that had matches.
    fn find_in(&mut self, segment: &CountedSegment) {
        // Every `start` and `end` below is a position among the matching boards.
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
