//! Beam search as a whole: its stages, and then the oracle on what they leave.

use crate::platform::Instant;

use super::{Oracle, Request, policy};
use crate::{
    Answer, Limit, Limits, Moves, Outcome, Puzzle, Result, Search, Stop,
    search::{Staged, least_moves},
};

impl Oracle {
    pub(super) fn beam(&self, puzzles: &[&Puzzle], search: &Search) -> Result<Vec<Outcome>> {
        // A table that must serve alone is of the whole board, not of what is left.
        if self.cache.only_stored {
            let mut unbound = Self { request: self.request, cache: self.cache.clone() };
            unbound.cache.only_stored = false;
            return unbound.beam(puzzles, search);
        }
        let max_nodes = policy::node_limit(search, puzzles[0].shape());
        let place = |puzzle: &Puzzle| Staged::run(puzzle, search, max_nodes, self.resources());
        let staged = self.search_each(puzzles, place, |staged| &staged.outcome)?;

        let rests: Vec<_> = staged.iter().filter_map(|it| it.rest.as_ref()).collect();
        let (started, limits) = (Instant::now(), Limits { depth: None, ..search.limits });
        let mut ends =
            self.answer::<Moves>(&rests, Request { limits, order: search.order })?.into_iter();
        let share = started.elapsed() / rests.len().max(1) as u32;

        let finish = |(puzzle, Staged { mut outcome, rest }): (&&Puzzle, Staged)| {
            let stop = |limit| {
                Answer::Limit(Stop { limit, lower_bound: least_moves(puzzle, search.metric) })
            };
            outcome.time += share;
            outcome.answer = match (outcome.answer, rest.and_then(|_| ends.next())) {
                (Answer::Found(path), Some(Answer::Found(end))) => {
                    let path = joined(path, &end);
                    let length = search.metric.length(&path) as u32;
                    let is_too_long = search.limits.depth.is_some_and(|most| length > most);
                    if is_too_long { stop(Limit::Depth) } else { Answer::Found(path) }
                }
                (_, Some(Answer::Limit(ended))) => stop(ended.limit),
                (answer, _) => answer,
            };
            outcome
        };
        Ok(puzzles.iter().zip(staged).map(finish).collect())
    }
}

/// One path after the other, less any move that the next undoes, as may happen between stages.
fn joined(first: Moves, second: &Moves) -> Moves {
    let mut path = Vec::with_capacity(first.len() + second.len());
    for step in first.0.into_iter().chain(second.iter().copied()) {
        if path.pop_if(|last| *last == step.opposite()).is_none() {
            path.push(step);
        }
    }
    Moves(path)
}
