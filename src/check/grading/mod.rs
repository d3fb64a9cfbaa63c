//! This module grades answers to puzzles. A *claim* is an answer as its author wrote it. A
//! *verdict* is the outcome of grading, such as "optimal" or "illegal".
//!
//! - [`claim`] holds the text of one answer.
//! - [`answer_columns`] chooses the columns of a file that hold the answers.
//! - [`verdict`] lists the possible verdicts, and [`grade`] adds the reasons for one.
//! - [`options`] says which answers pass.
//! - [`finding`] reads and replays one claim, and then compares it with the puzzle's distance.
//! - [`batch`] grades many claims, and decides how long to search for each distance.
//! - [`gradebook`] counts the results of each student in a course.

mod answer_columns;
mod batch;
mod claim;
mod finding;
mod grade;
mod gradebook;
mod options;
mod verdict;

pub use answer_columns::AnswerColumns;
pub use claim::Claim;
pub use grade::{Grade, Graded};
pub use gradebook::{Attempt, Exercise, Gradebook, NotAssigned, StudentTotals};
pub use options::GradeOptions;
pub use verdict::Verdict;
