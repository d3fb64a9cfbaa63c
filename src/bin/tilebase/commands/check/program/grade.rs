//! Grades one run of the user's solver, for `check program`. The grade depends on how the solver
//! ended, and on what it printed.

use std::time::Duration;

use anyhow::Result;
use tilebase::{Answer, Claim, Encoding, Grade, Oracle, Puzzle, Verdict};

use super::failure::{SHORT_LINE_WIDTH, printable_lines};
use crate::{
    commands::check::grade_report::GradingArgs,
    process::solver::{self, Ending, SolverRun},
};

/// If the solver prints only a number, that number can be read as a path length only if it is below
/// this limit.
const MAX_LIKELY_LENGTH: u16 = 1000;

/// Grades the solver's answer to one puzzle.
pub struct RunGrader<'a> {
    pub oracle: &'a Oracle,
    pub puzzle: &'a Puzzle,
    pub grading: GradingArgs,
    /// The encoding of the solver's output, or `None` to detect it.
    pub encoding: Option<Encoding>,
    /// The time that the solver was allowed.
    pub timeout: Duration,
}

impl RunGrader<'_> {
    /// Returns the grade for `run`, and the true distance of the puzzle.
    pub fn grade(&self, run: &SolverRun) -> Result<(Grade, Answer<u32>)> {
        let grade = match run.ending {
            Ending::Exited(status) if status.success() => {
                return self.grade_output(&Encoding::decode(&run.stdout, self.encoding));
            }
            Ending::Exited(status) => {
                let note = match printable_lines(&run.stderr, SHORT_LINE_WIDTH).last() {
                    Some(last_line) => format!("it ended with {status}: {last_line}"),
                    None => format!("it ended with {status}"),
                };
                Grade::plain(Verdict::Crashed, note)
            }
            Ending::TimedOut => {
                Grade::plain(Verdict::Timeout, format!("it was stopped after {:?}", self.timeout))
            }
            Ending::TooMuchOutput => {
                let mebibytes = solver::MAX_STDOUT_BYTES >> 20;
                let note = format!("it was stopped after printing {mebibytes} MiB");
                Grade::plain(Verdict::Timeout, note)
            }
        };
        // The solver gave no answer. Grading an empty answer is a way to get the true distance.
        let (_, distance) = self.grade_claim(Claim::Distance(""))?;
        Ok((grade, distance))
    }

    /// Grades the solver's output as a path.
    ///
    /// The output may be a single number, such as `8`. That could be a path (slide tile 8) or a
    /// length. If it is not a path to the goal, it is graded as a length.
    fn grade_output(&self, printed: &str) -> Result<(Grade, Answer<u32>)> {
        let (mut grade, distance) =
            self.grade_claim(Claim::Moves(printed, self.grading.letters()))?;
        if let Verdict::Illegal | Verdict::Unfinished | Verdict::Invalid = grade.verdict
            && let Some(length) = single_number(printed)
        {
            return self.grade_claim(Claim::Distance(length));
        }
        if grade.verdict == Verdict::Invalid {
            grade.note += ". The solver should write other text to standard error";
        }
        Ok((grade, distance))
    }

    fn grade_claim(&self, claim: Claim) -> Result<(Grade, Answer<u32>)> {
        let mut grades = self.oracle.grade(&[(self.puzzle, claim)], self.grading.allow_longer)?;
        Ok(grades.remove(0))
    }
}

/// Returns the number in `printed`, if `printed` is one line that holds only a small number. A
/// label may come before the number, as in `Steps: 4`.
fn single_number(printed: &str) -> Option<&str> {
    let printed = printed.trim();
    if printed.lines().count() != 1 {
        return None;
    }
    let after_label = printed.rsplit([':', '：', '=']).next()?.trim();
    let number: u16 = after_label.parse().ok()?;
    (number < MAX_LIKELY_LENGTH).then_some(after_label)
}
