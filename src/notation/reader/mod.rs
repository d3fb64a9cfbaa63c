//! Defines the public [`Reader`], which reads boards from any source of bytes.
//!
//! A *record* is one board with its goal, or the mistake that was found in the board. A *batch* is
//! several consecutive records. A batch may be stored as a *matrix*, which is just the tiles of all
//! its boards in one array.
//!
//! This file fetches the bytes and returns the records to the caller. The module `parser` turns the
//! bytes into records. The module `parallel` lets the parser use several threads on a long text.

mod parallel;
mod parser;

use std::{
    fmt,
    io::{ErrorKind, Read},
    mem::replace,
    vec,
};

use parser::Parser;

use super::{
    records::{Batch, Notice, ReadOptions, Record},
    text::{lines::Stop, mistake::Mistake},
};
use crate::{Error, Goal, Result, error::invalid};

/// The number of bytes to request from the source in one read.
const READ_BYTES: usize = 128 << 10;

/// The number of bytes to request if the caller received the last batch as a matrix. Boards in a
/// matrix need far less memory and time than records do, so more boards can be read at a time.
const MATRIX_READ_BYTES: usize = 512 << 10;

/// Reads boards from a file, a pipe or any other source of bytes.
///
/// The reader detects the format: a list of boards or grids, a table such as CSV, JSON, or a NumPy
/// `.npy` array. `docs/input.md` describes them all. It streams its input in bounded memory.
///
/// As an iterator, it gives one [`Record`] for each board, in order. There are two levels of error:
///
/// - A bad board gives a record whose [`puzzle`](Record::puzzle) is an error. Reading continues.
/// - If the iterator gives an error instead of a record, no more records follow. That error is an
///   [`Error::Unreadable`] or an [`Error::CaseCount`].
///
/// ```
/// use tilebase::{ReadOptions, Reader};
///
/// let text = "# two boards\n283104765\n\n4 1 2\n5 0 3\n";
/// let mut shapes = Vec::new();
/// for record in Reader::new(text.as_bytes(), ReadOptions::default()) {
///     shapes.push(record?.puzzle?.shape().to_string());
/// }
/// assert_eq!(shapes, ["3x3", "2x3"]);
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct Reader<R> {
    source: R,
    parser: Parser,
    /// How the input ended, or `None` if it has not ended. An error is kept here until the caller
    /// has received all earlier records.
    end: Option<Result<()>>,
    /// The cause of the error in `end`.
    mistake: Option<Mistake>,
    /// The number of notices that the caller has already been given.
    notices_given: usize,
    /// Whether the caller received the last batch as a matrix.
    gave_matrix: bool,
    /// The records of the current batch that the iterator has not returned yet.
    current_batch: vec::IntoIter<Record>,
}

impl<R: Read> Reader<R> {
    /// Makes a reader of `source`. The reader has its own buffer, so a `BufReader` is not needed.
    pub fn new(source: R, options: ReadOptions) -> Self {
        Self {
            source,
            parser: Parser::new(options),
            end: None,
            mistake: None,
            notices_given: 0,
            gave_matrix: false,
            current_batch: Vec::new().into_iter(),
        }
    }

    /// Returns the next one or more records, or `None` at the end of the input.
    ///
    /// It waits for the source only if no record is ready. So a program can write one board to a
    /// pipe, and get the answer before it writes the next board.
    ///
    /// Fails if the rest of the input cannot be read. Also fails if the input states how many
    /// puzzles it holds, and that number is wrong. All earlier records are returned first, and
    /// nothing follows the error.
    pub fn batch(&mut self) -> Result<Option<Vec<Record>>> {
        let records = self.next_batch()?.map(Batch::into_records);
        self.gave_matrix = false;
        Ok(records)
    }

    /// Returns the next records as a [`Batch`], or `None` at the end of the input.
    ///
    /// It waits and fails as [`batch`](Self::batch) does. It is faster for millions of boards,
    /// because [`Batch::matrix`] can give their tiles without making a record for each.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        if self.current_batch.len() > 0 {
            return Ok(Some(Batch::from_records(self.current_batch.by_ref().collect())));
        }
        loop {
            if let Some(batch) = self.parser.records.next_batch() {
                self.gave_matrix = batch.matrix().is_some();
                return Ok(Some(batch));
            }
            if let Some(end) = &mut self.end {
                // An error is returned only once. Later calls find an ordinary end.
                replace(end, Ok(()))?;
                return Ok(None);
            }
            match self.read_more() {
                Stop::NeedMoreInput => {}
                Stop::End => self.end = Some(self.parser.finish()),
                Stop::Failed { line, mistake } => {
                    let cause = mistake.to_error().to_string();
                    self.end = Some(Err(Error::Unreadable { line, cause }));
                    self.mistake = Some(mistake);
                }
            }
        }
    }

    /// Returns the warnings that are new since the last call, each with its line number.
    ///
    /// Each kind of [`Notice`] is given only once for the whole input. The exception is
    /// [`Notice::UnusedBoards`], which is given once for each unused column.
    pub fn notices(&mut self) -> &[(u64, Notice)] {
        let notices = &self.parser.records.notices;
        let first_new = self.notices_given;
        self.notices_given = notices.len();
        &notices[first_new..]
    }

    /// Returns the cause of the [`Error::Unreadable`] that ended the input, as an enum for use in a
    /// `match`. Returns `None` if there has been no such error.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_ref()
    }

    /// Returns whether a later record may have a [field](Record::field) that no earlier record had.
    /// This is true if the input is JSON objects, because each object has its own keys.
    pub fn has_open_fields(&self) -> bool {
        self.parser.is_reading_json_objects()
    }

    /// Reads from the source once, and parses as much as it can. Returns why the parser stopped.
    fn read_more(&mut self) -> Stop {
        let wanted = if self.gave_matrix { MATRIX_READ_BYTES } else { READ_BYTES };
        let bytes = &mut self.parser.bytes;
        let old_length = bytes.len();
        bytes.resize(old_length + wanted, 0);
        let result = self.source.read(&mut bytes[old_length..]);
        bytes.truncate(old_length + result.as_ref().unwrap_or(&0));
        match result {
            Ok(count) => self.parser.parse(count == 0),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => Stop::NeedMoreInput,
            Err(cause) => Stop::malformed(self.parser.lines_done + 1, cause),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.current_batch.len() == 0 {
            match self.batch() {
                Ok(Some(records)) => self.current_batch = records.into_iter(),
                Ok(None) => return None,
                Err(cause) => return Some(Err(cause)),
            }
        }
        self.current_batch.next().map(Ok)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("lines", &self.parser.lines_done).finish_non_exhaustive()
    }
}

impl Goal {
    /// Reads a goal from a file that holds exactly one board, in any format that [`Reader`]
    /// accepts.
    ///
    /// Fails if the source cannot be read, if the board is invalid, or if the source does not hold
    /// exactly one board.
    pub fn read(source: impl Read) -> Result<Self> {
        // With the option `pairs`, the reader keeps the first board unchanged while it waits for a
        // second board. This function takes that waiting board, which has not been given a shape
        // yet.
        let options = ReadOptions { pairs: true, ..ReadOptions::default() };
        let mut reader = Reader::new(source, options);
        loop {
            match reader.read_more() {
                Stop::NeedMoreInput => {}
                Stop::End => break,
                Stop::Failed { mistake, .. } => return Err(mistake.to_error()),
            }
        }
        match reader.parser.records.into_only_pending_board() {
            Some(board) => board.map_err(|mistake| mistake.to_error()),
            None => Err(invalid!("the file must hold just one board; give the goal alone")),
        }
    }
}
