//! Reads a board, follows a path, and draws a board or a path. The Python classes `tilebase.Board`
//! and `tilebase.Solution` call these functions. None of the functions needs to find a distance.

use pyo3::prelude::*;
use tilebase::{Drawing, Letters, Moves};

use crate::{arguments::CommonArguments, errors::Result, results::PythonBoard};

/// Reads a board in any form.
#[pyfunction]
pub fn read_board(board: &Bound<'_, PyAny>, common: CommonArguments) -> Result<PythonBoard> {
    Ok(PythonBoard(common.puzzle(board)?.start().clone()))
}

/// Returns the boards that a path passes through. The letters in `moves` say where the blank moves.
#[pyfunction]
pub fn boards_along(
    board: &Bound<'_, PyAny>,
    moves: &str,
    common: CommonArguments,
) -> Result<Vec<PythonBoard>> {
    let puzzle = common.puzzle(board)?;
    let moves: Moves = moves.parse()?;
    let steps = puzzle.start().steps(&moves, Letters::Blank, common.metric);
    Ok(steps.map(|(_, board)| PythonBoard(board)).collect())
}

/// Draws a board as SVG.
#[pyfunction]
pub fn draw_board(board: &Bound<'_, PyAny>) -> Result<String> {
    let puzzle = CommonArguments::default().puzzle(board)?;
    Ok(Drawing::of_board(puzzle.start()).to_string())
}

/// Draws a path as SVG. The picture's title names the `search` that found the path. It also shows
/// `optimum`, the length of a shortest path, if that is known.
#[pyfunction]
pub fn draw_path(
    board: &Bound<'_, PyAny>,
    moves: &str,
    search: &str,
    optimum: Option<u32>,
    common: CommonArguments,
) -> Result<String> {
    let puzzle = common.puzzle(board)?;
    let moves: Moves = moves.parse()?;
    let drawing =
        Drawing::of_path(puzzle.start(), &moves, Letters::Blank, common.metric, search, optimum);
    Ok(drawing.to_string())
}
