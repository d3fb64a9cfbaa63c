//! Streams records from any source of bytes.

use std::{
    fmt,
    io::{ErrorKind, Read},
};

use super::{
    assemble::{Assembler, Count, Item, More},
    columns::{Columns, Fields, unclosed_quote},
    decode::Lines,
    draft::{Draft, Mistake},
    json::Objects,
    record::{ReadOptions, Record},
};
use crate::{Board, Error, Puzzle, Result, Shape, error::invalid};

const READ_BYTES: usize = 1 << 17;

/// The lines above a table's header that are taken for its title.
const MAX_TITLE_LINES: usize = 50;

/// Reads boards in every form that `docs/input.md` lists, in bounded memory. Each board gives one
/// record, in order; a bad one does not spoil the next.
///
/// ```
/// use tilebase::{ReadOptions, Reader};
///
/// let text = "# two boards\n283104765\n\n4 1 2\n5 0 3\n";
/// let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
/// let mut shapes = Vec::new();
/// while let Some(records) = reader.batch()? {
///     for record in records {
///         shapes.push(record.puzzle?.shape().to_string());
///     }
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
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R, options: ReadOptions) -> Self {
        let parser = Parser {
            form: Form::Plain,
            assembler: Assembler::new(options.expected()),
            opening: String::new(),
            records: Records {
                goal_3x3: options.goal_for(Shape::default(), None).ok().filter(|_| !options.pairs),
                options,
                ready: Vec::new(),
                title: Some(Vec::new()),
                start: None,
                cases: 0,
            },
        };
        Self { source, buffer: vec![0; READ_BYTES], lines: Lines::default(), parser, end: None }
    }

    /// The next records, or `None` at the end. It waits for the source only while it has none, so
    /// a program on the other end of a pipe gets each answer in turn. An error ends the input.
    pub fn batch(&mut self) -> Result<Option<Vec<Record>>> {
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
        if let (Form::Plain, Some(goal), None) =
            (&self.form, &self.records.goal_3x3, &self.records.title)
            && let Some(start) = self.assembler.packed_3x3(text)
        {
            self.records.cases += 1;
            self.records.ready.push(Record::new(line, Puzzle::new(start, goal.clone())));
            return Ok(());
        }
        self.push_any(line, text)
    }

    fn push_any(&mut self, line: u64, text: &str) -> Result<()> {
        // A Markdown fence, or the hint that Excel takes for its delimiter.
        if text.starts_with("```") || text.starts_with("sep=") {
            return Ok(());
        }
        let is_mid_row = match &self.form {
            Form::Plain => false,
            Form::Table(table) => table.open_since().is_some(),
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
                self.assembler.push(line, text);
                self.settle(More::Coming);
            }
            Form::Table(table) => {
                table.push(line, text)?.into_iter().for_each(|row| self.records.add_row(row))
            }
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
            self.records.add_item(item);
        }
        // A bad board is not held back as a possible title from a program that waits for it.
        if more == More::Paused && self.records.cases > 0 {
            self.records.release_title();
        }
    }

    fn finish(&mut self, last_line: u64) -> Result<()> {
        let records = &mut self.records;
        if let Some((line, _)) = records.start.take() {
            records.add(Record::new(
                line,
                Err(invalid!(
                    "this start has no goal after it; with --pairs, give each start its goal"
                )),
            ));
        }
        records.release_title();
        match &mut self.form {
            Form::Table(table) => {
                table.open_since().map_or(Ok(()), |line| Err(unclosed_quote(line)))?
            }
            Form::Json(objects) => {
                objects.finish(last_line).into_iter().for_each(|cut| records.add_row(Err(cut)))
            }
            Form::Plain => {}
        }
        match self.assembler.count {
            Some(Count { may_be_side: true, .. }) if records.cases == 1 => Ok(()),
            Some(Count { line, cases, .. }) if cases != records.cases => {
                Err(Error::CaseCount { line, promised: cases, found: records.cases })
            }
            _ => Ok(()),
        }
    }
}

/// Turns items and rows into records, and pairs them if asked to.
struct Records {
    options: ReadOptions,
    /// The goal of a lone 3x3, where the options allow one.
    goal_3x3: Option<Board>,
    ready: Vec<Record>,
    /// Until the first sound board: the bad records, which may yet prove to be a table's title.
    title: Option<Vec<Record>>,
    /// A start that waits for its goal.
    start: Option<(u64, Result<Draft, Mistake>)>,
    cases: u64,
}

impl Records {
    fn add_item(&mut self, item: Item) {
        let (line, board) = match item {
            Item::Prose(mistake) => return self.add(bad(mistake)),
            Item::Bad(mistake) => (mistake.0, Err(mistake)),
            Item::Board(line, draft) => (line, Ok(draft)),
        };
        let (line, start, goal) = match self.start.take() {
            Some((line, start)) => (line, start, Some(board)),
            None if self.options.pairs => return self.start = Some((line, board)),
            None => (line, board, None),
        };
        self.cases += 1;
        self.add(match (start, goal.transpose()) {
            (Ok(start), Ok(goal)) => {
                Record::new(line, self.options.puzzle(start, goal.map(Draft::into_goal).as_ref()))
            }
            (Err(mistake), _) => bad(mistake),
            (_, Err((line, message))) => bad((line, format!("the goal: {message}"))),
        });
    }

    fn add_row(&mut self, row: Result<Fields, Mistake>) {
        match row {
            Ok(row) if self.options.pairs && row.get("goal").is_none() => {
                let draft = Draft::parse(row.board().unwrap_or(""), self.options.expected());
                self.add_item(draft.map_or_else(
                    |cause| Item::Bad((row.line, cause.to_string())),
                    |draft| Item::Board(row.line, draft),
                ));
            }
            Ok(row) => self.add(self.options.record(row)),
            Err(mistake) => self.add(bad(mistake)),
        }
    }

    fn add(&mut self, record: Record) {
        match &mut self.title {
            Some(title) if record.puzzle.is_err() && title.len() < MAX_TITLE_LINES => {
                title.push(record)
            }
            _ => {
                self.release_title();
                self.ready.push(record);
            }
        }
    }

    fn release_title(&mut self) {
        self.ready.extend(self.title.take().into_iter().flatten());
    }

    fn drop_title(&mut self) {
        if self.title.take().is_some() {
            self.start = None;
        }
    }
}

fn bad((line, message): Mistake) -> Record {
    Record::new(line, Err(Error::Invalid(message)))
}
