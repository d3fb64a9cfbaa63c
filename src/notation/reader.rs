//! Streams records from any source of bytes.

use std::{
    fmt,
    io::{ErrorKind, Read},
};

use super::{
    assemble::{Assembler, More},
    columns::Columns,
    decode::Lines,
    json::Objects,
    record::{ReadOptions, Record},
    records::Records,
};
use crate::{Error, Result};

const READ_BYTES: usize = 1 << 17;

/// Reads boards in every form that `docs/input.md` lists, in bounded memory. Each board gives one
/// record, in order; a bad one does not spoil the next.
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
    buffer: Vec<u8>,
    lines: Lines,
    parser: Parser,
    /// How the input ended. A failure waits until the records before it are out.
    end: Option<Result<()>>,
    /// The rest of a batch that is being taken one by one.
    taken: std::vec::IntoIter<Record>,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R, options: ReadOptions) -> Self {
        let parser = Parser {
            form: Form::Plain,
            assembler: Assembler::new(options.expected(), options.likely_size),
            opening: String::new(),
            records: Records::new(options),
        };
        let (lines, taken) = Default::default();
        Self { source, buffer: vec![0; READ_BYTES], lines, parser, end: None, taken }
    }

    /// The next records, or `None` at the end. It waits for the source only while it has none, so
    /// a program on the other end of a pipe gets each answer in turn. An error ends the input.
    pub fn batch(&mut self) -> Result<Option<Vec<Record>>> {
        if self.taken.len() > 0 {
            return Ok(Some(self.taken.by_ref().collect()));
        }
        while self.parser.records.ready.is_empty() {
            if let Some(end) = &mut self.end {
                return std::mem::replace(end, Ok(())).map(|()| None);
            }
            self.end = match self.read() {
                Ok(More::Ended) => Some(self.parser.finish(self.lines.count)),
                Ok(_) => None,
                Err(cause) => Some(Err(cause)),
            };
        }
        let room = Vec::with_capacity(self.parser.records.ready.len() + 1);
        Ok(Some(std::mem::replace(&mut self.parser.records.ready, room)))
    }

    fn read(&mut self) -> Result<More> {
        let count = match self.source.read(&mut self.buffer) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(More::Coming),
            read => read.map_err(|cause| Error::Unreadable {
                line: self.lines.count + 1,
                cause: cause.to_string(),
            })?,
        };
        self.lines.feed(&self.buffer[..count], &mut |line, text| self.parser.push(line, text))?;
        let more = match count {
            0 => More::Ended,
            READ_BYTES => More::Coming,
            _ if self.lines.is_mid_line() => More::Coming,
            _ => More::Paused,
        };
        self.parser.settle(more);
        Ok(more)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.taken.len() == 0 {
            match self.batch() {
                Ok(records) => self.taken = records?.into_iter(),
                Err(cause) => return Some(Err(cause)),
            }
        }
        self.taken.next().map(Ok)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("lines", &self.lines.count).finish_non_exhaustive()
    }
}

enum Form {
    Plain,
    Table(Columns),
    Json(Objects),
}

/// Sends each line to the stage for the input's form.
struct Parser {
    form: Form,
    assembler: Assembler,
    /// The lines of bare brackets so far, which may turn out to open some JSON.
    opening: String,
    records: Records,
}

impl Parser {
    #[inline]
    fn push(&mut self, line: u64, text: &str) -> Result<()> {
        let start = self.assembler.packed_3x3(text).filter(|_| matches!(self.form, Form::Plain));
        if start.is_some_and(|start| self.records.add_3x3(line, start)) {
            Ok(())
        } else {
            self.push_any(line, text)
        }
    }

    fn push_any(&mut self, line: u64, text: &str) -> Result<()> {
        // A Markdown fence, or the hint that Excel takes for its delimiter.
        if text.starts_with("```") || text.starts_with("sep=") {
            return Ok(());
        }
        let is_mid_row = match &self.form {
            Form::Plain => false,
            Form::Table(table) => table.is_mid_row(),
            Form::Json(_) => true,
        };
        if !is_mid_row {
            // Between pairs of grids, a bare "Start" or "Goal" is a label.
            let label = text.trim().trim_end_matches(':');
            if self.records.options.pairs
                && ["start", "goal", "board", "state"]
                    .iter()
                    .any(|name| label.eq_ignore_ascii_case(name))
            {
                return Ok(());
            }
            if let Some(table) = Columns::from_header(line, text)? {
                self.change_to(Form::Table(table));
                return Ok(());
            }
            if matches!(self.form, Form::Plain) && Objects::begin_at(text) {
                let mut objects = Objects::default();
                objects.push(line, &self.opening, &mut drop)?;
                self.change_to(Form::Json(objects));
            }
        }
        match &mut self.form {
            Form::Plain => {
                if self.opening.len() < 2 && matches!(text.trim(), "[" | "{" | "[{") {
                    self.opening.push_str(text.trim());
                }
                self.assembler.push(line, text)?;
                self.settle(More::Coming);
            }
            Form::Table(table) => table.push(line, text, &mut |row| self.records.add_row(Ok(row))),
            Form::Json(objects) => {
                objects.push(line, text, &mut |row| self.records.add_row(row))?
            }
        }
        Ok(())
    }

    /// Changes the form. What came before, unless it held a board, was a title.
    fn change_to(&mut self, form: Form) {
        self.settle(More::Ended);
        self.assembler.count = None;
        self.records.drop_title();
        self.form = form;
    }

    fn settle(&mut self, more: More) {
        while let Some(item) = self.assembler.next(more) {
            self.records.add_item(item, None);
        }
        // A bad board is not held back as a possible title from a program that waits for it.
        if more == More::Paused && self.records.cases > 0 {
            self.records.release_title();
        }
    }

    fn finish(&mut self, last_line: u64) -> Result<()> {
        let records = &mut self.records;
        match &mut self.form {
            Form::Table(table) => {
                while table.is_mid_row() {
                    table.give_up(&mut |row| records.add_row(Ok(row)));
                }
            }
            Form::Json(objects) => {
                objects.finish(last_line).into_iter().for_each(|cut| records.add_row(Err(cut)))
            }
            Form::Plain => {}
        }
        records.finish();
        match self.assembler.count {
            Some((line, promised)) if promised != records.cases => {
                Err(Error::CaseCount { line, promised, found: records.cases })
            }
            _ => Ok(()),
        }
    }
}
