//! Reads an answer that a person or a program gave: a path, a length, or "no solution".
//!
//! `moves` parses the text. `replay` makes the moves of the parsed path from a start board, and
//! finds the first move that is illegal.

mod moves;
mod replay;

pub(crate) use moves::{WrittenPath, means_no_solution};
