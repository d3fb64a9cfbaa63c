//! The puzzle itself: shapes, boards, moves, goals, and which boards can reach which.

mod board;
mod frame;
mod goal;
mod moves;
mod shape;

pub use board::Board;
pub(crate) use board::{is_permutation, tile_faults};
pub(crate) use frame::{Class, Frame, MAX_INDEXED_CELLS};
pub use goal::Goal;
pub use moves::{Letters, Move, MoveOrder, Moves};
pub use shape::Shape;

use crate::{Result, error::invalid};

/// A start and a goal of the same shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    start: Board,
    goal: Board,
}

impl Puzzle {
    /// Pairs two boards, or fails if their shapes differ.
    #[inline]
    pub fn new(start: Board, goal: Board) -> Result<Self> {
        start.expect_shape(goal.shape())?;
        Ok(Self { start, goal })
    }

    /// Reads a start and a [`Goal`]. Either may give the shape of both.
    ///
    /// ```
    /// let puzzle = tilebase::Puzzle::parse("283104765", "spiral")?;
    /// assert_eq!(puzzle.goal().to_string(), "1 2 3/8 0 4/7 6 5");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn parse(start: &str, goal: &str) -> Result<Self> {
        let goal = goal.parse::<Goal>().map_err(|cause| invalid!("the goal: {cause}"))?;
        crate::ReadOptions { goal: Some(goal), ..Default::default() }.parse(start).puzzle
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The shape of both.
    pub fn shape(&self) -> Shape {
        self.goal.shape()
    }

    /// Whether any moves lead from the start to the goal.
    pub fn is_solvable(&self) -> bool {
        self.start.can_reach(&self.goal)
    }
}
