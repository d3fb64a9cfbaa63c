//! Draws random boards from [`Layers`]. A *layer* is the list of all boards at one distance from
//! the goal. The layers cover every distance from 0 up to some depth.

use std::ops::RangeInclusive;

use super::errors::too_few_boards;
use crate::{
    Layers, Resources, Result,
    sample::{
        iterator::Sample,
        memory::{bytes_per_board_in_set, reserve_for_boards},
        random::Random,
    },
};

/// Draws `count` boards from `layers`. Every board whose distance is in `wanted` is equally likely.
pub(super) fn draw(
    layers: &Layers,
    wanted: &RangeInclusive<u32>,
    count: u64,
    seed: u64,
    resources: &Resources,
) -> Result<Sample> {
    let available = layers.histogram().within(wanted);
    if count > available {
        return Err(too_few_boards(available, wanted));
    }
    let bytes_each = bytes_per_board_in_set(layers.goal().shape());
    let lease = reserve_for_boards(count, bytes_each, resources)?;
    let positions = Random::new(seed).shuffle(available).take(count as usize);
    let boards = positions.map(|position| layers.board(wanted, position)).collect();
    Ok(Sample::with_known_distances(boards, lease))
}
