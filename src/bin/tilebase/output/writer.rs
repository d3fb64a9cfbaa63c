//! Defines [`Output`], to which a command writes its results. An `Output` encodes the rows in one
//! format and buffers them. Before the first row, it writes the header that the format needs.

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

/// The number of lines that one thread encodes at a time in the text format. Such a line holds only
/// a number. Encoding fewer lines would take less time than waking the thread.
const LINES_PER_TASK: usize = 1 << 14;

/// An open output for results. Call [`finish`](Self::finish) at the end, or no file is written.
pub struct Output {
    file: OutputFile,
    /// The rows that have not been written yet.
    encoder: Encoder,
    matrix_size: MatrixSize,
    /// Whether the header has been written. After that, the columns cannot change.
    has_started: bool,
}

impl Output {
    /// Opens `path` for rows with this `header`. If `path` is `None`, the rows go to standard
    /// output. If no `format` is given, the file's extension chooses the format.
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

    /// Opens a second file of rows, such as the file of `--trace`. If its extension is `.csv`,
    /// `.json` or `.jsonl`, that is its format. Otherwise it has the format `fallback`.
    pub fn open_extra(
        files: &OpenFiles,
        path: &Path,
        fallback: Format,
        header: Header,
    ) -> Result<Self> {
        let is_named = matches!(extension(path).as_str(), "csv" | "json" | "jsonl");
        Self::open(files, Some(path), (!is_named).then_some(fallback), header)
    }

    pub fn format(&self) -> Format {
        self.encoder.format()
    }

    /// Returns whether the rows go to a file, and not to standard output.
    pub fn is_file(&self) -> bool {
        self.file.is_file()
    }

    pub fn is_text(&self) -> bool {
        self.encoder.format() == Format::Text
    }

    /// Returns whether the output is a `.npy` file, which holds a NumPy matrix.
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

    /// Lets the command continue when nobody reads this output any more.
    pub fn ignore_closed_pipe(&mut self) {
        self.file.ignore_closed_pipe();
    }

    /// Replaces the header, so that rows of another type can be written. This does nothing if the
    /// header has already been written.
    pub fn set_header(&mut self, header: Header) {
        if !self.has_started {
            self.encoder.header = header;
        }
    }

    /// Shows the optional column `name`. This does nothing if there is no such column, or if the
    /// header has already been written.
    pub fn show_column(&mut self, name: &str) {
        if !self.has_started {
            self.encoder.header.show(name);
        }
    }

    /// Sets the number of boards that will be written, and the number of cells of one board. The
    /// header of a `.npy` file needs both numbers. Call this before the first row.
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

    /// Adds `count` rows, in order. `encode_row` is called once for each row number from 0 to
    /// `count - 1`. If there are many rows, all threads share the work.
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

    /// Returns an empty encoder. Another thread can fill it, and then it can be passed to
    /// [`append`](Self::append).
    pub fn new_encoder(&self) -> Encoder {
        self.encoder.fork(Vec::new())
    }

    /// Writes the rows of `encoder` after all earlier rows. Returns the encoder's buffer, so that
    /// the caller can reuse its memory.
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

    /// Writes the remaining rows. If the output is a file, that file now replaces any old file of
    /// the same name.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        if !self.has_started {
            self.start()?;
        }
        self.write(self.encoder.suffix())?;
        self.file.finish()
    }

    /// Finishes the output, and adds a `summary` for a person to read. In the text format, the
    /// summary is the last paragraph. The other formats are for programs, so there the summary goes
    /// to standard error.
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

    /// Writes encoded rows. If these are the first rows, this writes the header before them.
    fn write_rows(&mut self, mut rows: &[u8]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        if !self.has_started {
            self.start()?;
            // Every row of a JSON array is encoded with a comma before it. The first row must not
            // have that comma.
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
