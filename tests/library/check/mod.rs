//! Tests the checks that the library makes on a user's work.
//!
//! - `grading` tests grading answers.
//! - `heuristics` tests checking a heuristic against the true distances.
//! - `shuffles` tests checking a shuffler for bias.
//! - `searches` tests comparing searches and listing their steps.

mod grading;
mod heuristics;
mod searches;
mod shuffles;
