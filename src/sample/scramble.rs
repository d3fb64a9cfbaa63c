//! Makes *scrambles*: boards that result from random moves from the goal. Scrambles are not
//! uniform, which means that some boards are more likely than others.

use rustc_hash::FxHashSet;

use super::{
    iterator::Sample,
    memory::{bytes_per_board_in_list_and_set, reserve_for_boards},
    random::Random,
};
use crate::{Board, Metric, Move, MoveOrder, Resources, Result, error::invalid};

/// Drawing fails after this much effort without a new board. Each scramble that repeats an earlier
/// board costs one unit of effort, plus one unit per [`MOVES_PER_UNIT_OF_EFFORT`] moves.
const MAX_WASTED_EFFORT: u32 = 100_000;

const MOVES_PER_UNIT_OF_EFFORT: u32 = 100;

/// Progress is reported after this many moves, so that even one very long scramble can be
/// cancelled.
const MOVES_PER_REPORT: u32 = 1 << 16;

/// Draws `count` distinct boards, each made by `moves` random moves from `goal`.
pub(super) fn draw(
    goal: &Board,
    metric: Metric,
    moves: u32,
    count: u64,
    seed: u64,
    resources: &Resources,
) -> Result<Sample> {
    let bytes_each = bytes_per_board_in_list_and_set(goal.shape());
    let lease = reserve_for_boards(count, bytes_each, resources)?;
    let mut random = Random::new(seed);
    let mut already_drawn = FxHashSet::default();
    let mut boards = Vec::new();
    let mut wasted_effort = 0;

    while (boards.len() as u64) < count {
        let found = boards.len() as u64;
        let mut walk = RandomWalk::new(goal, metric);
        for moves_made in 0..moves {
            if moves_made % MOVES_PER_REPORT == 0 {
                resources.report("scrambling", found, Some(count))?;
            }
            walk.make_move(&mut random);
        }

        if already_drawn.insert(walk.board.clone()) {
            boards.push((walk.board, None));
            wasted_effort = 0;
            continue;
        }
        wasted_effort += 1 + moves / MOVES_PER_UNIT_OF_EFFORT;
        if wasted_effort >= MAX_WASTED_EFFORT {
            return Err(invalid!(
                "scrambles of that length gave no new board after the first {found}; \
                 ask for no more than that, or for longer scrambles"
            ));
        }
    }
    Ok(Sample::new(boards.into_iter(), count, lease).with_uniformity(false))
}

/// Makes `moves` random moves from `start`, and returns the board that they lead to.
pub(crate) fn random_walk(start: &Board, metric: Metric, moves: u32, random: &mut Random) -> Board {
    let mut walk = RandomWalk::new(start, metric);
    for _ in 0..moves {
        walk.make_move(random);
    }
    walk.board
}

/// A sequence of random moves. A move never undoes the previous move.
struct RandomWalk {
    /// The board that the moves have led to.
    board: Board,
    metric: Metric,
    last_direction: Option<Move>,
}

impl RandomWalk {
    fn new(start: &Board, metric: Metric) -> Self {
        Self { board: start.clone(), metric, last_direction: None }
    }

    /// Makes a random move that does not go back in the direction from which the last move came. In
    /// the multi-tile metric, the move does not continue in the same direction either, because the
    /// two moves would then count as one.
    fn make_move(&mut self, random: &mut Random) {
        let mut options: Vec<_> =
            self.metric.neighbours(&self.board, MoveOrder::default()).collect();
        if let Some(last) = self.last_direction {
            options.retain(|(push, _)| self.metric.may_follow(last, push.step));
        }
        let chosen = random.below(options.len() as u64) as usize;
        let (push, next_board) = options.swap_remove(chosen);
        self.board = next_board;
        self.last_direction = Some(push.step);
    }
}
