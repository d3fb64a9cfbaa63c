//! This crate is `tilebase._native`, the compiled part of the Python package.
//!
//! It converts Python's values to Rust, calls the Rust library `tilebase`, and converts the results
//! back. The default arguments, the documentation and the result classes are written in Python, in
//! `python/tilebase`.
//!
//! | Files | Job |
//! |---|---|
//! | `oracle`, `table`, `boards`, `rules` | the classes and functions that Python calls |
//! | `arguments`, `board_argument`, `batch`, `heuristics`, `requests` | convert Python arguments to Rust |
//! | `results`, `errors` | convert the library's results and errors to Python objects |
//! | `worker` | runs slow calls on other threads, so that Ctrl-C can stop them |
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
mod rules;
mod table;
mod worker;

#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::{
        boards::{boards_along, draw_board, draw_path, read_board},
        oracle::NativeOracle,
        rules::{apply, is_solvable, legal_moves, successors},
        table::{Entries, NativeTable},
        worker::forget_threads,
    };
}
