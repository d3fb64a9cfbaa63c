//! Converts a heuristic from Python to Rust. The heuristic is either the name of a built-in
//! heuristic, or a function that the user wrote.
//!
//! Such a function receives a *matrix* of boards: a NumPy array with the tiles of one board in each
//! row.

use std::sync::Arc;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::{exceptions::PyValueError, prelude::*};
use tilebase::{Board, Error, Estimate, Heuristic};

use crate::{arguments::parse_name, worker::Caller};

/// The `heuristic` argument of `solve` and `check_heuristic`.
pub enum HeuristicArgument {
    BuiltIn(Heuristic),
    /// A Python function that takes a matrix of boards, and returns a `float64` for each board.
    Function(Arc<Py<PyAny>>),
}

impl<'py> FromPyObject<'_, 'py> for HeuristicArgument {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if value.is_callable() {
            return Ok(Self::Function(Arc::new(value.to_owned().unbind())));
        }
        Ok(Self::BuiltIn(parse_name(&value)?))
    }
}

/// A Python function, as a heuristic that a search can call from a worker thread.
///
/// The function's values are rounded down to integers. So a heuristic that never overestimates
/// still never overestimates.
pub struct SearchHeuristic {
    pub function: Arc<Py<PyAny>>,
    pub caller: Caller,
}

impl Estimate for SearchHeuristic {
    fn estimate(&self, board: &Board, goal: &Board) -> u32 {
        self.try_estimate(board, goal).unwrap_or(0)
    }

    fn try_estimate(&self, board: &Board, goal: &Board) -> tilebase::Result<u32> {
        Ok(self.try_estimate_batch(std::slice::from_ref(board), goal)?[0])
    }

    fn try_estimate_batch(&self, boards: &[Board], _goal: &Board) -> tilebase::Result<Vec<u32>> {
        let round_down = |(value, board): (f64, &Board)| {
            if value.is_finite() {
                return Ok(value as u32);
            }
            Err(PyValueError::new_err(format!(
                "the heuristic gives {value} for {board}; it must give a finite number"
            )))
        };
        evaluate(&self.function, &self.caller, boards)
            .and_then(|values| values.into_iter().zip(boards).map(round_down).collect())
            .map_err(|exception: PyErr| Error::Heuristic(exception.into()))
    }
}

/// Calls a Python function on a matrix of boards, and returns its values.
///
/// The matrix has the type `int64`. With unsigned bytes, a subtraction such as `1 - 2` in the
/// user's function would give 255.
pub fn evaluate(
    function: &Arc<Py<PyAny>>,
    caller: &Caller,
    boards: &[Board],
) -> PyResult<Vec<f64>> {
    let tiles: Vec<i64> = boards.iter().flat_map(Board::tiles).map(|&tile| tile.into()).collect();
    let dimensions = [boards.len(), tiles.len() / boards.len().max(1)];
    let function = Arc::clone(function);
    caller.call(move |py| {
        let matrix = PyArray1::from_vec(py, tiles).reshape(dimensions)?;
        let values = function.call1(py, (matrix,))?;
        Ok(values.extract::<PyReadonlyArray1<'_, f64>>(py)?.as_array().to_vec())
    })
}
