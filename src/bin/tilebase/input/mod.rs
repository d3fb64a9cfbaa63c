//! Reading boards. The library parses the text; this folder supplies it and reports what is wrong.
//!
//! - `source` opens the arguments, a file or standard input, and `prompt` asks at a terminal.
//! - `read_ahead` parses a long input on another thread, while the batch before is answered.
//! - `warnings` reports bad and repaired records, without repeating itself for every row.
//! - `stream` has [`Input`], which joins these and gives the command its batches.

pub mod prompt;
mod read_ahead;
mod source;
mod stream;
mod warnings;

pub use self::{read_ahead::InputBatch, stream::Input};
