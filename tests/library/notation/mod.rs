//! Tests reading boards from text and files.
//!
//! - `board_lists` tests inputs that hold only boards, and the error messages for bad boards.
//! - `records` tests inputs whose boards come with ids, goals and answers.
//! - `forms` tests how the first lines settle the form of a file.
//! - `encodings` tests text encodings, line ends and binary files.
//! - `random_input` tests properties that hold for any input.
//! - `reading` holds the helpers that these modules share.

mod board_lists;
mod encodings;
mod forms;
mod random_input;
mod reading;
mod records;
