//! Draws boards at several distances, by drawing one sample at each distance and joining them.

use std::collections::BTreeMap;

use super::{
    by_layers, by_range,
    by_search::MAX_PROVABLE_DISTANCE,
    by_table,
    errors::{beyond_radius, unknown_radius},
};
use crate::{
    Board, Error, Histogram, Layers, Oracle, Resources, Result,
    error::invalid,
    sample::{
        iterator::Sample,
        memory::{bytes_per_board_in_set, reserve_for_boards},
        random::Random,
        range::DistanceRange,
    },
};

/// A number of boards for each of some distances, nearest distance first.
type CountByDistance = BTreeMap<u32, u64>;

/// Draws `count` boards in all, each with a distance in one of the `wanted` ranges.
pub(in crate::sample) fn draw_among(
    oracle: &Oracle,
    goal: &Board,
    wanted: &[DistanceRange],
    count: u64,
    seed: u64,
) -> Result<Sample> {
    if let [only_range] = wanted {
        return by_range::draw(oracle, goal, only_range, count, seed);
    }
    // Without a full table, every distance far from the goal is taken to have `count` boards.
    // All those distances then have the same chance.
    let available = count_available(oracle, goal, wanted, count)?;
    let total: u64 = available.values().sum();
    if count > total {
        return Err(invalid!(
            "there are only {total} boards at those distances; ask for no more than that"
        ));
    }
    let bytes_each = bytes_per_board_in_set(goal.shape());
    let lease = reserve_for_boards(count, bytes_each, oracle.resources())?;

    // First choose the distance of every board, and then draw as many as each distance needs.
    let groups = choose_groups(available.values().copied(), count, seed);
    let mut times_chosen = vec![0; available.len()];
    for &group in &groups {
        times_chosen[group] += 1;
    }
    let counts = available.into_keys().zip(times_chosen).collect();
    let mut samples = draw_one_sample_per_distance(oracle, goal, &counts, seed)?;

    let boards = groups.into_iter().filter_map(move |group| samples[group].next());
    let is_uniform = oracle.offers_full_table(goal)?;
    Ok(Sample::new(boards, count, lease).with_uniformity(is_uniform))
}

/// Draws `count` boards at each distance in the `wanted` ranges, or all where there are fewer.
pub(in crate::sample) fn draw_at_each(
    oracle: &Oracle,
    goal: &Board,
    wanted: &[DistanceRange],
    count: u64,
    seed: u64,
) -> Result<Sample> {
    let available = count_available(oracle, goal, wanted, count)?;
    let counts = available.into_iter().map(|(distance, boards)| (distance, count.min(boards)));
    let samples = draw_one_sample_per_distance(oracle, goal, &counts.collect(), seed)?;
    Ok(concatenate(samples, oracle.resources()))
}

/// Draws `count` boards at every distance from 0 upwards, or all where there are fewer. If no full
/// table fits, the distances end at `depth`.
pub(in crate::sample) fn draw_at_all_distances(
    oracle: &Oracle,
    goal: &Board,
    depth: Option<u32>,
    count: u64,
    seed: u64,
) -> Result<Sample> {
    let resources = oracle.resources();
    let samples = match (oracle.all_distances(goal), depth) {
        (Ok(table), _) => draw_each_row(table.histogram(), count, |distance, count| {
            let seed = seed_for_distance(seed, distance);
            by_table::draw(&table, &(distance..=distance), count, seed, resources)
        })?,
        (Err(Error::Memory { .. } | Error::TooLarge { .. }), Some(depth)) => {
            let layers = Layers::search(goal, oracle.metric(), depth, resources)?;
            draw_each_row(layers.histogram(), count, |distance, count| {
                let seed = seed_for_distance(seed, distance);
                by_layers::draw(&layers, &(distance..=distance), count, seed, resources)
            })?
        }
        (Err(error), _) => return Err(error),
    };
    Ok(concatenate(samples, resources))
}

/// Calls `draw(distance, count)` for each row of `histogram`, with `count` lowered to the number of
/// boards in the row if that is less. Returns the samples.
fn draw_each_row(
    histogram: &Histogram,
    count: u64,
    draw: impl Fn(u32, u64) -> Result<Sample>,
) -> Result<Vec<Sample>> {
    let rows = (0..).zip(histogram.states());
    rows.map(|(distance, &boards)| draw(distance, count.min(boards))).collect()
}

/// Draws the given number of boards at each distance. Returns the samples, nearest distance first.
fn draw_one_sample_per_distance(
    oracle: &Oracle,
    goal: &Board,
    counts: &CountByDistance,
    seed: u64,
) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    // The farthest distance is the likeliest to be refused, so it is drawn first.
    for (&distance, &count) in counts.iter().rev() {
        let wanted = DistanceRange::Between(distance..=distance);
        let seed = seed_for_distance(seed, distance);
        samples.push(by_range::draw(oracle, goal, &wanted, count, seed)?);
    }
    samples.reverse();
    Ok(samples)
}

/// Derives a separate seed for each distance, so that the distances are drawn independently.
fn seed_for_distance(seed: u64, distance: u32) -> u64 {
    seed.wrapping_mul(256).wrapping_add(distance.into())
}

/// Joins `samples` end to end. The result is uniform if all of them are.
fn concatenate(samples: Vec<Sample>, resources: &Resources) -> Sample {
    let count = samples.iter().map(|sample| sample.len() as u64).sum();
    let is_uniform = samples.iter().all(Sample::is_uniform);
    // Each part already holds its own share of the memory budget.
    let lease = resources.lease(0);
    Sample::new(samples.into_iter().flatten(), count, lease).with_uniformity(is_uniform)
}

/// Draws `count` distinct items, uniformly, from groups of the given sizes. Returns the number of
/// the group that each item belongs to.
fn choose_groups(sizes: impl Iterator<Item = u64>, count: u64, seed: u64) -> Vec<usize> {
    let mut total = 0;
    let mut group_ends = Vec::new();
    for size in sizes {
        total += size;
        group_ends.push(total);
    }
    let items = Random::new(seed).shuffle(total).take(count as usize);
    items.map(|item| group_ends.partition_point(|&end| end <= item)).collect()
}

/// Returns the number of boards at each distance in the `wanted` ranges. Without a full table, no
/// more than `enough` boards are counted at any distance.
fn count_available(
    oracle: &Oracle,
    goal: &Board,
    wanted: &[DistanceRange],
    enough: u64,
) -> Result<CountByDistance> {
    if oracle.offers_full_table(goal)? {
        count_in_histogram(oracle.all_distances(goal)?.histogram(), wanted)
    } else {
        count_without_table(oracle, goal, wanted, enough)
    }
}

/// Returns the exact number of boards at each wanted distance that has any. Fails if a range starts
/// beyond the greatest distance.
fn count_in_histogram(histogram: &Histogram, wanted: &[DistanceRange]) -> Result<CountByDistance> {
    let mut available = CountByDistance::new();
    for range in wanted {
        let range = range.resolve(histogram);
        if *range.start() > histogram.radius() {
            return Err(beyond_radius(*range.start(), histogram.radius()));
        }
        for distance in range {
            let Some(&boards) = histogram.states().get(distance as usize) else { break };
            available.insert(distance, boards);
        }
    }
    Ok(available)
}

/// Counts the boards at the wanted distances near the goal, where there are fewer than `enough`.
/// Every farther distance is assumed to have `enough`. Fails if a range has no upper end.
fn count_without_table(
    oracle: &Oracle,
    goal: &Board,
    wanted: &[DistanceRange],
    enough: u64,
) -> Result<CountByDistance> {
    let mut available = CountByDistance::new();
    for range in wanted {
        let range = match range {
            DistanceRange::Between(range) if *range.end() < u32::MAX => range,
            _ => return Err(unknown_radius(goal.shape())),
        };
        // Of the distances that are too great to prove, only the first is kept. It is refused when
        // its boards are drawn.
        let first = *range.start();
        let last = (*range.end()).min(MAX_PROVABLE_DISTANCE + 1).max(first);
        for distance in first..=last {
            available.insert(distance, enough);
        }
    }

    // Each depth is searched from the start. Near the goal every layer is larger than the one
    // before it, so the earlier searches cost little.
    let farthest = available.keys().next_back().copied().unwrap_or(0);
    for depth in 0..=farthest {
        let layers = Layers::search(goal, oracle.metric(), depth, oracle.resources())?;
        let Some(&boards) = layers.histogram().states().get(depth as usize) else { break };
        if boards >= enough {
            break;
        }
        if let Some(assumed) = available.get_mut(&depth) {
            *assumed = boards;
        }
    }
    Ok(available)
}
