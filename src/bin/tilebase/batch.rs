//! What every command that answers boards shares: reading the boards a batch at a time, explaining
//! those that have no answer, and raising the exit code for them. Such a command is this loop:
//!
//! ```text
//! let mut run = BatchRun::new(context, &puzzle_args, output)?;
//! let mut input = run.open_input(&input_args)?;
//! while let Some(records) = run.next_records(&mut input)? {
//!     // Answer the records with `run.oracle`, and write them to `run.output`.
//! }
//! run.output.finish()
//! ```

use std::fmt::Display;

use anyhow::Result;
use tilebase::{Answer, Board, Oracle, Puzzle, Record};

use crate::{
    args::{InputArgs, PuzzleArgs},
    context::Context,
    exit_code::Exit,
    explain,
    input::{Input, InputBatch},
    output::{Output, terminal},
};

/// Only this many boards with no answer get an explanation, however long the input is.
const MAX_EXPLANATIONS: u64 = 10;

/// The state of a command that answers boards.
pub struct BatchRun<'a> {
    pub context: &'a Context,
    pub oracle: Oracle,
    pub output: Output,
    /// Whether the command runs a beam search, so that a message must not suggest one.
    pub is_beam: bool,
    puzzle_args: &'a PuzzleArgs,
    /// The name of the input for messages, or `None` if the board is in the arguments.
    input_name: Option<String>,
    /// The number of boards so far that were unreachable or hit a limit.
    unanswered: u64,
}

impl<'a> BatchRun<'a> {
    /// Starts a run whose results go to `output`. Fails if `--table` cannot be used.
    pub fn new(context: &'a Context, puzzle_args: &'a PuzzleArgs, output: Output) -> Result<Self> {
        Ok(Self {
            context,
            oracle: puzzle_args.oracle(&context.resources)?,
            output,
            is_beam: false,
            puzzle_args,
            input_name: None,
            unanswered: 0,
        })
    }

    /// Opens the input. From now on, messages about a board give its place in that input.
    pub fn open_input(&mut self, args: &InputArgs) -> Result<Input<'a>> {
        let input = Input::open(self.context, args, self.puzzle_args)?;
        self.input_name = input.name().map(str::to_owned);
        Ok(input)
    }

    /// Returns the next records, or `None` at the end of the input. Those that could not be read
    /// have already been reported. If the records have ids, the output shows its `id` column.
    ///
    /// The results so far are written out first, because another program may be waiting for them
    /// before it sends more boards.
    pub fn next_records(&mut self, input: &mut Input<'_>) -> Result<Option<Vec<Record>>> {
        self.output.flush()?;
        let records = input.next_records()?;
        if let Some(records) = &records {
            self.show_ids(input, records);
        }
        Ok(records)
    }

    /// Works as [`next_records`](Self::next_records) does, but returns a long run of packed boards
    /// as a matrix, which is faster to answer.
    pub fn next_batch(&mut self, input: &mut Input<'_>) -> Result<Option<InputBatch>> {
        self.output.flush()?;
        let batch = input.next_batch()?;
        if let Some(InputBatch::Records(records)) = &batch {
            self.show_ids(input, records);
        }
        Ok(batch)
    }

    fn show_ids(&mut self, input: &Input<'_>, records: &[Record]) {
        if input.may_have_ids(records) {
            self.output.show_column("id");
        }
    }

    /// Returns the outcome of the `answer` for the board on `line`. If the board is unreachable or
    /// hit a limit, this also explains why and raises the exit code.
    #[inline]
    pub fn note_answer<T>(&mut self, line: u64, puzzle: &Puzzle, answer: &Answer<T>) -> Exit {
        match answer {
            Answer::Found(_) => {}
            Answer::Unreachable => self.note_unreachable(line, puzzle),
            Answer::Limit(stop) => {
                self.context.raise(Exit::Limit);
                if self.should_explain() {
                    let why = explain::limit(puzzle, *stop, self.oracle.metric(), self.is_beam);
                    note!("{}{why}", self.place(line));
                }
            }
        }
        Exit::of_answer(answer)
    }

    /// Explains that the board on `line` cannot reach its goal, and raises the exit code.
    pub fn note_unreachable(&mut self, line: u64, puzzle: &Puzzle) {
        self.context.raise(Exit::No);
        if self.should_explain() {
            note!("{}{}", self.place(line), explain::unreachable(puzzle, &self.oracle));
        }
    }

    /// Counts one more board with no answer, and returns whether it should get an explanation.
    fn should_explain(&mut self) -> bool {
        self.unanswered += 1;
        if self.unanswered == MAX_EXPLANATIONS + 1 {
            note!("further boards are not explained; the results show the status of each");
        }
        self.unanswered <= MAX_EXPLANATIONS && !terminal::is_quiet()
    }

    /// Reports why `record`, which was read, cannot be answered, and raises the exit code to `exit`.
    pub fn report_error(&self, record: &Record, cause: impl Display, exit: Exit) {
        error!("{}{cause}", self.place(record.line));
        self.context.raise(exit);
    }

    /// Returns the start of a message about `line` of the input.
    pub fn place(&self, line: u64) -> String {
        explain::place(self.input_name.as_deref(), line)
    }
}

/// Returns the puzzles of the records that could be read.
pub fn puzzles(records: &[Record]) -> Vec<&Puzzle> {
    let mut puzzles = Vec::with_capacity(records.len());
    puzzles.extend(records.iter().filter_map(|record| record.puzzle.as_ref().ok()));
    puzzles
}

/// A puzzle, and the answer that a command found for it.
pub struct Answered<'a, T> {
    pub puzzle: &'a Puzzle,
    pub answer: T,
}

/// Pairs each record with its answer, given one answer for each of the [`puzzles`]. A record that
/// could not be read gets `None`.
pub fn with_answers<T>(
    records: &[Record],
    answers: Vec<T>,
) -> impl Iterator<Item = (&Record, Option<Answered<'_, T>>)> {
    let mut answers = answers.into_iter();
    records.iter().map(move |record| {
        let answered = match &record.puzzle {
            Ok(puzzle) => answers.next().map(|answer| Answered { puzzle, answer }),
            Err(_) => None,
        };
        (record, answered)
    })
}

/// The values of the `id`, `board` and `goal` columns, which say what a row is about.
#[derive(Clone, Copy, Default)]
pub struct PuzzleColumns<'a> {
    pub id: Option<&'a str>,
    pub board: Option<&'a Board>,
    pub goal: Option<&'a Board>,
}

impl<'a> PuzzleColumns<'a> {
    /// Returns the columns for `record`. The board and goal are empty if they could not be read.
    pub fn of_record(record: &'a Record) -> Self {
        let puzzle = record.puzzle.as_ref().ok();
        Self {
            id: record.field("id"),
            board: puzzle.map(Puzzle::start),
            goal: puzzle.map(Puzzle::goal),
        }
    }

    /// Returns the columns for a board that has no id.
    #[inline(always)]
    pub fn new(board: &'a Board, goal: &'a Board) -> Self {
        Self { id: None, board: Some(board), goal: Some(goal) }
    }
}
