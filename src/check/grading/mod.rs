//! Grading answers to puzzles.
//!
//! - [`claim`] is an answer as its author wrote it.
//! - [`verdict`] lists the possible outcomes.
//! - [`grade`] judges one claim, given the distance of its puzzle.
//! - [`batch`] grades many claims, and decides how long to search for each distance.
//! - [`gradebook`] keeps the totals of a class.

mod batch;
mod claim;
mod grade;
mod gradebook;
mod verdict;

pub use claim::Claim;
pub use grade::Grade;
pub use gradebook::{Attempt, Exercise, Gradebook, NotAssigned, StudentTotals};
pub use verdict::Verdict;
