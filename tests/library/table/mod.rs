//! Tests tables of distances.
//!
//! - `full` compares the tables that cover every board (byte and bit tables) with a naive search.
//! - `listing` tests listing the boards of a table.
//! - `patterns` tests pattern tables (pattern databases).
//! - `files` tests the file format, and files that are damaged.

mod files;
mod full;
mod listing;
mod patterns;
