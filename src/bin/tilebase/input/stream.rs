//! The boards of one input, a batch at a time. Every problem with the input is reported here, so a
//! command only has to give a bad record its row.

use anyhow::{Result, anyhow, bail};
use tilebase::{Batch, Error, Mistake, Notice, Record, Table};

use super::{read_ahead::InputBatch, source::Source, warnings::RecordWarnings};
use crate::{
    args::{InputArgs, PuzzleArgs},
    context::Context,
    exit_code::Exit,
    explain,
    output::terminal,
};

/// An open input.
pub struct Input<'a> {
    context: &'a Context,
    source: Source,
    /// The table from `--table`. A record whose goal it does not serve is an error.
    table: Option<Table>,
    warnings: RecordWarnings,
    records_read: u64,
    /// Whether a later record may have a field that the earlier ones lack, as in JSON.
    has_open_fields: bool,
    /// Whether `--pairs` applies to this input, so that a note may suggest it.
    accepts_pairs: bool,
    has_errors: bool,
}

impl<'a> Input<'a> {
    /// Opens the input that `args` name. `puzzle` gives the size and goal of its boards.
    pub fn open(context: &'a Context, args: &InputArgs, puzzle: &PuzzleArgs) -> Result<Self> {
        let table = puzzle.table()?.cloned();
        let mut options = args.reading.options();
        options.size = puzzle.goal_args.size;
        options.goal = puzzle.goal_args.given_goal();
        options.likely_size = table.as_ref().map(Table::shape);
        Ok(Self {
            context,
            source: Source::open(args, options, &context.files)?,
            table,
            warnings: RecordWarnings::default(),
            records_read: 0,
            has_open_fields: false,
            accepts_pairs: true,
            has_errors: false,
        })
    }

    /// Turns off the note that suggests `--pairs`, for an input that the flag does not apply to.
    pub fn never_suggest_pairs(&mut self) {
        self.accepts_pairs = false;
    }

    /// Returns the name of the file or stream, or `None` for the arguments and the prompt.
    pub fn name(&self) -> Option<&str> {
        self.source.name()
    }

    /// Returns whether an error has been reported for any part of this input.
    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// Returns whether `records`, the latest batch, have ids, or later records may.
    pub fn may_have_ids(&self, records: &[Record]) -> bool {
        self.has_open_fields || records[0].field("id").is_some()
    }

    /// Returns the records that are ready, or `None` at the end. Fails if the input holds no board
    /// at all, or if the rest of it cannot be read.
    pub fn next_records(&mut self) -> Result<Option<Vec<Record>>> {
        let mut records = match self.read(false)? {
            None => return Ok(None),
            Some(InputBatch::Records(records)) => records,
            Some(InputBatch::Matrix(matrix)) => matrix.into_records(),
        };
        self.check(&mut records);
        Ok(Some(records))
    }

    /// Works as [`next_records`](Self::next_records) does, but may return packed boards as a matrix.
    pub fn next_batch(&mut self) -> Result<Option<InputBatch>> {
        let mut records = match self.read(true)? {
            None => return Ok(None),
            Some(InputBatch::Records(records)) => records,
            // Each board needs an error of its own, and only a record can hold one.
            Some(InputBatch::Matrix(matrix)) if self.has_wrong_goal(&matrix) => {
                matrix.into_records()
            }
            matrix => return Ok(matrix),
        };
        self.check(&mut records);
        Ok(Some(InputBatch::Records(records)))
    }

    /// Returns whether there is a table that does not serve the goal of `matrix`.
    fn has_wrong_goal(&self, matrix: &Batch) -> bool {
        let Some(table) = &self.table else { return false };
        matrix.matrix().is_some_and(|(_, goal, _)| table.expect_goal(goal).is_err())
    }

    /// Reads the next batch from the source, and prints the reader's notices.
    fn read(&mut self, allows_matrix: bool) -> Result<Option<InputBatch>> {
        let read = match &mut self.source {
            Source::Single(record) => {
                return Ok(record.take().map(|record| InputBatch::Records(vec![record])));
            }
            Source::Stream { reader, .. } => terminal::waiting(|| reader.next(allows_matrix)),
        };
        self.has_open_fields = read.has_open_fields;
        for (line, notice) in &read.notices {
            if self.accepts_pairs || *notice != Notice::TwoBoards {
                explain::report_notice(&explain::place(self.name(), *line), notice);
            }
        }

        let name = self.name().unwrap_or("the arguments");
        match read.batch {
            Ok(Some(batch)) => {
                if self.records_read > 0 {
                    terminal::progress("boards answered", self.records_read, None);
                }
                self.records_read += batch.count() as u64;
                Ok(Some(batch))
            }
            Ok(None) if self.records_read == 0 => {
                bail!("there is no board in {name}; give one such as 283104765")
            }
            Ok(None) => Ok(None),
            // The input states the wrong number of boards. All were read, so the results are kept.
            Err(cause @ Error::CaseCount { .. }) => {
                error!("{name}, {cause}");
                self.note_error();
                Ok(None)
            }
            Err(cause) => Err(read_failure(name, &cause, read.mistake.as_ref())),
        }
    }

    /// Rejects the records whose goal the table does not serve, and reports all bad or repaired ones.
    fn check(&mut self, records: &mut [Record]) {
        // A table serves or rejects alike all goals that have one shape and one cell for the blank.
        let mut last_served = None;
        for record in records {
            if let Some(table) = &self.table
                && let Ok(puzzle) = &record.puzzle
            {
                let shape_and_blank = Some((puzzle.shape(), puzzle.goal().blank()));
                if shape_and_blank != last_served {
                    match table.expect_goal(puzzle.goal()) {
                        Ok(()) => last_served = shape_and_blank,
                        Err(cause) => record.puzzle = Err(cause),
                    }
                }
            }
            if record.puzzle.is_err() {
                self.note_error();
                self.warnings.report_bad_record(&explain::place(self.name(), record.line), record);
            } else if record.zero_restored {
                self.warnings.report_restored_zero(self.source.name(), record.line);
            }
        }
    }

    fn note_error(&mut self) {
        self.has_errors = true;
        self.context.raise(Exit::Bad);
    }
}

/// Returns the error for an input that cannot be read any further.
fn read_failure(name: &str, cause: &Error, mistake: Option<&Mistake>) -> anyhow::Error {
    if let Error::Unreadable { line, .. } = cause
        && let Some(message) = mistake.and_then(explain::mistake)
    {
        return anyhow!("{name}, line {line}: {message}");
    }
    anyhow!("{name}, {cause}")
}
