//! Streams records from any source of bytes.

use std::{
    fmt,
    io::{ErrorKind, Read},
    mem::take,
};

use super::{
    Batch, Mistake, Notice, ReadOptions, Record,
    batch::Held,
    decode::Decoder,
    form::{self, Form},
    lines::{Lines, MAX_LINE, Stall},
    matrix::{self, Matrix},
    mistake::malformed,
    parts::Scout,
    records::Records,
};
use crate::{Error, Goal, Result};

/// The bytes to ask for; and after a matrix, whose boards take far less room and time.
const READ_BYTES: [usize; 2] = [1 << 17, 1 << 19];
/// How `.xlsx` and `.ods` begin, and `.xls`.
const SPREADSHEETS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// Reads boards in every form that `docs/input.md` lists, in bounded memory. Each board gives one
/// record, in order; a bad one does not spoil the next. An error in place of a record ends the input.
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
    /// How the input ended. A failure waits until the records before it are out.
    end: Option<Result<()>>,
    mistake: Option<Mistake>,
    notices_given: usize,
    gave_matrix: bool,
    /// The rest of a batch that is being taken one by one.
    taken: std::vec::IntoIter<Record>,
}

/// The input on its way from bytes to records.
#[derive(Default)]
struct Parser {
    bytes: Vec<u8>,
    matrix: Option<Matrix>,
    is_text: bool,
    decoder: Decoder,
    /// The zero bytes since any other.
    zeros: usize,
    text: String,
    /// The lines before `text`, and whether the last ended in CR.
    before: (u64, bool),
    form: Option<Form>,
    records: Records,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`, which needs no buffer of its own.
    pub fn new(source: R, options: ReadOptions) -> Self {
        let decoder = Decoder::new(options.encoding);
        let parser = Parser { decoder, records: Records::new(options), ..Parser::default() };
        Self {
            source,
            parser,
            end: None,
            mistake: None,
            notices_given: 0,
            gave_matrix: false,
            taken: Vec::new().into_iter(),
        }
    }

    /// The next records, or `None` at the end. It waits for the source only while it has none, so
    /// a program on the other end of a pipe gets each answer in turn. An error ends the input.
    pub fn batch(&mut self) -> Result<Option<Vec<Record>>> {
        let records = self.next_batch()?.map(Batch::into_records);
        self.gave_matrix = false;
        Ok(records)
    }

    /// The same, for a caller that can use boards by the million without a record for each.
    pub fn next_batch(&mut self) -> Result<Option<Batch>> {
        if self.taken.len() > 0 {
            return Ok(Some(Batch(Held::Records(self.taken.by_ref().collect()))));
        }
        loop {
            if let Some(batch) = self.parser.records.next_batch() {
                self.gave_matrix = batch.matrix().is_some();
                return Ok(Some(batch));
            }
            if let Some(end) = &mut self.end {
                return std::mem::replace(end, Ok(())).map(|()| None);
            }
            match self.read() {
                Stall::Wait => {}
                Stall::End => self.end = Some(self.parser.finish()),
                Stall::Fail(line, mistake) => {
                    let cause = self.mistake.insert(mistake).to_error().to_string();
                    self.end = Some(Err(Error::Unreadable { line, cause }));
                }
            }
        }
    }

    /// What it has skipped or assumed since the last call, each with its line, and each kind once.
    pub fn notices(&mut self) -> &[(u64, Notice)] {
        let all = &self.parser.records.notices;
        &all[std::mem::replace(&mut self.notices_given, all.len())..]
    }

    /// The cause of an [`Error::Unreadable`], in a form that can be matched.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_ref()
    }

    /// Whether a later record may have a [field](Record::field) that those so far lack.
    pub fn has_open_fields(&self) -> bool {
        matches!(&self.parser.form, Some(Form::Json(json)) if json.has_objects)
    }

    fn read(&mut self) -> Stall {
        let (bytes, line) = (&mut self.parser.bytes, self.parser.before.0 + 1);
        let held = bytes.len();
        bytes.resize(held + READ_BYTES[usize::from(self.gave_matrix)], 0);
        let read = self.source.read(&mut bytes[held..]);
        bytes.truncate(held + read.as_ref().unwrap_or(&0));
        match read {
            Ok(count) => self.parser.parse(count == 0),
            Err(cause) if cause.kind() == ErrorKind::Interrupted => Stall::Wait,
            Err(cause) => Stall::Fail(line, malformed(cause)),
        }
    }
}

impl Goal {
    /// Reads a file that holds just one board, in any form.
    pub fn read(source: impl Read) -> Result<Self> {
        // The first half of a pair is held as it was written, with no shape forced on it.
        let mut reader = Reader::new(source, ReadOptions { pairs: true, ..ReadOptions::default() });
        let end = std::iter::repeat_with(|| reader.read()).find(|it| !matches!(it, Stall::Wait));
        let records = reader.parser.records;
        match (end, records.held, records.ready.len()) {
            (Some(Stall::Fail(_, mistake)), ..) => Err(mistake.to_error()),
            (_, Some(entry), 0) => entry.draft.map_err(|mistake| mistake.to_error()),
            _ => Err(Error::Invalid("it does not hold just one board; give the goal alone".into())),
        }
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
        f.debug_struct("Reader").field("lines", &self.parser.before.0).finish_non_exhaustive()
    }
}

impl Parser {
    /// Makes records of all that has come, and says why it stopped.
    fn parse(&mut self, is_all: bool) -> Stall {
        let begins =
            |magic: &[u8]| !self.is_text && self.bytes.iter().zip(magic).all(|(a, b)| a == b);
        let is_cut = self.bytes.len() < matrix::MAGIC.len();
        if self.matrix.is_some() || begins(matrix::MAGIC) && !(is_cut && is_all) {
            return self.parse_matrix(is_all);
        } else if SPREADSHEETS.into_iter().any(begins) && !(is_cut && is_all) {
            let cause = "this is a spreadsheet file, or a zip archive; open it, and save as CSV";
            return if is_cut { Stall::Wait } else { Stall::Fail(1, malformed(cause)) };
        }
        let (held, line) = (self.text.len(), self.before.0 + 1);
        self.decoder.decode(&mut self.bytes, is_all, &mut self.text);
        (self.is_text, self.records.is_lossy) = (true, self.decoder.is_lossy);
        if self.text[held..].contains('\0') {
            let new = self.text.split_off(held);
            self.text.extend(new.split('\0'));
            self.zeros = if self.text.len() == held { self.zeros + new.len() } else { 0 };
            self.records.notice(1, Notice::ZeroBytes);
        }
        self.decoder
            .guess
            .into_iter()
            .for_each(|guess| self.records.notice(1, Notice::Encoding(guess)));
        let mut lines = Lines { rest: &self.text, number: line, is_all, after_cr: self.before.1 };
        let mut is_shared = false;
        let stall = loop {
            let mut ahead = lines;
            let step = match &mut self.form {
                None => form::settle(&mut ahead, &mut self.records).map(|form| self.form = form),
                Some(form) => form.read(&mut ahead, &mut self.records),
            };
            // A run of packed boards is one step, and needs no threads.
            let is_due = step.is_ok() && !is_shared && Scout::is_worthwhile(ahead, &self.records);
            if let Some(form) = self.form.take_if(|_| is_due) {
                let mut part = Scout { form, records: take(&mut self.records), lines: ahead };
                part.read_on_all_threads();
                (self.form, self.records, ahead) = (Some(part.form), part.records, part.lines);
                is_shared = true;
            }
            match step {
                Ok(()) => lines = ahead,
                Err(Stall::Wait) if lines.rest.len().max(self.zeros) > 4 * MAX_LINE => {
                    break lines
                        .fail("no board ends within 4 MiB of here; save the boards as plain text");
                }
                Err(stall) => break stall,
            }
        };
        self.before = (lines.number - 1, lines.after_cr);
        self.text.drain(..self.text.len() - lines.rest.len());
        stall
    }

    fn parse_matrix(&mut self, is_all: bool) -> Stall {
        let mut read = || {
            let matrix = self.matrix.take().map_or_else(|| Matrix::open(&mut self.bytes), Ok)?;
            self.matrix.insert(matrix).read(&mut self.bytes, &mut self.records)
        };
        match (read(), self.matrix.as_ref().map_or(Some(1), Matrix::next_row)) {
            (Err(fail @ Stall::Fail(..)), _) => fail,
            _ if !is_all => Stall::Wait,
            (_, Some(row)) => {
                Stall::Fail(row, malformed("the array is cut short; copy or save it again"))
            }
            (_, None) => Stall::End,
        }
    }

    fn finish(&mut self) -> Result<()> {
        self.records.finish(matches!(self.form, Some(Form::List(_))));
        match (self.records.count, self.records.cases) {
            (Some((line, promised)), found) if promised != found => {
                Err(Error::CaseCount { line, promised, found })
            }
            _ => Ok(()),
        }
    }
}
