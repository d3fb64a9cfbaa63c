//! Counts the shortest paths from every board at once.
//!
//! The goal has one path. Any other board has as many as its nearer neighbours have together. So
//! the counts are made one distance at a time, outwards from the goal.
//!
//! The work goes by words. A word is the 60 boards that differ only in their last five tiles.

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

/// Counting the paths of all boards at once takes about as long as following the paths of one board
/// in this many.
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
    /// The count that stands for this many paths or more.
    pub const SATURATED: u8 = u8::MAX;

    /// Counts the paths of all boards up to the greatest `wanted` distance.
    ///
    /// Returns `None` if so few boards are wanted that it is quicker to follow their own paths. It
    /// also does so unless the table is a byte table in index order that fits in memory together
    /// with the counts.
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

    /// Sets the count of each board at `distance` in one word. All nearer boards must have theirs.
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

    /// Overwrites `solutions` with those of each board in the word that begins at the index `first`.
    /// A count of [`SATURATED`](Self::SATURATED) is only a lower bound.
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
