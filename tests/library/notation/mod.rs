//! Tests reading boards from text and files.
//!
//! - `board_lists` tests inputs that hold only boards, and the errors for bad ones.
//! - `records` tests inputs whose boards come with ids, goals and answers.
//! - `encodings` tests text encodings, line ends and binary files.
//! - `random_input` tests properties that hold for any input.
//! - `reading` holds the helpers that these share.

mod board_lists;
mod encodings;
mod random_input;
mod reading;
mod records;
