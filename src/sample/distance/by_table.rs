//! Draws random boards at the wanted distances from a *full table*, which gives the distance of
//! every solvable board. A board's *index* is its position in that table. A board *matches* if its
//! distance is wanted, and every matching board is equally likely to be drawn.
//!
//! There are two methods:
//!
//! - A *scan* reads the whole table once. This is best if the table is small, or if matching boards
//!   are rare.
//! - *Random lookups* try random boards until enough of them match. This is best if the table is
//!   large and matching boards are common.

use std::ops::RangeInclusive;

use super::{
    errors::{beyond_radius, too_few_boards},
    scan::{self, Entry},
};
use crate::{
    Distances, Error, Index, Resources, Result,
    sample::{
        iterator::Sample,
        memory::{BYTES_PER_DRAW, reserve_for_boards},
        random::Random,
    },
};

/// The table is always scanned if its boards have at most this many cells. The two methods draw
/// different boards from the same seed, so this number must not change.
const MAX_ALWAYS_SCANNED_CELLS: usize = 12;

/// A larger table is scanned only if the expected number of random lookups is above this. This
/// number also chooses between the two methods, so it must not change.
const MAX_EXPECTED_LOOKUPS: u128 = 20_000_000;

/// The bytes that are reserved for each drawn board: its index, its position in the sample and
/// its distance.
const BYTES_PER_BOARD: u128 = size_of::<(u64, usize, u8)>() as u128;

/// Draws `count` boards. Every board whose distance is in `wanted` is equally likely.
pub(in crate::sample) fn draw(
    distances: &Distances,
    wanted: &RangeInclusive<u32>,
    count: u64,
    seed: u64,
    resources: &Resources,
) -> Result<Sample> {
    let index = Index::new(distances.goal())?;
    let available = distances.histogram().within(wanted);
    if count > available {
        let radius = distances.histogram().radius();
        if available == 0 {
            return Err(beyond_radius(*wanted.start(), radius));
        }
        let existing_distances = *wanted.start()..=radius.min(*wanted.end());
        return Err(too_few_boards(available, &existing_distances));
    }

    let lease = reserve_for_boards(count, BYTES_PER_BOARD, resources)?;
    let draw = TableDraw { distances, index: &index, wanted, available, count, seed, resources };
    let entries = draw.entries()?;
    let boards = entries
        .into_iter()
        .map(move |entry| (index.board(entry.index), Some(u32::from(entry.distance))));
    Ok(Sample::new(boards, count, lease))
}

/// A request for `count` matching entries of a table. The caller has checked that the table has
/// that many.
struct TableDraw<'a> {
    distances: &'a Distances,
    index: &'a Index,
    wanted: &'a RangeInclusive<u32>,
    /// The number of boards whose distance is in `wanted`.
    available: u64,
    count: u64,
    seed: u64,
    resources: &'a Resources,
}

impl TableDraw<'_> {
    /// Chooses between a scan and random lookups, and draws the entries.
    fn entries(&self) -> Result<Vec<Entry>> {
        let count = self.count;
        if count == 0 {
            return Ok(Vec::new());
        }
        if self.distances.goal().shape().cells() <= MAX_ALWAYS_SCANNED_CELLS {
            return self.by_scan();
        }
        let expected_lookups =
            u128::from(count) * u128::from(self.index.states()) / u128::from(self.available);
        if expected_lookups <= MAX_EXPECTED_LOOKUPS {
            return self.by_random_lookups(expected_lookups as u64);
        }
        if !self.distances.is_quick_to_scan(self.resources)? {
            return Err(Error::OutOfReach(format!(
                "boards at those distances are too rare to draw {count} by chance, and there is \
                 too little memory to scan so large a table; ask for fewer, or widen the range"
            )));
        }
        self.by_scan()
    }

    /// Draws random positions in the list of all matching boards. Then finds the boards at those
    /// positions, in one scan of the table.
    fn by_scan(&self) -> Result<Vec<Entry>> {
        let _shuffle_lease = reserve_for_boards(self.count, BYTES_PER_DRAW, self.resources)?;
        let shuffle = Random::new(self.seed).shuffle(self.available);
        let positions = shuffle.take(self.count as usize).collect();
        scan::find_entries(self.distances, self.wanted, self.available, positions, self.resources)
    }

    /// Looks up all boards in a random order, until enough of them match. The first matches in a
    /// uniform shuffle of all boards are a uniform sample of the matching ones.
    fn by_random_lookups(&self, expected_lookups: u64) -> Result<Vec<Entry>> {
        let _shuffle_lease =
            reserve_for_boards(2 * expected_lookups, BYTES_PER_DRAW, self.resources)?;
        let mut entries = Vec::new();
        for index in Random::new(self.seed).shuffle(self.index.states()) {
            self.resources.report("drawing boards", entries.len() as u64, Some(self.count))?;
            if let Some(distance) = self.distances.get(&self.index.board(index))?
                && self.wanted.contains(&distance)
            {
                entries.push(Entry { index, distance: distance as u8 });
            }
            if entries.len() as u64 == self.count {
                break;
            }
        }
        Ok(entries)
    }
}
