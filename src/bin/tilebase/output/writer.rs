//! A stream of results in one format. It buffers the encoded rows, and writes the format's header
//! before the first of them.

use std::{fmt::Display, path::Path};

use anyhow::Result;
use rayon::prelude::*;

use super::{
    encoder::{Encoder, MatrixSize},
    file::OutputFile,
    format::{Format, extension},
    open_files::OpenFiles,
    row::{Header, Row},
    terminal, text,
    value::Value,
};
use crate::process::threads;

/// The width, in characters, of text that goes to a file.
const FILE_WIDTH: usize = 80;

/// The number of rows that one thread encodes at a time.
const ROWS_PER_TASK: usize = 1 << 10;

/// The number of lines of text that one thread encodes at a time. Such a line is just a number, so
/// a smaller task would take less time than waking a thread for it.
const LINES_PER_TASK: usize = 1 << 14;

/// An open output for results. Call [`finish`](Self::finish) at the end, or no file is written.
pub struct Output {
    file: OutputFile,
    /// The rows that have not been written yet.
    encoder: Encoder,
    matrix_size: MatrixSize,
    /// Whether the header has been written, so that the columns can no longer change.
    has_started: bool,
}

impl Output {
    /// Opens `path`, or else standard output, for rows with this `header`. If no `format` is given,
    /// the file's extension chooses it.
    pub fn open(
        files: &OpenFiles,
        path: Option<&Path>,
        format: Option<Format>,
        header: Header,
    ) -> Result<Self> {
        let format = Format::choose(format, path);
        Ok(Self {
            file: OutputFile::open(files, path, false)?,
            encoder: Encoder::new(format, header),
            matrix_size: MatrixSize::default(),
            has_started: false,
        })
    }

    /// Opens a file of rows beside the main results, as for `--trace`. It is CSV, unless its
    /// extension says JSON.
    pub fn open_extra(files: &OpenFiles, path: &Path, header: Header) -> Result<Self> {
        let format = if extension(path).starts_with("json") { None } else { Some(Format::Csv) };
        Self::open(files, Some(path), format, header)
    }

    pub fn is_text(&self) -> bool {
        self.encoder.format() == Format::Text
    }

    /// Returns whether the output is a `.npy` matrix.
    pub fn is_matrix(&self) -> bool {
        self.encoder.format() == Format::Npy
    }

    pub fn is_json_on_stdout(&self) -> bool {
        matches!(self.encoder.format(), Format::Json | Format::Jsonl) && !self.file.is_file()
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Returns the number of characters that a line of text may have.
    pub fn width(&self) -> usize {
        if self.file.is_file() { FILE_WIDTH } else { terminal::width() }
    }

    /// Lets the command go on when nobody reads this output any more.
    pub fn ignore_closed_pipe(&mut self) {
        self.file.ignore_closed_pipe();
    }

    /// Changes the type of the rows. Call it before the first row.
    pub fn set_header(&mut self, header: Header) {
        self.encoder.header = header;
    }

    /// Shows the optional column `name`, if the rows have one and none has been written without it.
    pub fn show_column(&mut self, name: &str) {
        if !self.has_started {
            self.encoder.header.show(name);
        }
    }

    /// Gives the number of boards to come and the cells of each, which the header of a `.npy`
    /// matrix must state. Call it before the first row.
    pub fn set_matrix_size(&mut self, boards: u64, cells: usize) {
        self.matrix_size = MatrixSize { boards, cells };
    }

    /// Adds a row, which must be of the type that the header was made for.
    pub fn row(&mut self, row: &impl Row) -> Result<()> {
        self.encoder.row(row)?;
        self.flush_if_full()
    }

    /// Adds `text` and a line end. This is for the text format only.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        self.value_line(Value::Display(&text))
    }

    /// Adds a line that holds just `value`. For a board, this is faster than [`line`](Self::line).
    pub fn value_line(&mut self, value: Value<'_>) -> Result<()> {
        self.encoder.line(value);
        self.flush_if_full()
    }

    /// Adds `count` rows in order, by calling `encode_row` with each number below `count`. If there
    /// are many, all threads share the work.
    pub fn parallel_rows(
        &mut self,
        count: usize,
        encode_row: impl Fn(&mut Encoder, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        let per_task = if self.is_text() { LINES_PER_TASK } else { ROWS_PER_TASK };
        let encode_task = |task: usize| {
            let mut encoder = self.new_encoder();
            for row in task * per_task..count.min((task + 1) * per_task) {
                encode_row(&mut encoder, row)?;
            }
            anyhow::Ok(encoder)
        };
        let encoders: Vec<_> = if count > per_task {
            threads::start(None)?;
            (0..count.div_ceil(per_task)).into_par_iter().map(encode_task).collect()
        } else {
            vec![encode_task(0)]
        };
        for encoder in encoders {
            self.append(encoder?)?;
        }
        Ok(())
    }

    /// Returns an empty encoder, which another thread can fill for [`append`](Self::append).
    pub fn new_encoder(&self) -> Encoder {
        self.encoder.fork(Vec::new())
    }

    /// Writes the rows of `encoder` after all earlier rows. Returns its buffer, to be used again.
    pub fn append(&mut self, mut encoder: Encoder) -> Result<Vec<u8>> {
        self.flush()?;
        let bytes = encoder.take()?;
        self.write_rows(&bytes)?;
        Ok(bytes)
    }

    /// Writes out the rows that are buffered.
    pub fn flush(&mut self) -> Result<()> {
        let bytes = self.encoder.take()?;
        self.write_rows(&bytes)
    }

    fn flush_if_full(&mut self) -> Result<()> {
        if self.encoder.is_full() { self.flush() } else { Ok(()) }
    }

    /// Writes whatever is left, and puts the file in place.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if !self.has_started {
            self.start()?;
        }
        self.write(self.encoder.suffix())?;
        self.file.finish()
    }

    /// Finishes with a `summary` for a person. In the text format it is the last paragraph. In the
    /// other formats, which a program reads, it goes to standard error.
    pub fn finish_with_summary(mut self, summary: &str) -> Result<()> {
        if self.is_text() {
            self.line(format_args!("\n{summary}"))?;
            return self.finish();
        }
        self.finish()?;
        for line in summary.lines().filter(|line| !line.is_empty()) {
            note!("{line}");
        }
        Ok(())
    }

    /// Writes encoded rows, after the header if they are the first.
    fn write_rows(&mut self, mut rows: &[u8]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        if !self.has_started {
            self.start()?;
            // Every row of a JSON array is encoded with a comma before it.
            if self.encoder.format() == Format::Json {
                rows = &rows[1..];
            }
        }
        self.write(rows)
    }

    /// Writes the header.
    fn start(&mut self) -> Result<()> {
        self.has_started = true;
        self.write(&self.encoder.prefix(self.matrix_size))
    }

    /// Writes `bytes`. Text for a terminal is wrapped to its width.
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.is_text() && self.is_terminal() {
            let wrapped = text::fit(&String::from_utf8_lossy(bytes), terminal::width());
            return self.file.write(wrapped.as_bytes());
        }
        self.file.write(bytes)
    }
}
