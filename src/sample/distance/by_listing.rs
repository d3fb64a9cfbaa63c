//! Draws random boards that are very near the goal. A plain breadth-first search (BFS) lists all
//! boards at the wanted distances, and each listed board is equally likely to be drawn.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::errors::too_few_boards;
use crate::{
    Board, Metric, MoveOrder, Resources, Result,
    resources::Lease,
    sample::{memory::bytes_per_board_in_list_and_set, random::Random},
};

/// The BFS stops if it finds more boards than this at one distance. Another method is then used,
/// which draws different boards from the same seed. So this number must not change.
const MAX_BOARDS_AT_ONE_DISTANCE: usize = 50_000;

/// All boards in a range of distances.
pub(super) struct Listing {
    wanted: RangeInclusive<u32>,
    /// The boards with their distances, in the order in which the BFS found them.
    boards: Vec<(Board, u32)>,
    /// Reserves the memory of the boards in the memory budget.
    _lease: Option<Lease>,
}

impl Listing {
    /// Lists every board whose distance from `goal` is in `wanted`. Returns `None` if the range is
    /// too far from the goal for that.
    pub fn search(
        goal: &Board,
        metric: Metric,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let bytes_each = bytes_per_board_in_list_and_set(goal.shape());
        let mut lease = None;
        let mut boards = vec![(goal.clone(), 0)];
        let mut seen = FxHashSet::from_iter([goal.clone()]);
        // These are the positions in `boards` of the farthest boards so far.
        let mut frontier = 0..1;

        for distance in 1..=*wanted.end() {
            for position in frontier.clone() {
                let bytes = boards.len() as u128 * bytes_each;
                resources.grow_lease(&mut lease, "listing the boards near the goal", bytes)?;

                let board = boards[position].0.clone();
                for (_, neighbour) in metric.neighbours(&board, MoveOrder::default()) {
                    if seen.insert(neighbour.clone()) {
                        boards.push((neighbour, distance));
                    }
                }
                if boards.len() - frontier.end > MAX_BOARDS_AT_ONE_DISTANCE {
                    return Ok(None);
                }
            }
            frontier = frontier.end..boards.len();
            if frontier.is_empty() {
                break;
            }
        }
        boards.retain(|(_, distance)| wanted.contains(distance));
        Ok(Some(Self { wanted: wanted.clone(), boards, _lease: lease }))
    }

    /// Draws `count` of the listed boards, and returns them with their distances. Every listed
    /// board is equally likely.
    pub fn draw(&self, count: u64, seed: u64) -> Result<Vec<(Board, u32)>> {
        let available = self.boards.len() as u64;
        if count > available {
            return Err(too_few_boards(available, &self.wanted));
        }
        let positions = Random::new(seed).shuffle(available).take(count as usize);
        Ok(positions.map(|position| self.boards[position as usize].clone()).collect())
    }
}
