//! `tilebase._native`: the compiled part of the Python package.
//!
//! This crate converts Python's values, calls the library, and converts the results. The default
//! arguments, the documentation and the classes of results are in Python, in `python/tilebase`.
//!
//! | Files | Job |
//! |---|---|
//! | `oracle`, `table`, `boards` | the classes and functions that Python calls |
//! | `arguments`, `board_argument`, `batch`, `heuristics`, `requests` | Python's values to the library's types |
//! | `results`, `errors` | the library's results and errors to Python's |
//! | `worker` | runs long work on other threads, so that Ctrl-C can stop it |
#![allow(clippy::needless_pass_by_value, reason = "PyO3 passes arguments by value")]

mod arguments;
mod batch;
mod board_argument;
mod boards;
mod errors;
mod heuristics;
mod oracle;
mod requests;
mod results;
mod table;
mod worker;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        boards::{boards_along, draw_board, draw_path, read_board},
        oracle::NativeOracle,
        table::{Entries, NativeTable},
        worker::forget_threads,
    };
}
