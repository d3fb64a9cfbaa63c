//! Lets a search use any function of the whole board as its heuristic. The function is either a
//! user's own heuristic, or a lookup in a table of exact distances.
//!
//! An *evaluator* is a heuristic that has been prepared for one goal. A *memo* is the data that an
//! evaluator keeps about one state, so that it can update the estimate quickly after a move.

use std::sync::OnceLock;

use super::evaluator::{Evaluator, EvaluatorTask};
use crate::{
    Board, Error, Result, Shape,
    search::state::{Slide, Tiles},
};

/// An evaluator that calls a function for each state. After the function has failed, it is not
/// called again, and every estimate is 0.
pub(crate) struct BoardFunction<'a> {
    shape: Shape,
    function: &'a (dyn Fn(&Board) -> Result<u32> + Sync),
    /// The first error that the function returned.
    failure: OnceLock<Error>,
}

impl<'a> BoardFunction<'a> {
    /// Runs `task` with `function` as its heuristic, for boards of the given shape. Returns the
    /// output of the task, or else the first error that the function returned.
    pub fn run_task<T: EvaluatorTask>(
        task: T,
        shape: Shape,
        function: &'a (dyn Fn(&Board) -> Result<u32> + Sync),
    ) -> Result<T::Output> {
        let evaluator = Self { shape, function, failure: OnceLock::new() };
        let output = task.run_with(&evaluator);
        match evaluator.failure.into_inner() {
            Some(cause) => Err(cause),
            None => Ok(output),
        }
    }
}

impl Evaluator for BoardFunction<'_> {
    /// The memo is the function's value.
    type Memo = u32;

    const SUPPORTS_MULTI_TILE: bool = true;

    fn start(&self, state: &impl Tiles) -> u32 {
        self.estimate(&state.board(self.shape))
    }

    fn resume(&self, _state: &impl Tiles, estimate: u32) -> u32 {
        estimate
    }

    fn slide(&self, _memo: &u32, state: &impl Tiles, slide: Slide) -> u32 {
        let mut board = state.board(self.shape);
        board.move_blank(slide.from);
        self.estimate(&board)
    }

    fn value(&self, estimate: &u32) -> u32 {
        *estimate
    }

    fn estimate(&self, board: &Board) -> u32 {
        if self.failure.get().is_some() {
            return 0;
        }
        match (self.function)(board) {
            Ok(estimate) => estimate,
            Err(cause) => {
                // If another thread has already stored an error, that earlier error is kept.
                let _ = self.failure.set(cause);
                0
            }
        }
    }

    /// This method returns `Error::Cancelled` only to stop the search. [`BoardFunction::run_task`]
    /// then replaces that error with the error that the function returned.
    fn check_for_failure(&self) -> Result<()> {
        match self.failure.get() {
            Some(_) => Err(Error::Cancelled),
            None => Ok(()),
        }
    }
}
