//! The oracle, which gives exact distances and shortest paths for any start and goal, by the
//! cheapest method that it has.
//!
//! | Module | What it holds |
//! |---|---|
//! | [`oracle`] | the public type [`Oracle`] and its methods, which answer puzzles in batches |
//! | [`policy`] | every threshold: which table to build when, and how long a search may run |
//! | [`cache`] | the tables, which are built once and shared by all threads |
//! | [`runner`] | running one search, with one table and one node limit |
//! | [`pattern_idastar`] | the oracle's own fast IDA* on pattern tables |
//! | [`evaluators`] | the evaluator for each heuristic, including those that read a table |
//! | [`checked`] | comparing the outcome of a search with the true distance |
//!
//! A *full table* holds the distance of every board, so it answers without a search. *Pattern
//! tables* (pattern databases) hold lower bounds, which make a search much shorter. Goals that are
//! turns or mirror images of each other, apart from the names of their tiles, are of one *class*
//! and share their tables.

mod cache;
mod checked;
mod evaluators;
mod oracle;
mod pattern_idastar;
mod policy;
mod runner;

pub use checked::{Breach, Checked};
pub use oracle::Oracle;

pub(crate) use evaluators::with_evaluator;
pub(crate) use policy::NodeBudget;
