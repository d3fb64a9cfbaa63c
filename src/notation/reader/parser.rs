//! Turns the bytes that have arrived so far into records. A *record* is one board with its goal, or
//! the mistake that was found in the board. The bytes of an unfinished record are kept for the next
//! call.
//!
//! The first bytes show whether the input is a NumPy array. Any other input is decoded as text. The
//! first lines of the text show its *form*: a list of boards, a CSV-like table, or JSON. The reader
//! for that form then reads one record at a time.

use std::mem::take;

use super::parallel::{ReaderState, should_use_threads};
use crate::{
    Result,
    notation::{
        formats::{Form, NPY_MAGIC, NpyReader, settle_form},
        records::{Collector, Notice, ReadOptions},
        text::{
            decode::Decoder,
            lines::{Lines, MAX_LINE_BYTES, ReadResult, Stop},
        },
    },
};

/// The first bytes of a zip archive, such as an `.xlsx` or `.ods` file, and of an `.xls` file.
const SPREADSHEET_MAGICS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The parser fails if it receives more than this many bytes without finding the end of a record.
const MAX_WAITING_BYTES: usize = 4 * MAX_LINE_BYTES;

/// The state of parsing: the bytes and the text that have not been read yet, and the finished
/// records.
#[derive(Default)]
pub(super) struct Parser {
    /// The bytes that have arrived but have not been decoded or read.
    pub bytes: Vec<u8>,
    /// The reader of a NumPy array. It is `None` until an array's header has been read.
    npy: Option<NpyReader>,
    /// Whether the first bytes have shown the input to be text.
    is_text: bool,
    decoder: Decoder,
    /// The total size of the most recent reads that held only zero bytes.
    zero_bytes: usize,
    /// The text that has been decoded but not read.
    text: String,
    /// The number of lines that come before `text`.
    pub lines_done: u64,
    /// Whether the byte just before `text` was a carriage return (CR).
    after_cr: bool,
    /// The reader for the form of the text. It is `None` until the form is known.
    form: Option<Form>,
    /// The records and notices that have been made.
    pub records: Collector,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        let decoder = Decoder::new(options.encoding);
        Self { decoder, records: Collector::new(options), ..Self::default() }
    }

    /// Makes as many records as the bytes so far allow, and returns why it stopped. `is_complete`
    /// says that no more bytes will arrive.
    pub fn parse(&mut self, is_complete: bool) -> Stop {
        if self.npy.is_some() {
            return self.parse_npy(is_complete);
        }
        let is_too_short_to_tell = self.bytes.len() < NPY_MAGIC.len();
        let is_text = self.is_text || (is_too_short_to_tell && is_complete);
        if !is_text && self.may_begin_with(NPY_MAGIC) {
            return self.parse_npy(is_complete);
        }
        if !is_text && SPREADSHEET_MAGICS.iter().any(|magic| self.may_begin_with(magic)) {
            if is_too_short_to_tell {
                return Stop::NeedMoreInput;
            }
            let message = "this is a spreadsheet file, or a zip archive; open it, and save as CSV";
            return Stop::malformed(1, message);
        }
        self.is_text = true;
        self.decode(is_complete);
        self.parse_text(is_complete)
    }

    /// Handles the end of the input. Fails if the input stated how many puzzles it holds, and that
    /// number was wrong.
    pub fn finish(&mut self) -> Result<()> {
        let is_list = matches!(self.form, Some(Form::List(_)));
        self.records.finish(is_list);
        self.records.check_stated_count()
    }

    /// Returns whether the input has been recognised as JSON objects.
    pub fn is_reading_json_objects(&self) -> bool {
        matches!(&self.form, Some(Form::Json(json)) if json.has_objects)
    }

    /// Returns whether the input could begin with `magic`. Only the bytes that have arrived are
    /// compared.
    fn may_begin_with(&self, magic: &[u8]) -> bool {
        self.bytes.iter().zip(magic).all(|(byte, expected)| byte == expected)
    }

    /// Decodes the new bytes, and appends the result to `text`. Zero bytes are dropped.
    fn decode(&mut self, is_complete: bool) {
        let old_length = self.text.len();
        self.decoder.decode(&mut self.bytes, is_complete, &mut self.text);
        self.records.has_decoding_errors = self.decoder.has_errors;

        if self.text[old_length..].contains('\0') {
            let new_text = self.text.split_off(old_length);
            self.text.extend(new_text.split('\0'));
            // An endless stream of zeros adds no text, so the size limit on the text would never
            // stop it. The zeros are therefore counted separately.
            let was_all_zeros = self.text.len() == old_length;
            self.zero_bytes = if was_all_zeros { self.zero_bytes + new_text.len() } else { 0 };
            self.records.add_notice(1, Notice::ZeroBytes);
        }
        if let Some(guess) = self.decoder.guess {
            self.records.add_notice(1, Notice::Encoding(guess));
        }
    }

    /// Reads records from the text until it has to stop, and discards the text that it has read.
    fn parse_text(&mut self, is_complete: bool) -> Stop {
        let number = self.lines_done + 1;
        let mut lines = Lines { rest: &self.text, number, is_complete, after_cr: self.after_cr };
        let mut has_tried_threads = false;
        let mut stop = loop {
            // `lines` moves only if the step succeeds, so that a failed step can be tried again.
            let mut ahead = lines;
            if let Err(stop) = read_step(&mut self.form, &mut ahead, &mut self.records) {
                break stop;
            }
            lines = ahead;

            // Threads are tried only after a step. One step reads all consecutive boards that are
            // written like `283104765`, so it may leave no work for the threads.
            if !has_tried_threads
                && should_use_threads(lines, &self.records)
                && let Some(form) = self.form.take()
            {
                let mut state = ReaderState { form, records: take(&mut self.records), lines };
                state.read_in_parallel();
                self.form = Some(state.form);
                self.records = state.records;
                lines = state.lines;
                has_tried_threads = true;
            }
        };

        let waiting_bytes = lines.rest.len().max(self.zero_bytes);
        if matches!(stop, Stop::NeedMoreInput) && waiting_bytes > MAX_WAITING_BYTES {
            stop = lines.fail("no board ends within 4 MiB of here; save the boards as plain text");
        }
        self.lines_done = lines.number - 1;
        self.after_cr = lines.after_cr;
        let bytes_read = self.text.len() - lines.rest.len();
        self.text.drain(..bytes_read);
        stop
    }

    /// Reads as much of a NumPy array as has arrived, and returns why it stopped.
    fn parse_npy(&mut self, is_complete: bool) -> Stop {
        if let Err(failure @ Stop::Failed { .. }) = self.read_npy_rows() {
            return failure;
        }
        if !is_complete {
            return Stop::NeedMoreInput;
        }
        let missing_row = match &self.npy {
            Some(npy) => npy.next_row(),
            None => Some(1),
        };
        match missing_row {
            Some(row) => Stop::malformed(row, "the array is cut short; copy or save it again"),
            None => Stop::End,
        }
    }

    /// Reads the array's header, unless it has already been read. Then reads the rows that have
    /// arrived.
    fn read_npy_rows(&mut self) -> ReadResult<()> {
        let npy = match &mut self.npy {
            Some(npy) => npy,
            unopened => unopened.insert(NpyReader::open(&mut self.bytes)?),
        };
        npy.read(&mut self.bytes, &mut self.records)
    }
}

/// Takes one step through the text. While `form` is `None`, a step tries to detect the form. After
/// that, a step reads a record or skips a line.
#[inline]
fn read_step(
    form: &mut Option<Form>,
    lines: &mut Lines,
    records: &mut Collector,
) -> ReadResult<()> {
    match form {
        Some(form) => form.read(lines, records)?,
        None => *form = settle_form(lines, records)?,
    }
    Ok(())
}
