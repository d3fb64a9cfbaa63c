//! Holding a search to its promise.

use std::fmt;

use crate::{Answer, Outcome, Puzzle, Search};

/// A search's outcome beside the truth.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Checked {
    /// What the search said.
    pub outcome: Outcome,
    /// The optimum, or how far the oracle got towards it.
    pub distance: Answer<u32>,
    /// The promise that the search broke, if it broke one.
    pub breach: Option<Breach>,
}

/// A way in which a search is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Breach {
    /// Its path leaves the board, or ends elsewhere than at the goal.
    IllegalPath,
    /// It is wrong about whether there is a path.
    WrongVerdict,
    /// Its path is longer than [`Search::promise`] or the depth limit allows.
    TooLong,
    /// Its legal path is shorter than the optimum, so it is the oracle's table that is wrong.
    TooShort,
    /// The lower bound that it claims is above the optimum.
    FalseBound,
}

impl Checked {
    /// Replays the path of `outcome`, and compares what it claims with `distance`.
    pub fn new(puzzle: &Puzzle, search: &Search, outcome: Outcome, distance: Answer<u32>) -> Self {
        let breach = match (&outcome.answer, distance) {
            (Answer::Unreachable, Answer::Unreachable) => None,
            (Answer::Unreachable, _) | (_, Answer::Unreachable) => Some(Breach::WrongVerdict),
            (Answer::Found(path), _)
                if puzzle.start().after(path).as_ref() != Ok(puzzle.goal()) =>
            {
                Some(Breach::IllegalPath)
            }
            (Answer::Found(path), _) => {
                length_breach(search.metric.length(path) as u32, search, distance.found())
            }
            (Answer::Limit(stop), Answer::Found(optimum)) if stop.lower_bound > optimum => {
                Some(Breach::FalseBound)
            }
            (Answer::Limit(_), _) => None,
        };
        Self { outcome, distance, breach }
    }
}

fn length_breach(length: u32, search: &Search, optimum: Option<u32>) -> Option<Breach> {
    let promised =
        search.promise().zip(optimum).map(|(factor, optimum)| factor * f64::from(optimum));
    // The weight has six decimals, so this margin forgives only the rounding of the product.
    let over_promise = promised.is_some_and(|most| f64::from(length) > most + 1e-7);
    if over_promise || search.limits.depth.is_some_and(|most| length > most) {
        return Some(Breach::TooLong);
    }
    optimum.is_some_and(|optimum| length < optimum).then_some(Breach::TooShort)
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::IllegalPath => "its path does not lead to the goal",
            Self::WrongVerdict => "it is wrong about whether the goal can be reached",
            Self::TooLong => "its path is longer than it promises",
            Self::TooShort => "its path is shorter than the table's optimum",
            Self::FalseBound => "its lower bound is above the optimum",
        })
    }
}
