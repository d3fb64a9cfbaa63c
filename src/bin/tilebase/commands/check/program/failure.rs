//! Shows a board that the solver has failed, with enough detail to repeat and debug the failure.

use anyhow::Result;
use tilebase::{Answer, Encoding, Letters, Oracle, Puzzle, Verdict};

use crate::process::solver::{self, SolverRun};

/// The most lines that are shown of the solver's standard output, and of its standard error.
const MAX_LINES_SHOWN: usize = 6;

/// A line from the solver is usually cut to this many characters, so that it fits the screen.
pub const SHORT_LINE_WIDTH: usize = 76;

/// A line of standard error gets this many characters, since its end may name the cause.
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
    /// Returns whether this board is nearer to its goal. A board with no distance counts as hardest.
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

/// Returns the lines at the start of a solver's output that are not blank. Each is cut to `width`,
/// and loses its control characters so that it is safe for a terminal.
pub fn printable_lines(bytes: &[u8], width: usize) -> Vec<String> {
    let start = &bytes[..bytes.len().min(solver::KEPT_STDERR_BYTES)];
    let text = Encoding::decode(start, None);
    let make_printable = |line: &str| {
        let line = line.replace(char::is_control, " ");
        console::truncate_str(&line, width, "...").into_owned()
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(make_printable).collect()
}
