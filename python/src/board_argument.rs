//! Converts one board from Python to Rust. The board may be a string, a number, a list, nested
//! lists or an array.
//!
//! Lists of integers are converted directly, because they are common and must be fast. Every other
//! value is first written as text. The library's board reader then parses that text.

use pyo3::{
    intern,
    prelude::*,
    types::{PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple},
};
use tilebase::{Board, Error, Goal, Shape};

/// The number of cells on the largest board. At most `MAX_CELLS + 1` items are read from a
/// sequence, so an endless iterator causes an error instead of an endless loop.
pub const MAX_CELLS: usize = 256;

/// The result of reading a board. The outer error is an exception that Python raised. The inner
/// error is a mistake in the board.
pub type BoardResult<T> = PyResult<tilebase::Result<T>>;

/// Converts an array, a tuple or another ordered sequence to a list. A `tilebase.Board` becomes a
/// list of its rows. Any other value is returned unchanged.
pub fn to_list_if_sequence<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = value.py();
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyList>() {
        return Ok(value.clone());
    }
    if let Ok(tuple) = value.cast_exact::<PyTuple>() {
        return Ok(tuple.to_list().into_any());
    }
    if let Some(to_list) = value.getattr_opt(intern!(py, "tolist"))? {
        return to_list.call0();
    }
    if value.hasattr(intern!(py, "__array__"))? {
        return py.import("numpy")?.call_method1("asarray", (value,))?.call_method0("tolist");
    }
    let is_unordered = value.is_instance_of::<PySet>()
        || value.is_instance_of::<PyFrozenSet>()
        || value.is_instance_of::<PyDict>();
    match value.try_iter() {
        Ok(iterator) if !is_unordered => {
            let items = iterator.take(MAX_CELLS + 1).collect::<PyResult<Vec<_>>>()?;
            Ok(PyList::new(py, items)?.into_any())
        }
        _ => Ok(value.clone()),
    }
}

/// Converts a flat list of integers, or a list of equally long rows of integers. Returns `None` for
/// any other value.
///
/// The result is a [`Goal`] because that type can also hold tiles whose shape is not yet known.
pub fn from_integer_lists(board: &Bound<'_, PyAny>) -> Option<Goal> {
    let items = board.cast::<PyList>().ok()?;
    if items.len() > MAX_CELLS {
        return None;
    }
    let mut tiles = Vec::with_capacity(16);
    let Ok(first_row) = items.get_item(0).ok()?.cast_into::<PyList>() else {
        append_tiles(items, &mut tiles)?;
        return Some(Goal::Flat(tiles));
    };
    let shape = Shape::new(items.len(), first_row.len()).ok()?;
    for item in items {
        let row = item.cast::<PyList>().ok()?;
        if row.len() != shape.cols() {
            return None;
        }
        append_tiles(row, &mut tiles)?;
    }
    Board::new(shape, &tiles).ok().map(Goal::Board)
}

/// Appends the items of a list to `tiles`. Returns `None` if an item is not an integer from 0 to
/// 255.
fn append_tiles(list: &Bound<'_, PyList>, tiles: &mut Vec<u8>) -> Option<()> {
    for item in list {
        tiles.push(item.extract().ok()?);
    }
    Some(())
}

/// Writes a board as a person would type it, with `/` between the rows of a nested list.
pub fn to_text(board: &Bound<'_, PyAny>) -> BoardResult<String> {
    if board.is_instance_of::<PyString>() || board.is_instance_of::<PyInt>() {
        return Ok(Ok(python_str(board)?));
    }
    let Ok(items) = board.cast::<PyList>() else {
        let type_name = board.get_type().name()?;
        return Ok(Err(Error::Invalid(format!(
            "a {type_name} is not a board; give a string, a list or an array"
        ))));
    };
    let mut parts = Vec::new();
    let mut separator = " ";
    for item in items.iter().take(MAX_CELLS + 1) {
        if let Ok(row) = to_list_if_sequence(&item)?.cast_into::<PyList>() {
            let cells = row.iter().take(MAX_CELLS + 1).map(|cell| cell_to_text(&cell));
            parts.push(cells.collect::<PyResult<Vec<_>>>()?.join(" "));
            separator = "/";
        } else {
            parts.push(cell_to_text(&item)?);
        }
    }
    Ok(Ok(parts.join(separator)))
}

/// Writes one cell as text. `None` and an empty string mean the blank, and become `_`.
fn cell_to_text(cell: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = python_str(cell)?;
    Ok(if cell.is_none() || text.trim().is_empty() { "_".into() } else { text })
}

/// Returns Python's `str(value)`.
fn python_str(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.str()?.to_string_lossy().into_owned())
}
