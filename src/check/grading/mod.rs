//! Grading answers to puzzles.

mod grade;
mod gradebook;

pub use grade::{Claim, Grade, Verdict};
pub use gradebook::{Attempt, Exercise, Gradebook, NotAssigned, StudentTotals};
