//! Drawing boards at several distances.

use std::collections::BTreeMap;

use super::{
    proved::FARTHEST,
    random::Random,
    sample::{Sample, bytes_in_set, no_radius, none_so_far, room},
};
use crate::{Board, DistanceRange, Error, Histogram, Layers, Oracle, Result, error::invalid};

impl Sample {
    /// `count` boards at each distance in turn, or all where there are fewer. Where no full table
    /// fits, the distances end at `depth`, and without one this fails.
    pub fn at_each_distance(
        oracle: &Oracle,
        goal: &Board,
        depth: Option<u32>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        let resources = oracle.resources();
        let each = |histogram: &Histogram, draw: &dyn Fn(_, _, _) -> Result<Self>| {
            let draw = |(distance, &states): (u32, &u64)| {
                draw(distance..=distance, count.min(states), seed_at(distance, seed))
            };
            let samples: Result<Vec<_>> = (0..).zip(histogram.states()).map(draw).collect();
            let count = histogram.states().iter().map(|&states| count.min(states)).sum();
            Ok(Self::new(samples?.into_iter().flatten(), count, resources.lease(0)))
        };
        match (oracle.all_distances(goal), depth) {
            (Err(Error::Memory { .. } | Error::TooLarge { .. }), Some(depth)) => {
                let layers = Layers::search(goal, oracle.metric(), depth, resources)?;
                each(layers.histogram(), &|wanted, count, seed| {
                    Self::in_layers(&layers, &wanted, count, seed, resources)
                })
            }
            (distances, _) => {
                let distances = distances?;
                each(distances.histogram(), &|wanted, count, seed| {
                    Self::at_distance(&distances, wanted, count, seed, resources)
                })
            }
        }
    }

    /// `count` boards in all, whose distance is in any of the `wanted` ranges. They are uniform
    /// with a full table, as from [`at_distance`](Self::at_distance). Without, one range is drawn
    /// exactly uniformly from the [`Layers`] if those fit, and else as from [`proved`](Self::proved).
    pub fn among(
        oracle: &Oracle,
        goal: &Board,
        wanted: &[DistanceRange],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        if let [only] = wanted {
            return Self::within(oracle, goal, only, count, seed);
        }
        // Far from the goal the sizes are unknown, and each distance gets the same chance.
        let (distances, sizes) = sizes(oracle, goal, wanted, count)?;
        let total = sizes.iter().sum();
        if count > total {
            return Err(invalid!(
                "there are only {total} boards at those distances; ask for no more than that"
            ));
        }
        let lease = room(count, bytes_in_set(goal.shape()), oracle.resources())?;
        let ends: Vec<_> =
            sizes.iter().scan(0, |end, size| Some(*end + size).inspect(|it| *end = *it)).collect();
        let places = Random::new(seed).shuffle(total).take(count as usize);
        let turns: Vec<_> = places.map(|place| ends.partition_point(|&end| end <= place)).collect();
        let share = |at: usize| turns.iter().filter(|&&turn| turn == at).count() as u64;
        let mut samples = at_each(oracle, goal, &distances, (0..ends.len()).map(share), seed)?;
        let boards = turns.into_iter().filter_map(move |turn| samples[turn].next());
        Ok(Self::new(boards, count, lease).uniform_if(oracle.offers_full_table(goal)?))
    }

    /// `count` boards at each of the `wanted` distances, the nearest first; or all, where there are
    /// fewer. Each distance draws as one range of [`among`](Self::among) does.
    pub fn each(
        oracle: &Oracle,
        goal: &Board,
        wanted: &[DistanceRange],
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        let (distances, sizes) = sizes(oracle, goal, wanted, count)?;
        let samples =
            at_each(oracle, goal, &distances, sizes.iter().map(|it| count.min(*it)), seed)?;
        let (total, is_uniform) =
            (samples.iter().map(|it| it.len() as u64).sum(), samples.iter().all(Self::is_uniform));
        Ok(Self::new(samples.into_iter().flatten(), total, oracle.resources().lease(0))
            .uniform_if(is_uniform))
    }
}

/// The `wanted` distances in order, and the boards at each. With no full table, no more than `enough`
/// are counted.
fn sizes(
    oracle: &Oracle,
    goal: &Board,
    wanted: &[DistanceRange],
    enough: u64,
) -> Result<(Vec<u32>, Vec<u64>)> {
    let mut sizes = BTreeMap::new();
    if oracle.offers_full_table(goal)? {
        let table = oracle.all_distances(goal)?;
        let (histogram, radius) = (table.histogram(), table.histogram().radius());
        for range in wanted.iter().map(|range| range.resolve(histogram)) {
            if *range.start() > radius {
                return Err(none_so_far(*range.start(), radius));
            }
            let size = |distance| Some((distance, *histogram.states().get(distance as usize)?));
            sizes.extend(range.map_while(size));
        }
        return Ok(sizes.into_iter().unzip());
    }
    for range in wanted {
        match range {
            DistanceRange::Between(range) if *range.end() < u32::MAX => {
                // One that is too far is refused in its turn.
                let range = *range.start()..=(*range.end()).min(FARTHEST + 1).max(*range.start());
                sizes.extend(range.map(|distance| (distance, enough)));
            }
            _ => return Err(no_radius(goal.shape())),
        }
    }
    // Near the goal each layer is larger than the last, so the earlier searches cost little.
    for depth in 0..=sizes.last_key_value().map_or(0, |(&last, _)| last) {
        let layers = Layers::search(goal, oracle.metric(), depth, oracle.resources())?;
        match layers.histogram().states().get(depth as usize) {
            Some(&size) if size < enough => _ = sizes.entry(depth).and_modify(|it| *it = size),
            _ => break,
        }
    }
    Ok(sizes.into_iter().unzip())
}

/// A sample for each distance.
fn at_each(
    oracle: &Oracle,
    goal: &Board,
    distances: &[u32],
    counts: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator,
    seed: u64,
) -> Result<Vec<Sample>> {
    let draw = |(&distance, count): (&u32, u64)| {
        let seed = seed_at(distance, seed);
        Sample::within(oracle, goal, &DistanceRange::Between(distance..=distance), count, seed)
    };
    // The farthest is the likeliest to be refused, so it goes first.
    let mut samples: Vec<_> =
        distances.iter().zip(counts).rev().map(draw).collect::<Result<_>>()?;
    samples.reverse();
    Ok(samples)
}

/// Each distance draws from a stream of its own.
fn seed_at(distance: u32, seed: u64) -> u64 {
    seed.wrapping_mul(256).wrapping_add(distance.into())
}
