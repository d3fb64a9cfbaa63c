//! Reads boards and paths in the forms that people type and programs save. `docs/input.md` lists
//! those forms.
//!
//! Each part uses only the parts above it.
//!
//! | Part | Its job |
//! |---|---|
//! | `text` | turns bytes into lines, a line into cells, and cells into a board |
//! | `answer` | reads a written path, and replays it from its start board |
//! | `records` | gives each board a shape and a goal, which makes it a [`Record`] |
//! | `formats` | finds the boards in a list, a CSV-like table, JSON or a NumPy array |
//! | `reader` | streams any input through the parts above, as the public [`Reader`] |
//! | `from_str` | parses one board, goal or puzzle from a string |
//!
//! Two rules hold throughout. First, input may arrive a little at a time, so code that needs text
//! which has not arrived changes nothing and is called again later. Second, if a text can be read
//! in two ways, the code does not guess: it reports a mistake that names both readings.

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
