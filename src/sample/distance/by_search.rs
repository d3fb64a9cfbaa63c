//! Finds boards at a distance by random walks, where no table or list holds those boards.
//!
//! A walk starts at the goal. In each round it is extended by random moves, and the oracle searches
//! for the distance of the new board. If that board is far enough, it is drawn and the walk starts
//! again. Many walks advance together, so that their searches run in parallel. The distances are
//! exact, but the boards are not uniform.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use crate::{
    Answer, Board, Error, Metric, Oracle, Puzzle, Result, Stop,
    sample::{random::Random, scramble::random_walk},
};

/// No search can prove a greater distance than this.
pub(super) const MAX_PROVABLE_DISTANCE: u32 = 255;

/// The most walks that advance together.
const MAX_WALKS: u64 = 256;

/// A walk aims at most this far beyond the start of the wanted range, however wide the range is.
const MAX_EXTRA_DISTANCE: u32 = 20;

/// After this many extensions that led no farther from the goal, a walk accepts the next one even
/// if it leads nearer. That frees a walk that is stuck.
const MAX_FAILED_EXTENSIONS: u32 = 6;

/// Drawing gives up after this many rounds in a row that bring no new board.
const MAX_IDLE_ROUNDS: u32 = 2000;

/// A random walk that has not yet reached the wanted distances.
struct Walk {
    /// The board at which the walk ends so far.
    board: Board,
    /// The exact distance of that board.
    distance: u32,
    /// The number of extensions from that board that were rejected.
    failed_extensions: u32,
}

impl Walk {
    fn at(board: Board, distance: u32) -> Self {
        Self { board, distance, failed_extensions: 0 }
    }

    /// Returns a board that some further random moves lead to. They aim at a random distance in
    /// `wanted`. Since `k` moves lead at most `k` farther from the goal, they never overshoot it.
    fn propose(&self, wanted: &RangeInclusive<u32>, metric: Metric, random: &mut Random) -> Board {
        let most_extra = (wanted.end() - wanted.start()).min(MAX_EXTRA_DISTANCE);
        let target = wanted.start() + random.below(u64::from(most_extra) + 1) as u32;
        random_walk(&self.board, metric, target - self.distance, random)
    }

    /// Moves the walk on to the proposed `board`, which is at `distance`, or counts a failure.
    fn accept_or_reject(&mut self, board: Board, distance: u32) {
        if distance > self.distance || self.failed_extensions >= MAX_FAILED_EXTENSIONS {
            *self = Self::at(board, distance);
        } else {
            self.failed_extensions += 1;
        }
    }
}

/// Finds `count` distinct boards whose distance is in `wanted`, and returns them with their
/// distances. The range must not be empty.
pub(super) fn draw(
    oracle: &Oracle,
    goal: &Board,
    wanted: &RangeInclusive<u32>,
    count: u64,
    seed: u64,
) -> Result<Vec<(Board, u32)>> {
    let least = *wanted.start();
    if least > MAX_PROVABLE_DISTANCE {
        return Err(give_up(&format!("no search can prove a distance of {least}")));
    }
    let new_walk = || Walk::at(goal.clone(), 0);
    let mut random = Random::new(seed);
    let mut walks = Vec::new();
    let mut boards = Vec::new();
    let mut already_drawn = FxHashSet::default();
    let mut idle_rounds = 0;

    while (boards.len() as u64) < count {
        let found = boards.len() as u64;
        oracle.resources().report("finding boards", found, Some(count))?;
        idle_rounds += 1;
        if idle_rounds > MAX_IDLE_ROUNDS {
            let cause =
                format!("random walks found only {found} boards at distance {least} or more");
            return Err(give_up(&cause));
        }

        // With no more walks than missing boards, a round cannot find too many.
        walks.resize_with(MAX_WALKS.min(count - found) as usize, new_walk);
        let mut proposals = Vec::with_capacity(walks.len());
        for walk in &walks {
            let board = walk.propose(wanted, oracle.metric(), &mut random);
            proposals.push(Puzzle::new(board, goal.clone())?);
        }
        let answers = oracle.distances(&proposals)?;

        for ((walk, proposal), answer) in walks.iter_mut().zip(&proposals).zip(answers) {
            let board = proposal.start().clone();
            match answer {
                Answer::Found(distance) if distance >= least => {
                    if already_drawn.insert(board.clone()) {
                        boards.push((board, distance));
                        idle_rounds = 0;
                    }
                    *walk = new_walk();
                }
                Answer::Found(distance) => walk.accept_or_reject(board, distance),
                Answer::Unreachable => walk.failed_extensions += 1,
                Answer::Limit(Stop { limit, .. }) => {
                    return Err(Error::OutOfReach(format!(
                        "the {limit} limit ended the search for a board's distance; \
                         raise it, or ask for a smaller distance"
                    )));
                }
            }
        }
    }
    Ok(boards)
}

/// Returns the error for boards that cannot be found, with its `cause` and the remedy.
fn give_up(cause: &str) -> Error {
    Error::OutOfReach(format!("{cause}; ask for fewer boards or a smaller distance"))
}
