//! Grades one run of the user's solver, for `check program`. The grade depends on how the solver
//! ended, and on what it printed.

use std::time::Duration;

use anyhow::Result;
use tilebase::{Answer, Claim, Encoding, Grade, GradeOptions, Letters, Oracle, Puzzle, Verdict};

use super::failure::{SHORT_LINE_WIDTH, printable_lines};
use crate::process::solver::{self, Ending, SolverRun};

/// Grades the solver's answer to one puzzle.
pub struct RunGrader<'a> {
    pub oracle: &'a Oracle,
    pub puzzle: &'a Puzzle,
    pub options: &'a GradeOptions,
    pub letters: Letters,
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
                let printed = Encoding::decode(&run.stdout, self.encoding);
                return self.grade_claim(Claim::Text(&printed, self.letters));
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

    fn grade_claim(&self, claim: Claim) -> Result<(Grade, Answer<u32>)> {
        let mut grades = self.oracle.grade_with(&[(self.puzzle, claim)], self.options)?;
        Ok(grades.remove(0))
    }
}
