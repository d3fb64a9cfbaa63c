//! Reads the boards that a command works on. The library parses the text. The modules here get that
//! text, and report any problems in it.
//!
//! A *record* is one board with its goal, or the reason why it could not be read. A *batch* is a
//! group of records that are read together.
//!
//! - `source` gets the text from the command line, a file or standard input.
//! - `prompt` asks the user to type a board at a terminal.
//! - `read_ahead` parses a long input on another thread, while the command answers the previous
//!   batch.
//! - `warnings` reports bad or repaired records. It stops repeating a message after a few times.
//! - `stream` has [`Input`], which uses all these modules and gives the batches to the command.

pub mod prompt;
mod read_ahead;
mod source;
mod stream;
mod warnings;

pub use self::{read_ahead::InputBatch, stream::Input};
