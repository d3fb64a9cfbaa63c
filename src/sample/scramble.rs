//! Boards by random moves from the goal.

use rustc_hash::FxHashSet;

use super::{
    random::Random,
    sample::{Sample, bytes_in_set, room},
};
use crate::{Board, Metric, Move, MoveOrder, Resources, Result, error::invalid};

/// Scrambles that give no new board, one after another, before giving up.
const MAX_REPEATS: u32 = 100_000;
/// So that even one very long scramble can be cancelled.
const MOVES_PER_REPORT: u32 = 1 << 16;

impl Sample {
    /// Boards that are so many random `moves` from `goal`, none undoing the last. They are **not
    /// uniform**, and may lie nearer than that. Fails if it finds too few that differ.
    pub fn scrambled(
        goal: &Board,
        metric: Metric,
        moves: u32,
        count: u64,
        seed: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let lease = room(count, 2 * bytes_in_set(goal.shape()), resources)?;
        let (mut random, mut drawn, mut boards) =
            (Random::new(seed), FxHashSet::default(), Vec::new());
        let mut repeats = 0;
        while (boards.len() as u64) < count {
            let (mut board, mut last) = (goal.clone(), None);
            for made in 0..moves {
                if made % MOVES_PER_REPORT == 0 {
                    resources.report("scrambling", boards.len() as u64, Some(count))?;
                }
                (board, last) = move_on(&board, last, metric, &mut random);
            }
            repeats += 1 + moves / 100;
            if drawn.insert(board.clone()) {
                boards.push((board, None));
                repeats = 0;
            } else if repeats >= MAX_REPEATS {
                let found = boards.len();
                return Err(invalid!(
                    "scrambles of that length gave no new board after {found}; ask for no more, or for longer ones"
                ));
            }
        }
        Ok(Self::new(boards.into_iter(), count, lease).uniform_if(false))
    }
}

/// Where so many random `moves` lead.
pub(crate) fn wander(start: &Board, metric: Metric, moves: u32, random: &mut Random) -> Board {
    let walk = (start.clone(), None);
    (0..moves).fold(walk, |(board, last), _| move_on(&board, last, metric, random)).0
}

/// Makes a random move that neither undoes the `last`, in whole or in part, nor makes it longer.
fn move_on(
    board: &Board,
    last: Option<Move>,
    metric: Metric,
    random: &mut Random,
) -> (Board, Option<Move>) {
    let mut options: Vec<_> = metric.neighbours(board, MoveOrder::default()).collect();
    options.retain(|(push, _)| last.is_none_or(|last| metric.may_follow(last, push.step)));
    let (push, next) = options.swap_remove(random.below(options.len() as u64) as usize);
    (next, Some(push.step))
}
