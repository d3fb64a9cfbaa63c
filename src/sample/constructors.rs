//! The public constructors of [`Sample`]. Each one only calls the method that does the work.

use std::ops::RangeInclusive;

use super::{
    distance::{by_distances, by_range, by_table},
    iterator::Sample,
    range::DistanceRange,
    scramble, uniform,
};
use crate::{Board, Distances, Metric, Oracle, Resources, Result};

/// Besides the failures that it lists, every constructor fails if its work does not fit in the
/// memory budget or is cancelled.
impl Sample {
    /// Draws `count` boards, exactly uniformly, from those that can reach `goal`.
    ///
    /// This needs no table, and works for any shape. Fails if the shape has too few such boards.
    pub fn solvable(goal: &Board, count: u64, seed: u64, resources: &Resources) -> Result<Self> {
        uniform::draw_solvable(goal, count, seed, resources)
    }

    /// Draws `count` boards, exactly uniformly, from those that cannot reach `goal`.
    ///
    /// This needs no table, and works for any shape. Fails if the shape has too few such boards.
    pub fn unsolvable(goal: &Board, count: u64, seed: u64, resources: &Resources) -> Result<Self> {
        uniform::draw_unsolvable(goal, count, seed, resources)
    }

    /// Draws `count` boards, each made by `moves` random moves from `goal`. No move undoes the one
    /// before it.
    ///
    /// The boards are **not uniform**, and their distance may be less than `moves`. Fails if
    /// scrambles of that length give too few different boards.
    pub fn scrambled(
        goal: &Board,
        metric: Metric,
        moves: u32,
        count: u64,
        seed: u64,
        resources: &Resources,
    ) -> Result<Self> {
        scramble::draw(goal, metric, moves, count, seed, resources)
    }

    /// Draws `count` boards from a full table, exactly uniformly among those whose distance is in
    /// `wanted`.
    ///
    /// Fails if there are too few such boards. Beyond 12 cells it also fails if they are too rare
    /// to find by random lookups, and the table cannot be scanned quickly instead. A quick scan of
    /// a bit table needs as much memory as counting the shape's boards does.
    pub fn at_distance(
        distances: &Distances,
        wanted: RangeInclusive<u32>,
        count: u64,
        seed: u64,
        resources: &Resources,
    ) -> Result<Self> {
        by_table::draw(distances, &wanted, count, seed, resources)
    }

    /// Draws `count` boards whose distance is in `wanted`, and proves each distance by search.
    ///
    /// Except very near the goal, the boards are **not uniform**: they come from random walks, which
    /// are extended until they end far enough away. Fails if too few boards exist or are found, or
    /// if one of the oracle's limits ends a search.
    pub fn proved(
        oracle: &Oracle,
        goal: &Board,
        wanted: RangeInclusive<u32>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_range::draw_without_table_or_layers(oracle, goal, &wanted, count, seed)
    }

    /// Draws `count` boards in all, each with a distance in one of the `wanted` ranges.
    ///
    /// If a full table is stored or is quick to build, the boards are exactly uniform, as from
    /// [`at_distance`](Self::at_distance). Otherwise a single range is drawn exactly uniformly
    /// from the [`Layers`](crate::Layers) around the goal if those fit, and else as by
    /// [`proved`](Self::proved). Several ranges are not uniform without a full table.
    ///
    /// Fails if too few boards exist or are found. Without a full table it also fails for
    /// [`DistanceRange::Max`], and if one of several ranges has no upper end.
    pub fn among(
        oracle: &Oracle,
        goal: &Board,
        wanted: &[DistanceRange],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_distances::draw_among(oracle, goal, wanted, count, seed)
    }

    /// Draws `count` boards at each distance in the `wanted` ranges, nearest distance first. A
    /// distance that has fewer boards gives all of them.
    ///
    /// Each distance is drawn as [`among`](Self::among) draws a single range. Fails if a range
    /// starts beyond the greatest distance. Without a full table it also fails for
    /// [`DistanceRange::Max`], for a range with no upper end, and if too few boards are found.
    pub fn each(
        oracle: &Oracle,
        goal: &Board,
        wanted: &[DistanceRange],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_distances::draw_at_each(oracle, goal, wanted, count, seed)
    }

    /// Draws `count` boards, exactly uniformly, at every distance from 0 upwards. A distance that
    /// has fewer boards gives all of them.
    ///
    /// If a full table fits in memory, every distance is drawn and `depth` is ignored. Otherwise the
    /// distances end at `depth`, and the call fails if `depth` is `None`.
    pub fn at_each_distance(
        oracle: &Oracle,
        goal: &Board,
        depth: Option<u32>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_distances::draw_at_all_distances(oracle, goal, depth, count, seed)
    }
}
