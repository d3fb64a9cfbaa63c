//! Reads boards and paths from input, whether a person typed it or a program saved it.
//! `docs/input.md` lists the accepted formats.
//!
//! A *cell* here is one written tile or blank, such as `7` or `x`. In this list, each module uses
//! only the modules above it.
//!
//! | Module | Its job |
//! |---|---|
//! | `text` | turns bytes into lines, a line into cells, and cells into a board |
//! | `answer` | finds the claims in an answer, such as a path and its length |
//! | `records` | gives each board a shape and a goal, which makes it a [`Record`] |
//! | `formats` | finds the boards in a list, a CSV-like table, JSON or a NumPy array |
//! | `reader` | defines the public [`Reader`], which passes any input through the modules above |
//! | `from_str` | parses one board, goal or puzzle from a string |
//!
//! All of these modules follow two rules:
//!
//! 1. Input may arrive a little at a time. If a function needs text that has not arrived yet, the
//!    function changes nothing, and it is called again later.
//! 2. If a text can be read in two ways, the code does not guess silently. It reports a mistake
//!    that names both meanings, or a notice that says which meaning it took.

mod answer;
mod formats;
mod from_str;
mod reader;
mod records;
mod text;

pub use answer::AnswerPattern;
pub(crate) use answer::{
    AnswerReader, Conclusion, LoneNumber, Reading, is_only_directions, says_no_solution,
};
pub use formats::guard_formulas;
pub use reader::Reader;
pub(crate) use records::AnswerColumn;
pub use records::{Batch, Columns, Notice, ReadOptions, Record};
pub use text::{decode::Encoding, mistake::Mistake};
pub(crate) use text::{mistake::excerpt, numbers::parse_number};
