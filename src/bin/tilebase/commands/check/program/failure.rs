//! Describes a board on which the user's solver failed in `check program`. The description has
//! enough detail for the user to repeat the failure and debug it.

use anyhow::Result;
use tilebase::{Answer, Encoding, Letters, Oracle, Puzzle, Verdict};

use crate::{
    output::text,
    process::solver::{self, SolverRun},
};

/// At most this many lines of the solver's standard output are shown. The same limit applies to its
/// standard error.
const MAX_LINES_SHOWN: usize = 6;

/// A line from the solver is usually cut to this many characters, so that it fits the screen.
pub const SHORT_LINE_WIDTH: usize = 76;

/// A line of standard error is cut to this many characters. The limit is high because the cause of
/// a crash is often at the end of the line.
const STDERR_LINE_WIDTH: usize = 400;

/// A run of the solver that did not pass.
pub struct Failure {
    pub puzzle: Puzzle,
    /// The length of a shortest path, if there is one and it is known.
    pub distance: Option<u32>,
    pub verdict: Verdict,
    /// The text that the solver was given.
    pub input: String,
    pub solver_run: SolverRun,
}

impl Failure {
    /// Returns whether this board is nearer to its goal than the board of `other`. A board with no
    /// known distance counts as the farthest.
    pub fn is_easier_than(&self, other: &Self) -> bool {
        self.distance.unwrap_or(u32::MAX) < other.distance.unwrap_or(u32::MAX)
    }

    /// Returns paragraphs that show the solver's input, what it printed, and a right answer.
    pub fn describe(&self, oracle: &Oracle, letters: Letters) -> Result<String> {
        let mut paragraphs = Vec::new();
        let mut add = |heading: &str, lines: &[String]| {
            if !lines.is_empty() {
                paragraphs.push(format!("{heading}:\n  {}", lines.join("\n  ")));
            }
        };

        let input: Vec<_> = self.input.lines().map(str::to_owned).collect();
        add(&format!("The easiest board that it fails ({}) is this input", self.verdict), &input);

        let stdout = printable_lines(&self.solver_run.stdout, SHORT_LINE_WIDTH);
        add("It printed", &stdout[..stdout.len().min(MAX_LINES_SHOWN)]);

        let stderr = printable_lines(&self.solver_run.stderr, STDERR_LINE_WIDTH);
        add(
            "Its standard error ended with",
            &stderr[stderr.len().saturating_sub(MAX_LINES_SHOWN)..],
        );

        let right_answer = match oracle.path(&self.puzzle)? {
            Answer::Found(path) if path.is_empty() => Some("nothing, or 0".into()),
            Answer::Found(path) => Some(path.spelled(letters).to_string()),
            Answer::Unreachable => Some("unsolvable".into()),
            Answer::Limit(_) => None,
        };
        add("A right answer is", right_answer.as_slice());
        Ok(paragraphs.join("\n\n"))
    }
}

/// Returns the first lines of a solver's output, without the empty lines. Each line is cut to
/// `width` characters. Control characters become spaces, so that the line is safe to print on a
/// terminal.
pub fn printable_lines(bytes: &[u8], width: usize) -> Vec<String> {
    let start = &bytes[..bytes.len().min(solver::KEPT_STDERR_BYTES)];
    let decoded = Encoding::decode(start, None);
    let make_printable = |line: &str| {
        let line = text::printable(line);
        console::truncate_str(&line, width, "...").into_owned()
    };
    decoded.lines().filter(|line| !line.trim().is_empty()).map(make_printable).collect()
}
