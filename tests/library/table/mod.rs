//! Tests tables of distances.
//!
//! - `full` tests byte and bit tables, which hold every board, against the naive search.
//! - `listing` tests going through a whole table.
//! - `patterns` tests pattern tables (pattern databases).
//! - `files` tests the file format, and files that are damaged.

mod files;
mod full;
mod listing;
mod patterns;
