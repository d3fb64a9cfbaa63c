//! The heuristics that a user can choose, or bring.

use std::{fmt, sync::Arc};

use crate::Board;

/// An estimate of the moves left. All but a custom one are admissible: never too high.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles that are not in their goal cell.
    Misplaced,
    /// The rows and columns between each tile and its goal cell.
    #[default]
    Manhattan,
    /// Manhattan, plus two for each tile that must leave its goal line to let others pass.
    LinearConflict,
    /// Additive pattern tables, for up to 16 cells: the stored ones, or the strongest that fit.
    Patterns,
    /// The true distance, from a full table.
    Exact,
    /// Your own: see [`Heuristic::custom`].
    Custom(Arc<dyn Estimate>),
}

/// A heuristic of your own. Any closure from a board and its goal to a number is one.
pub trait Estimate: Send + Sync {
    /// The moves that seem to be left from `board` to `goal`.
    fn estimate(&self, board: &Board, goal: &Board) -> u32;

    /// Whether it promises never to overestimate. The oracle then holds searches to that.
    fn is_admissible(&self) -> bool {
        false
    }
}

impl<F: Fn(&Board, &Board) -> u32 + Send + Sync> Estimate for F {
    fn estimate(&self, board: &Board, goal: &Board) -> u32 {
        self(board, goal)
    }
}

impl Heuristic {
    /// Wraps a heuristic of your own.
    ///
    /// ```
    /// use tilebase::{Algorithm, Board, Heuristic, Puzzle, Resources, Search};
    ///
    /// let mut search = Search::new(Algorithm::AStar);
    /// search.heuristic = Heuristic::custom(|board: &Board, goal: &Board| u32::from(board != goal));
    /// let outcome = search.run(&Puzzle::parse("013425786", "last")?, &Resources::new())?;
    /// assert_eq!(outcome.answer.found().unwrap().to_string(), "RDRD");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn custom(estimate: impl Estimate + 'static) -> Self {
        Self::Custom(Arc::new(estimate))
    }

    pub(super) fn is_admissible(&self) -> bool {
        if let Self::Custom(custom) = self { custom.is_admissible() } else { true }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Patterns => "patterns",
            Self::Exact => "exact",
            Self::Custom(_) => "custom",
        })
    }
}

impl fmt::Debug for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
