//! Everything that the program writes: results, pictures, messages and progress.
//!
//! A command's results pass through these files in turn:
//!
//! - `row` and `value` describe one result, as named columns.
//! - `format` lists the formats, and `encoder` turns rows into their bytes.
//! - `writer` has [`Output`], which buffers the encoded rows and adds the header.
//! - `file` writes the bytes to standard output or a file, and `open_files` keeps one output from
//!   destroying another file of the run.
//!
//! Besides these, `text` lays out text for a person, `board_style` writes a board for another
//! program, `pictures` draws charts, `picture_file` saves them, and `terminal` writes messages and
//! progress to standard error.

// This comes first, so that the others can use its macros.
#[macro_use]
pub mod terminal;

pub mod board_style;
mod encoder;
mod file;
mod format;
mod open_files;
pub mod picture_file;
pub mod pictures;
mod row;
pub mod text;
mod value;
mod writer;

pub use self::{
    encoder::Encoder,
    file::OutputFile,
    format::{Format, extension},
    open_files::OpenFiles,
    row::{Columns, Header, Row},
    value::Value,
    writer::Output,
};
