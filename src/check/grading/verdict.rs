//! Lists the possible outcomes of grading an answer to a puzzle.

use crate::enum_names::names;

/// The outcome of grading one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The answer is a shortest path, the true distance, or a true claim that there is no solution.
    Optimal,
    /// The answer is a path to the goal, but not a shortest one.
    Longer,
    /// The moves are legal, but they do not end at the goal.
    Unfinished,
    /// One of the moves cannot be made.
    Illegal,
    /// The answer is a false distance, or a false claim that there is no solution.
    Wrong,
    /// No answer was given.
    Missing,
    /// The answer cannot be read.
    Invalid,
    /// The answer may be right, but the true distance is not known. A limit on nodes, time or
    /// memory stopped the search for that distance.
    Limit,
    /// The answer is a path to the goal, and the grader accepts any such path. The path may or may
    /// not be a shortest path: finding out would take a long search.
    Reached,
    /// The program under test ran for too long, and was stopped.
    Timeout,
    /// The program under test ended with a failure.
    Crashed,
}

names!(Verdict, "verdict":
    Optimal = "optimal",
    Longer = "longer",
    Unfinished = "unfinished",
    Illegal = "illegal",
    Wrong = "wrong",
    Missing = "missing",
    Invalid = "invalid",
    Limit = "limit",
    Reached = "reached",
    Timeout = "timeout",
    Crashed = "crashed"
);

impl Verdict {
    /// Returns whether an answer with this verdict passes.
    ///
    /// [`Optimal`](Self::Optimal) and [`Reached`](Self::Reached) always pass. Set `any_path` to
    /// accept any path to the goal. Then [`Longer`](Self::Longer) passes too.
    pub fn passes(self, any_path: bool) -> bool {
        match self {
            Self::Optimal | Self::Reached => true,
            Self::Longer => any_path,
            _ => false,
        }
    }
}
