//! Implements the methods of the Python class `tilebase.Table`, which stores the distances from all
//! boards to one goal.
//!
//! A board's *index* is its position in the table. To *rank* a board is to compute its index.

use std::{borrow::Cow, path::PathBuf};

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::{prelude::*, types::PyDict};
use rayon::prelude::*;
use tilebase::{Board, Distances, Goal, Index, Puzzle, Replacement, Table};

use crate::{
    arguments::CommonArguments,
    batch::{Batch, BatchArgument, CHUNK_BOARDS, with_row},
    errors::{Result, try_with_capacity},
    results::PythonBoard,
    worker::run_with_defaults,
};

/// The index that `rank` returns for a board that cannot reach the goal.
const UNREACHABLE: i64 = -1;

/// A table, and the goal that the user chose for it. One table can be used for several goals.
#[pyclass(frozen, module = "tilebase._native")]
pub struct NativeTable {
    pub table: Table,
    pub goal: Board,
}

#[pymethods]
impl NativeTable {
    /// Opens a table's file.
    #[staticmethod]
    fn open(path: PathBuf, common: CommonArguments) -> Result<Self> {
        Self::with_goal(Table::open(path)?, &common)
    }

    /// Reads a table from bytes in the format of a table file. Python calls this to unpickle a
    /// table.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8], common: CommonArguments) -> Result<Self> {
        let table =
            run_with_defaults(py, |oracle, _| Ok(Table::from_bytes(bytes, oracle.resources())?))?;
        Self::with_goal(table, &common)
    }

    /// Returns the table as bytes in the format of a table file. Python calls this to pickle a
    /// table.
    fn to_bytes(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        run_with_defaults(py, |oracle, _| Ok(self.table.to_bytes(oracle.resources())?))
    }

    /// Writes the table to a file.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        run_with_defaults(py, |oracle, _| {
            let file = Replacement::create(&path)?;
            Ok(self.table.save(file, oracle.resources())?)
        })
    }

    /// Returns the table's kind, its metric and its goal.
    fn describe(&self) -> (String, String, PythonBoard) {
        let kind = self.table.kind().to_string();
        let metric = self.table.metric().to_string();
        (kind, metric, PythonBoard(self.goal.clone()))
    }

    /// Returns the distance of every board, in index order.
    fn entries(&self, py: Python<'_>) -> PyResult<Entries> {
        run_with_defaults(py, |oracle, _| {
            let distances = self.table.distances(&self.goal)?.in_memory(oracle.resources())?;
            Ok(Entries { distances })
        })
    }

    /// Returns the boards that have these indices, as an `(N, cells)` array.
    fn boards<'py>(&self, indices: PyReadonlyArray1<'py, u64>) -> Result<Bound<'py, PyArray2<u8>>> {
        let py = indices.py();
        let index = Index::new(&self.goal)?;
        let cells = self.goal.shape().cells();
        let indices = indices.as_slice().map_err(PyErr::from)?;
        let tiles = run_with_defaults(py, |_, caller| {
            let mut tiles = try_with_capacity(indices.len() * cells)?;
            for (chunk_number, chunk) in indices.chunks(CHUNK_BOARDS).enumerate() {
                let first_row = chunk_number * CHUNK_BOARDS;
                caller.report_progress("listing boards", first_row, indices.len())?;
                let boards: Vec<_> =
                    chunk.par_iter().map(|&board_index| index.unrank(board_index)).collect();
                for (row, board) in (first_row..).zip(boards) {
                    let board = board.map_err(|cause| with_row(row, cause))?;
                    tiles.extend_from_slice(board.tiles());
                }
            }
            Ok(tiles)
        })?;
        Ok(PyArray1::from_vec(py, tiles).reshape([indices.len(), cells])?)
    }

    /// Returns the index of each board, or -1 for a board that cannot reach the goal.
    fn rank<'py>(
        &self,
        py: Python<'py>,
        boards: BatchArgument<'py>,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        let index = Index::new(&self.goal)?;
        let mut common = CommonArguments::default();
        common.read_options.size = Some(self.goal.shape());
        let batch = Batch::new(&boards, &common)?;
        let rank = |puzzle: &Puzzle| -> Result<i64> {
            Ok(index.rank(puzzle.start())?.map_or(UNREACHABLE, u64::cast_signed))
        };
        let board_indices = run_with_defaults(py, |_, caller| {
            batch.map_chunks(caller, |rows| {
                batch.puzzles(rows)?.par_iter().map(rank).collect::<Result<Vec<_>>>()
            })
        })?;
        Ok(PyArray1::from_vec(py, board_indices))
    }
}

impl NativeTable {
    /// Pairs a table with the goal in `common`. If `common` has no goal, it uses the goal that the
    /// table records. Fails if the table cannot be used for that goal.
    fn with_goal(table: Table, common: &CommonArguments) -> Result<Self> {
        let goal = match &common.read_options.goal {
            None => table.goal(),
            Some(Goal::Board(goal)) => goal.clone(),
            Some(goal) => goal.board(table.shape())?,
        };
        table.expect_goal(&goal)?;
        Ok(Self { table, goal })
    }
}

/// The distance of every board, in memory, with one byte per board in index order. `numpy.asarray`
/// makes an array from this object without copying the bytes.
#[pyclass(frozen, module = "tilebase._native")]
pub struct Entries {
    distances: Distances,
}

#[pymethods]
impl Entries {
    /// Describes the table's memory to NumPy, through its array interface protocol.
    #[getter(__array_interface__)]
    fn array_interface<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        let states = self.distances.histogram().total();
        let Cow::Borrowed(entries) = self.distances.by_index(0..states)? else {
            unreachable!("a table in memory and in index order is borrowed, not copied")
        };
        let is_read_only = true;
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("typestr", "|u1")?;
        interface.set_item("shape", (entries.len(),))?;
        // The address stays valid: the array keeps this object alive, this object keeps the table
        // alive, and a table never moves or changes.
        interface.set_item("data", (entries.as_ptr().expose_provenance(), is_read_only))?;
        Ok(interface)
    }
}
