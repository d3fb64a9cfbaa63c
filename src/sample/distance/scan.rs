//! Finds chosen boards at some distances, in one scan of a full table.
//!
//! A board *matches* if its distance is in the wanted range. The *position* of a matching board is
//! the number of matching boards that have a lower index. All threads count the matches in their
//! stretches of the table. The stretches are then taken in order, to turn positions into indices.

use std::{iter::Peekable, ops::RangeInclusive, vec};

use rayon::prelude::*;

use crate::{
    Distances, Error, Resources, Result,
    platform::threads,
    table::{Band, Stretch},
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
    let count_matches = |stretch: Stretch| Ok::<_, Error>(CountedStretch::new(&stretch));
    let find = |stretch: CountedStretch| {
        finder.find_in(&stretch);
        Ok(())
    };
    distances.sweep("drawing boards", wanted, resources, count_matches, find)?;
    if finder.matches_seen != expected_matches {
        return Err(distances.table().wrong("its entries disagree with its histogram".into()));
    }
    Ok(finder.found)
}

/// A copy of consecutive table entries, with the number of them that match.
struct CountedStretch {
    first_index: u64,
    entries: Vec<u8>,
    /// The distances that match.
    wanted: Band,
    matches: u64,
}

impl CountedStretch {
    fn new(stretch: &Stretch) -> Self {
        Self {
            first_index: stretch.first,
            entries: stretch.entries.to_vec(),
            wanted: stretch.band,
            matches: stretch.band.count(stretch.entries) as u64,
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

/// Turns positions into entries, as it is shown the stretches of the table in index order.
struct Finder {
    /// The boards that have not been found yet, lowest position first.
    targets: Peekable<vec::IntoIter<Target>>,
    /// The result, whose slots are filled as their boards are found.
    found: Vec<Entry>,
    /// The number of matching boards in the stretches so far.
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

    /// Finds the targets that lie in `stretch`, which must follow the last stretch that had matches.
    fn find_in(&mut self, stretch: &CountedStretch) {
        // Every `start` and `end` below is a position among the matching boards.
        let mut chunk_start = self.matches_seen;
        let stretch_end = self.matches_seen + stretch.matches;
        self.matches_seen = stretch_end;

        let first_indices = (stretch.first_index..).step_by(CHUNK_LEN);
        for (first_index, chunk) in first_indices.zip(stretch.entries.chunks(CHUNK_LEN)) {
            if self.targets.peek().is_none_or(|target| target.position >= stretch_end) {
                break;
            }
            let chunk_end = chunk_start + stretch.wanted.count(chunk) as u64;
            while let Some(target) = self.targets.next_if(|target| target.position < chunk_end) {
                let mut matches = (first_index..)
                    .zip(chunk)
                    .map(|(index, &distance)| Entry { index, distance })
                    .filter(|entry| stretch.wanted.has(entry.distance));
                let earlier_matches = (target.position - chunk_start) as usize;
                self.found[target.slot] = matches.nth(earlier_matches).unwrap_or_default();
            }
            chunk_start = chunk_end;
        }
    }
}
