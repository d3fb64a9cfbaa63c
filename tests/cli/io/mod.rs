//! Tests the input and output that all commands share.
//!
//! - `input` tests boards from arguments, files and pipes.
//! - `prompt` tests boards that are typed at a terminal.
//! - `formats` tests text, CSV and JSON output.
//! - `output` tests where results go: files, pipes and devices.
//! - `pictures` tests plots and drawings.

mod formats;
mod input;
mod output;
mod pictures;
mod prompt;
