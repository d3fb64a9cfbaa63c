//! The batch driver: read boards, answer them, explain what has no answer, and keep the exit code.

use std::fmt::Display;

use anyhow::Result;
use clap::Args;
use tilebase::{Answer, Board, Oracle, Puzzle, Record};

use crate::{
    args::LimitArgs, args::PuzzleArgs, context::Context, exit_code::Exit, explain,
    input::InputArgs, input::read_ahead::InputBatch, output::Output, output::OutputArgs,
    output::encoder::Value, output::terminal,
};

/// A long batch explains only its first few.
const MOST_NOTES: u64 = 10;

/// A record's puzzle and its answer, unless the record is bad.
pub type Case<'a, T> = Option<(&'a Puzzle, T)>;

/// Takes the first line, the goal and the tiles of a [matrix](tilebase::Batch::matrix).
type TakeMatrix<'a, J> = &'a dyn Fn(&mut J, (u64, &Board, &[u8])) -> Result<()>;

/// What every command that answers boards works with.
pub struct BatchRun<'a> {
    pub context: &'a Context,
    pub oracle: Oracle,
    pub output: Output,
    /// Whether the search is the one that a limit would otherwise point to.
    pub by_beam: bool,
    /// Whether a row stands for one record, and so can carry its id.
    pub shows_ids: bool,
    setting: &'a PuzzleArgs,
    /// The input's name, unless it is the arguments.
    name: Option<String>,
    has_ids: bool,
    notes: u64,
}

/// The flags of a command that puts its questions to the oracle.
#[derive(Args)]
pub struct OracleArgs {
    #[command(flatten)]
    pub setting: PuzzleArgs,
    #[command(flatten)]
    pub effort: LimitArgs,
    #[command(flatten)]
    pub destination: OutputArgs,
}

impl OracleArgs {
    pub fn start<'a>(&'a self, output: Output, context: &'a Context) -> Result<BatchRun<'a>> {
        let mut job = BatchRun::new(output, &self.setting, context)?;
        job.oracle.set_limits(self.effort.limits());
        Ok(job)
    }
}

impl<'a> BatchRun<'a> {
    pub fn new(output: Output, setting: &'a PuzzleArgs, context: &'a Context) -> Result<Self> {
        let oracle = setting.oracle(&context.resources)?;
        Ok(Self {
            context,
            oracle,
            output,
            by_beam: false,
            shows_ids: true,
            setting,
            name: None,
            has_ids: false,
            notes: 0,
        })
    }

    /// Gives `take` the records as they come, with their faults already reported. What it writes
    /// goes out before any more is read, since a program may be waiting for it.
    pub fn read(
        &mut self,
        boards: &InputArgs,
        take: impl FnMut(&mut Self, &[Record]) -> Result<()>,
    ) -> Result<()> {
        self.read_either(boards, take, None)
    }

    /// The same, with long runs of packed boards going to `take_matrix`, if there is one.
    pub fn read_either(
        &mut self,
        boards: &InputArgs,
        mut take: impl FnMut(&mut Self, &[Record]) -> Result<()>,
        take_matrix: Option<TakeMatrix<'_, Self>>,
    ) -> Result<()> {
        let mut input = boards.open(self.context, self.setting)?;
        self.name.clone_from(&input.name);
        while let Some(arrived) = input.next(self.context, take_matrix.is_some())? {
            match arrived {
                InputBatch::Records(records) => {
                    self.has_ids |= input.has_ids(&records);
                    take(self, &records)?;
                }
                InputBatch::Matrix(batch) => {
                    batch.matrix().zip(take_matrix).map_or(Ok(()), |(it, take)| take(self, it))?
                }
            }
            self.output.flush()?;
        }
        Ok(())
    }

    /// The output gains an `id` column if the input has one.
    pub fn offer_ids(&mut self) {
        self.output.offer_column("id", self.has_ids && self.shows_ids);
    }

    /// A row for each record: `answer` takes up to `at_once` puzzles, and `report` each record with
    /// its puzzle's answer.
    pub fn answer<T>(
        &mut self,
        boards: &InputArgs,
        at_once: usize,
        mut answer: impl FnMut(&Oracle, &[&Puzzle]) -> Result<Vec<T>>,
        mut report: impl FnMut(&mut Self, &Record, Case<'_, T>) -> Result<()>,
    ) -> Result<()> {
        self.read(boards, |job, records| {
            job.offer_ids();
            for records in records.chunks(at_once) {
                for (record, answer) in paired(records, answer(&job.oracle, &puzzles(records))?) {
                    report(job, record, answer)?;
                }
            }
            Ok(())
        })
    }

    /// Counts an answer towards the exit code, and says why it is no number or path.
    #[inline]
    pub fn settle<T>(&mut self, line: u64, puzzle: &Puzzle, answer: &Answer<T>) -> Exit {
        let outcome = Exit::of(answer);
        if outcome != Exit::Yes {
            self.context.raise(outcome);
            self.explain(line, puzzle, answer.as_ref().map(drop));
        }
        outcome
    }

    fn explain(&mut self, line: u64, puzzle: &Puzzle, answer: Answer<()>) {
        self.notes += 1;
        if self.notes == MOST_NOTES + 1 {
            note!("further boards are not explained; their rows give their status");
        } else if self.notes <= MOST_NOTES && !terminal::is_quiet() {
            let words = match answer {
                Answer::Limit(stop) => {
                    explain::limit(puzzle, stop, self.oracle.metric(), self.by_beam)
                }
                _ => explain::unreachable(puzzle, &self.oracle),
            };
            note!("{}{words}", explain::place(self.name.as_deref(), line));
        }
    }

    /// Reports a record that was read, but cannot be answered.
    pub fn refuse(&self, record: &Record, cause: impl Display, outcome: Exit) -> Exit {
        error!("{}{cause}", self.place(record));
        self.context.raise(outcome);
        outcome
    }

    pub fn place(&self, record: &Record) -> String {
        explain::place(self.name.as_deref(), record.line)
    }
}

/// The puzzles of the sound records.
pub fn puzzles(records: &[Record]) -> Vec<&Puzzle> {
    let mut puzzles = Vec::with_capacity(records.len());
    puzzles.extend(records.iter().filter_map(|record| record.puzzle.as_ref().ok()));
    puzzles
}

/// Each record with its puzzle and answer, given one answer for each of [`puzzles`].
pub fn paired<T>(
    records: &[Record],
    answers: Vec<T>,
) -> impl Iterator<Item = (&Record, Case<'_, T>)> {
    let mut answers = answers.into_iter();
    let mut pair = move |puzzle| Some((puzzle, answers.next()?));
    records.iter().map(move |record| (record, record.puzzle.as_ref().ok().and_then(&mut pair)))
}

/// A record's `id`, `board` and `goal` columns.
pub fn values(record: &Record) -> [Value<'_>; 3] {
    let id = record.field("id").map_or(Value::Empty, Value::Text);
    match &record.puzzle {
        Ok(puzzle) => [id, Value::Board(puzzle.start()), Value::Board(puzzle.goal())],
        Err(_) => [id, Value::Empty, Value::Empty],
    }
}
