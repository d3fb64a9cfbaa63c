//! What a search or the oracle comes back with.

use std::time::Duration;

use crate::{Moves, names::names};

/// What is known of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer<T> {
    /// The distance or the path.
    Found(T),
    /// No moves lead from the start to the goal.
    Unreachable,
    /// There is a path, but a limit ended the search for it.
    Limit(Stop),
}

impl<T> Answer<T> {
    /// The distance or the path, if there is one.
    pub fn found(self) -> Option<T> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }

    /// Borrows what was found.
    pub fn as_ref(&self) -> Answer<&T> {
        match self {
            Self::Found(found) => Answer::Found(found),
            Self::Unreachable => Answer::Unreachable,
            Self::Limit(stop) => Answer::Limit(*stop),
        }
    }

    /// Converts what was found.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(found) => Answer::Found(convert(found)),
            Self::Unreachable => Answer::Unreachable,
            Self::Limit(stop) => Answer::Limit(stop),
        }
    }
}

/// Why a search gave up, and what it had proved by then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stop {
    /// What ran out.
    pub limit: Limit,
    /// No path is shorter than this.
    pub lower_bound: u32,
}

/// Something that a search can run out of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::nodes`](crate::Limits::nodes)
    Nodes,
    /// [`Limits::time`](crate::Limits::time)
    Time,
    /// [`Limits::depth`](crate::Limits::depth)
    Depth,
    /// The memory that [`Resources`](crate::Resources) allow.
    Memory,
}

names!(Limit, "limit": Nodes = "node", Time = "time", Depth = "depth", Memory = "memory");

/// What a search cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counters {
    /// States whose successors were produced.
    pub expanded: u64,
    /// Successors, duplicates included. No search tries the move that undoes the last; in the
    /// multi-tile metric, none along the same row or column.
    pub generated: u64,
    /// The most states in OPEN at once; for iterative deepening, on its path.
    pub max_open: u64,
}

/// The result of one search on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    /// The path, or why there is none.
    pub answer: Answer<Moves>,
    /// The cost, unless the oracle or parity answered in place of a search.
    pub counters: Option<Counters>,
    /// The time that the search took; for the oracle, an equal share of the batch's, tables and all.
    pub time: Duration,
}

impl Outcome {
    /// Parity settles it, before any search.
    pub(crate) const UNREACHABLE: Self =
        Self { answer: Answer::Unreachable, counters: None, time: Duration::ZERO };
}
