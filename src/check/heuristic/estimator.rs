//! Asks a heuristic for the values of a list of boards.

use super::record::expect_finite;
use crate::{
    Board, Heuristic, Oracle, Result,
    error::invalid,
    query::with_evaluator,
    search::{Evaluator, EvaluatorTask},
};

/// A heuristic to be checked by [`HeuristicCheck`](crate::HeuristicCheck).
#[non_exhaustive]
pub enum Estimator<'a> {
    /// One of the heuristics that the searches use. The flag says whether it counts the blank as
    /// a tile.
    Named(Heuristic, bool),
    /// A function that is given many boards at once, and returns one finite value for each. This
    /// suits a learned model.
    Batches(&'a BatchFunction<'a>),
}

/// A function that returns the values of a list of boards.
type BatchFunction<'a> = dyn Fn(&[Board]) -> Result<Vec<f64>> + Sync + 'a;

impl Estimator<'_> {
    /// Returns the value of each of `boards`. Fails unless the heuristic gives exactly one finite
    /// value for each.
    pub(super) fn values(
        &self,
        oracle: &Oracle,
        goal: &Board,
        boards: &[Board],
    ) -> Result<Vec<f64>> {
        if boards.is_empty() {
            return Ok(Vec::new());
        }
        let values = match self {
            Self::Batches(estimate) => estimate(boards)?,
            Self::Named(heuristic, count_blank) => {
                let table = oracle.table_for_heuristic(goal, heuristic)?;
                let task = EstimateEach { boards };
                with_evaluator(heuristic, *count_blank, goal, table.as_ref(), task)?
            }
        };
        if values.len() != boards.len() {
            return Err(invalid!(
                "the heuristic gives {} values for {} boards; it must give one for each board",
                values.len(),
                boards.len()
            ));
        }
        for (board, &value) in boards.iter().zip(&values) {
            expect_finite(board, value)?;
        }
        Ok(values)
    }
}

/// The task of computing a named heuristic for each of some boards. It is compiled separately for
/// each heuristic.
struct EstimateEach<'a> {
    boards: &'a [Board],
}

impl EvaluatorTask for EstimateEach<'_> {
    type Output = Vec<f64>;

    fn run_with(self, evaluator: &impl Evaluator) -> Vec<f64> {
        self.boards.iter().map(|board| f64::from(evaluator.estimate(board))).collect()
    }
}
