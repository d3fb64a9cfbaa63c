//! This module grades answers to puzzles. A *claim* is an answer as its author wrote it. A
//! *verdict* is the outcome of grading, such as "optimal" or "illegal".
//!
//! - [`claim`] holds the text of one answer.
//! - [`verdict`] lists the possible verdicts.
//! - [`grade`] judges one claim, given the distance of its puzzle.
//! - [`batch`] grades many claims, and decides how long to search for each distance.
//! - [`gradebook`] counts the results of each student in a course.

mod batch;
mod claim;
mod grade;
mod gradebook;
mod verdict;

pub use claim::Claim;
pub use grade::Grade;
pub use gradebook::{Attempt, Exercise, Gradebook, NotAssigned, StudentTotals};
pub use verdict::Verdict;
