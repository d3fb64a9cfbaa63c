//! Chooses how to draw random boards in a single range of distances. The first possible method in
//! this list is used:
//!
//! - Draw from a *full table*, which gives the distance of every solvable board.
//! - Draw from a *listing*: a plain list of the boards very near the goal.
//! - Draw from *layers*: compact lists of all boards at each distance, up to the end of the range.
//! - Make *random walks* from the goal, and search for the distance of each resulting board. This
//!   is the only method in which some boards are more likely than others.

use std::ops::RangeInclusive;

use super::{
    by_layers,
    by_listing::Listing,
    by_search::{self, MAX_PROVABLE_DISTANCE},
    by_table,
    errors::{too_few_boards, unknown_radius},
};
use crate::{
    Board, Error, Layers, Metric, Oracle, Result,
    error::invalid,
    puzzle::Class,
    sample::{
        iterator::Sample,
        memory::{bytes_per_board_in_list_and_set, reserve_for_boards},
        range::DistanceRange,
    },
};

/// Layers are used only if the upper bound on their total number of boards is at most this.
/// Otherwise random walks are used, which draw different boards from the same seed. So this number
/// must not change.
const MAX_BOARDS_IN_LAYERS: u128 = 200_000_000;

/// Whether [`draw_without_table`] may draw from [`Layers`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum UseLayers {
    IfTheyFit,
    Never,
}

/// Draws `count` boards whose distance is in `wanted`, by the best method that there is for `goal`.
pub(super) fn draw(
    oracle: &Oracle,
    goal: &Board,
    wanted: &DistanceRange,
    count: u64,
    seed: u64,
) -> Result<Sample> {
    if oracle.offers_full_table(goal)? {
        let distances = oracle.all_distances(goal)?;
        let wanted = wanted.resolve(distances.histogram());
        return by_table::draw(&distances, &wanted, count, seed, oracle.resources());
    }
    match wanted {
        DistanceRange::Between(wanted) => {
            draw_without_table(oracle, goal, wanted, count, seed, UseLayers::IfTheyFit)
        }
        DistanceRange::Max => Err(unknown_radius(goal.shape())),
    }
}

/// Draws `count` boards whose distance is in `wanted`. It uses a listing if the boards are very
/// near the goal, and random walks otherwise.
pub(in crate::sample) fn draw_without_table_or_layers(
    oracle: &Oracle,
    goal: &Board,
    wanted: &RangeInclusive<u32>,
    count: u64,
    seed: u64,
) -> Result<Sample> {
    draw_without_table(oracle, goal, wanted, count, seed, UseLayers::Never)
}

/// Draws boards by the first method that is possible for `wanted`: a listing, layers, or random
/// walks.
fn draw_without_table(
    oracle: &Oracle,
    goal: &Board,
    wanted: &RangeInclusive<u32>,
    count: u64,
    seed: u64,
    use_layers: UseLayers,
) -> Result<Sample> {
    let resources = oracle.resources();
    let bytes_each = bytes_per_board_in_list_and_set(goal.shape());
    let lease = reserve_for_boards(count, bytes_each, resources)?;
    expect_boards_may_exist(goal, oracle.metric(), wanted)?;
    // If the distance is too great to prove, do not return here. `by_search` must report that
    // error, even if no boards are wanted.
    if count == 0 && *wanted.start() <= MAX_PROVABLE_DISTANCE {
        return Ok(Sample::with_known_distances(Vec::new(), lease));
    }

    if let Some(listing) = Listing::search(goal, oracle.metric(), wanted, resources)? {
        return Ok(Sample::with_known_distances(listing.draw(count, seed)?, lease));
    }
    if use_layers == UseLayers::IfTheyFit
        && let Some(layers) = layers_if_they_fit(oracle, goal, *wanted.end())?
    {
        return by_layers::draw(&layers, wanted, count, seed, resources);
    }
    let boards = by_search::draw(oracle, goal, wanted, count, seed)?;
    Ok(Sample::with_known_distances(boards, lease).with_uniformity(false))
}

/// Lists the layers up to `depth`. Returns `None` if they may hold too many boards, or if they do
/// not fit in memory.
fn layers_if_they_fit(oracle: &Oracle, goal: &Board, depth: u32) -> Result<Option<Layers>> {
    let most_boards = Layers::max_boards(goal, oracle.metric(), depth);
    if most_boards > MAX_BOARDS_IN_LAYERS {
        return Ok(None);
    }
    match Layers::search(goal, oracle.metric(), depth, oracle.resources()) {
        Ok(layers) => Ok(Some(layers)),
        Err(Error::Memory { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Fails if it is known that no board has a distance in `wanted`. This avoids a search that could
/// never succeed.
fn expect_boards_may_exist(
    goal: &Board,
    metric: Metric,
    wanted: &RangeInclusive<u32>,
) -> Result<()> {
    let least = *wanted.start();
    if let Some(bound) = radius_bound(goal, metric)
        && least > bound
    {
        let shape = goal.shape();
        return Err(invalid!(
            "there are 0 boards at distance {least}; no {shape} board is farther than {bound}"
        ));
    }
    if wanted.is_empty() {
        return Err(too_few_boards(0, wanted));
    }
    Ok(())
}

/// Returns an upper bound on the distance of any board from `goal`, if one is known for its shape.
///
/// The *radius* is the greatest distance of any board. The radii below are published for a goal
/// whose blank is in a corner. For the 4x4, the single-tile radius is from Korf and Schultze
/// (2005), and the multi-tile radius is from Norskog and Davidson (2010). The other radii are from
/// the results of `lightln2/SlidingTilesSolver`.
///
/// If the goal's blank is not in a corner, the bound adds the moves that take the blank to a
/// corner.
fn radius_bound(goal: &Board, metric: Metric) -> Option<u32> {
    let Class { shape, blank } = Class::canonical(goal.shape(), goal.blank());
    let (single_tile_radius, multi_tile_radius) = match (shape.rows(), shape.cols()) {
        (7, 2) => (108, 52),
        (5, 3) => (84, 44),
        (4, 4) => (80, 43),
        (8, 2) => (140, 57),
        _ => return None,
    };
    let (row, col) = shape.row_and_col(blank);
    let bound = match metric {
        Metric::Single => single_tile_radius + row + col,
        Metric::Multi => multi_tile_radius + row.min(1) + col.min(1),
    };
    Some(bound as u32)
}
