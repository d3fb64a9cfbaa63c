//! Counts the shortest paths from every board at once.
//!
//! The goal has one path. For any other board, the count is the sum of the counts of its neighbours
//! that are nearer to the goal. So the counts are computed for one distance at a time, starting at
//! the goal.
//!
//! The code handles one word at a time. A **word** here is a group of 60 boards with consecutive
//! indices. These boards differ only in the order of their last five tiles. (The engine keeps their
//! bits in one 64-bit word.)

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use super::{distances::Distances, segment::Segment};
use crate::{
    Error, Index, MoveOrder, Resources, Result, Solutions,
    count::FirstPushes,
    index::Neighbours,
    resources::Lease,
    table::{Plan, Table},
};

/// There are two ways to get path counts: count the paths of all boards at once, or follow the
/// paths of each wanted board separately. They take about equally long when 1 board in 128 is
/// wanted.
const BREAK_EVEN_RATIO: u64 = 128;

/// The number of shortest paths from each board, up to [`SATURATED`](Self::SATURATED).
pub(super) struct PathCounts<'a> {
    /// A byte table in memory and in index order.
    table: Table,
    neighbours: Neighbours<'a>,
    /// The count of each board, by its index.
    counts: Vec<AtomicU8>,
    _lease: Lease,
}

impl<'a> PathCounts<'a> {
    /// The largest count that is stored. It means 255 paths or more.
    pub const SATURATED: u8 = u8::MAX;

    /// Counts the paths of all boards up to the greatest `wanted` distance.
    ///
    /// Returns `None` in any of these cases:
    ///
    /// - So few boards are wanted that it is quicker to follow the paths of each board separately.
    /// - The table is not a byte table in index order.
    /// - The table and the counts together do not fit in memory.
    pub fn new(
        distances: &Distances,
        index: &'a Index,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let histogram = distances.histogram();
        let boards = index.states();
        if !distances.is_in_index_order() || histogram.within(wanted) < boards / BREAK_EVEN_RATIO {
            return Ok(None);
        }
        let Some(table) = Plan::to_load(distances.table()).run_if_it_fits(resources)? else {
            return Ok(None);
        };
        if !resources.fits(boards.into()) {
            return Ok(None);
        }
        let lease = resources.lease(boards);
        let neighbours = Neighbours::new(index, distances.metric())?;
        let counts = (0..boards).map(|_| AtomicU8::new(0)).collect();
        let in_memory = table.distances(distances.goal())?;
        let paths = Self { table, neighbours, counts, _lease: lease };

        let entries = paths.table.entries();
        let count_segment = |segment: Segment| {
            for (first, word) in segment.words(index) {
                paths.count_word(entries, first, word, segment.wanted.min);
            }
            Ok::<_, Error>(())
        };
        for distance in 0..=histogram.radius().min(*wanted.end()) {
            let task = format!("counting the paths of {distance} moves");
            in_memory.scan(&task, &(distance..=distance), resources, count_segment, Ok)?;
        }
        Ok(Some(paths))
    }

    /// Computes the count of each board in one word that is at `distance`. The counts of all boards
    /// that are nearer to the goal must already be known.
    ///
    /// `entries` is the whole table, and `word` is the part of it that begins at the index `first`.
    #[inline]
    fn count_word(&self, entries: &[u8], first: u64, word: &[u8], distance: u8) {
        let counts = &self.counts[..];
        // Bit `i` is set if board `i` of the word is at the distance.
        let boards =
            word.iter().rev().fold(0u64, |bits, &entry| 2 * bits + u64::from(entry == distance));
        let mut sums = [u8::from(distance == 0); 64];
        for (_, base, offsets) in self.neighbours.of(first) {
            for board in set_bits(boards) {
                let neighbour = base.wrapping_add_signed(offsets[board].into());
                let is_nearer = entries[neighbour] < distance;
                let paths = counts[neighbour].load(Relaxed) * u8::from(is_nearer);
                sums[board] = sums[board].saturating_add(paths);
            }
        }
        for board in set_bits(boards) {
            counts[first as usize + board].store(sums[board], Relaxed);
        }
    }

    /// Writes to `solutions` the path count and the first moves of each board in one word. `first`
    /// is the index of the word's first board. A count of [`SATURATED`](Self::SATURATED) is only a
    /// lower bound.
    pub fn fill_word(&self, first: u64, order: MoveOrder, solutions: &mut [Solutions]) {
        let entries = self.table.entries();
        let mut first_pushes = [FirstPushes::default(); 64];
        for (push, base, offsets) in self.neighbours.of(first) {
            let boards = first_pushes.iter_mut().zip(&entries[first as usize..]);
            for ((pushes, distance), &offset) in boards.zip(offsets) {
                let is_nearer = entries[base.wrapping_add_signed(offset.into())] < *distance;
                pushes[push.step as usize] |= u16::from(is_nearer) << push.tiles;
            }
        }
        let boards = solutions.iter_mut().zip(&self.counts[first as usize..]);
        for ((solutions, count), pushes) in boards.zip(first_pushes) {
            solutions.set(count.load(Relaxed).into(), pushes, order);
        }
    }
}

/// Returns the positions of the bits that are set, from the lowest up.
#[inline]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}
