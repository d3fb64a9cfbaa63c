//! Tests `Oracle`, which gives exact distances and shortest paths by the cheapest means it has.
//!
//! - `queries` tests that the different ways of asking give the same answers.
//! - `tables` tests which tables the oracle builds and uses, and when.
//! - `pattern_search` tests the oracle's own search, which it runs on pattern tables.
//! - `sharing` tests one oracle under many threads.

mod pattern_search;
mod queries;
mod sharing;
mod tables;
