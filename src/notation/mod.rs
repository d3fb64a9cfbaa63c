//! Reads boards and paths from input, whether a person typed it or a program saved it.
//! `docs/input.md` lists the accepted formats.
//!
//! A *cell* here is one written tile or blank, such as `7` or `x`. In this list, each module uses
//! only the modules above it.
//!
//! | Module | Its job |
//! |---|---|
//! | `text` | turns bytes into lines, a line into cells, and cells into a board |
//! | `answer` | reads a written path, and replays it from its start board |
//! | `records` | gives each board a shape and a goal, which makes it a [`Record`] |
//! | `formats` | finds the boards in a list, a CSV-like table, JSON or a NumPy array |
//! | `reader` | defines the public [`Reader`], which passes any input through the modules above |
//! | `from_str` | parses one board, goal or puzzle from a string |
//!
//! All of these modules follow two rules:
//!
//! 1. Input may arrive a little at a time. If a function needs text that has not arrived yet, the
//!    function changes nothing, and it is called again later.
//! 2. If a text can be read in two ways, the code does not guess. It reports a mistake that names
//!    both meanings.

mod answer;
mod formats;
mod from_str;
mod reader;
mod records;
mod text;

pub(crate) use answer::{WrittenPath, means_no_solution};
pub use formats::guard_formulas;
pub use reader::Reader;
pub use records::{Batch, Columns, Notice, ReadOptions, Record};
pub use text::{decode::Encoding, mistake::Mistake};
pub(crate) use text::{mistake::excerpt, numbers::parse_number};
