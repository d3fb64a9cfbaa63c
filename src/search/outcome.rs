//! Defines the results of a search. The oracle, which gives exact distances and shortest paths,
//! returns the same types.
//!
//! The *parity test* decides without a search whether a puzzle is solvable.

use std::time::Duration;

use crate::{Moves, enum_names::names};

/// The answer to a question about one puzzle. `T` is what was asked for, such as a distance or a
/// path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer<T> {
    /// The puzzle is solvable, and this is the value that was asked for.
    Found(T),
    /// The puzzle is not solvable: no moves lead from its start to its goal.
    Unreachable,
    /// The puzzle is solvable, but the search reached a limit before it found a path.
    Limit(Stop),
}

impl<T> Answer<T> {
    /// Returns the value that was found, or `None` if the goal is unreachable or a limit ended the
    /// search.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(value) => Some(value),
            Self::Unreachable | Self::Limit(_) => None,
        }
    }

    /// Converts `&Answer<T>` to `Answer<&T>`, as [`Option::as_ref`] does for an option.
    pub fn as_ref(&self) -> Answer<&T> {
        match self {
            Self::Found(value) => Answer::Found(value),
            Self::Unreachable => Answer::Unreachable,
            Self::Limit(stop) => Answer::Limit(*stop),
        }
    }

    /// Applies `convert` to the value that was found. Any other answer stays as it is.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(value) => Answer::Found(convert(value)),
            Self::Unreachable => Answer::Unreachable,
            Self::Limit(stop) => Answer::Limit(stop),
        }
    }

    /// Returns whether the search gave up because it reached `limit`.
    pub(crate) fn is_stopped_by(&self, limit: Limit) -> bool {
        matches!(self, Self::Limit(stop) if stop.limit == limit)
    }
}

/// The reason why a search gave up, and what it had proved by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stop {
    /// The limit that the search reached.
    pub limit: Limit,
    /// A lower bound on the distance: every path to the goal has at least this many moves.
    pub lower_bound: u32,
}

/// A kind of limit that can end a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The search needed more nodes than [`Limits::nodes`](crate::Limits::nodes) allows.
    Nodes,
    /// The search needed more time than [`Limits::time`](crate::Limits::time) allows.
    Time,
    /// The search found no path within the maximum length that
    /// [`Limits::depth`](crate::Limits::depth) allows.
    Depth,
    /// The search needed more memory than its [`Resources`](crate::Resources) allow.
    Memory,
}

names!(Limit, "limit": Nodes = "node", Time = "time", Depth = "depth", Memory = "memory");

/// The work that a search did, counted in nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counters {
    /// The number of nodes whose successors were generated.
    pub expanded: u64,
    /// The number of successors generated, including states that had been seen before.
    ///
    /// No search generates the move that undoes the previous move. In the multi-tile metric, no
    /// search generates a move along the same row or column as the previous move.
    pub generated: u64,
    /// The largest size of OPEN, which is the list of nodes that wait to be expanded. For iterative
    /// deepening, it is the largest number of nodes on the current path.
    pub max_open: u64,
}

impl Counters {
    /// Combines the counters of two parts of one search.
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            expanded: self.expanded + other.expanded,
            generated: self.generated + other.generated,
            max_open: self.max_open.max(other.max_open),
        }
    }
}

/// The result of one search on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// The path that the search found, or the reason why it found none.
    pub answer: Answer<Moves>,
    /// The work that the search did. It is `None` if the algorithm was the oracle, or if the parity
    /// test showed that the puzzle is not solvable, so that no search ran.
    pub counters: Option<Counters>,
    /// The time that the search took. If the algorithm was the oracle, each puzzle gets an equal
    /// share of the time for the whole batch. That time includes the time to build tables.
    pub time: Duration,
}

impl Outcome {
    /// The outcome for a puzzle that fails the parity test, and so needs no search.
    pub(crate) const UNREACHABLE: Self =
        Self { answer: Answer::Unreachable, counters: None, time: Duration::ZERO };
}
