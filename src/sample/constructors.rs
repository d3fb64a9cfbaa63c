//! Defines the public constructors of [`Sample`]. Each constructor only calls a function in another
//! file, which does the work.

use std::ops::RangeInclusive;

use super::{
    distance::{by_distances, by_range, by_table},
    iterator::Sample,
    range::DistanceRange,
    scramble, uniform,
};
use crate::{Board, Distances, Metric, Oracle, Resources, Result};

/// Every constructor fails if its work does not fit in the memory budget, or if the work is
/// cancelled. Each constructor lists its other failures.
///
/// Below, *uniform* means that every board of the wanted kind is equally likely. A *full table* is
/// a table that gives the distance of every solvable board.
impl Sample {
    /// Draws `count` boards, exactly uniformly, from all boards that can reach `goal`.
    ///
    /// This needs no table, and works for any shape. Fails if the shape has too few such boards.
    pub fn solvable(goal: &Board, count: u64, seed: u64, resources: &Resources) -> Result<Self> {
        uniform::draw_solvable(goal, count, seed, resources)
    }

    /// Draws `count` boards, exactly uniformly, from all boards that cannot reach `goal`.
    ///
    /// This needs no table, and works for any shape. Fails if the shape has too few such boards.
    pub fn unsolvable(goal: &Board, count: u64, seed: u64, resources: &Resources) -> Result<Self> {
        uniform::draw_unsolvable(goal, count, seed, resources)
    }

    /// Draws `count` boards, each made by `moves` random moves from `goal`. A move never undoes the
    /// previous move.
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

    /// Draws `count` boards from a table of all distances. Every board whose distance is in
    /// `wanted` is equally likely.
    ///
    /// Fails if there are too few such boards.
    ///
    /// For a shape with more than 12 cells, the boards are found by random lookups. If the wanted
    /// boards are too rare for that, the whole table is scanned instead. The call fails if that
    /// scan would be slow. To scan a bit table quickly, tilebase needs as much memory as it needs
    /// to count all boards of the shape.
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
    /// The boards are **not uniform**, unless they are very near the goal. Each board is made by
    /// random moves from the goal, which continue until the board is far enough away.
    ///
    /// Fails if too few boards exist or are found, or if one of the oracle's limits stops a search.
    pub fn proved(
        oracle: &Oracle,
        goal: &Board,
        wanted: RangeInclusive<u32>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_range::draw_without_table_or_layers(oracle, goal, &wanted, count, seed)
    }

    /// Draws a total of `count` boards. The distance of each board is in one of the `wanted`
    /// ranges.
    ///
    /// The method depends on what is available:
    ///
    /// - If a full table is stored or is quick to build, the boards are exactly uniform, as in
    ///   [`at_distance`](Self::at_distance).
    /// - Otherwise, for a single range, all boards up to the end of the range are listed as
    ///   [`Layers`](crate::Layers). The sample is then exactly uniform too. If the layers are too
    ///   large, the boards are drawn as in [`proved`](Self::proved).
    /// - For several ranges and no full table, the sample is not uniform.
    ///
    /// Fails if too few boards exist or are found. Without a full table, it also fails for
    /// [`DistanceRange::Max`]. It then fails too if there are several ranges and one of them has no
    /// upper end.
    pub fn among(
        oracle: &Oracle,
        goal: &Board,
        wanted: &[DistanceRange],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_distances::draw_among(oracle, goal, wanted, count, seed)
    }

    /// Draws `count` boards at each distance in the `wanted` ranges. The smallest distance comes
    /// first. If fewer boards exist at a distance, all of them are returned.
    ///
    /// The boards at each distance are drawn in the way that [`among`](Self::among) uses for a
    /// single range.
    ///
    /// Fails if a range starts beyond the greatest distance. Without a full table, it also fails
    /// for [`DistanceRange::Max`], for a range with no upper end, and if too few boards are found.
    pub fn each(
        oracle: &Oracle,
        goal: &Board,
        wanted: &[DistanceRange],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        by_distances::draw_at_each(oracle, goal, wanted, count, seed)
    }

    /// Draws `count` boards, exactly uniformly, at every distance from 0 upwards. If fewer boards
    /// exist at a distance, all of them are returned.
    ///
    /// If a full table fits in memory, boards are drawn at every distance, and `depth` is ignored.
    /// Otherwise the last distance is `depth`, and the call fails if `depth` is `None`.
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
