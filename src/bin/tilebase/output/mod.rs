//! A stream of results, in the format that was asked for.

#[macro_use]
pub mod terminal;

pub mod board_style;
pub mod encoder;
mod file;
mod open_files;
pub mod picture_file;
pub mod pictures;
pub mod text;

pub use self::{file::OutputFile, open_files::OpenFiles};

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use rayon::prelude::*;

use crate::{
    context::Context, output::encoder::Format, output::encoder::Rows, output::encoder::Value,
    process::threads,
};

#[derive(Args)]
pub struct OutputArgs {
    /// How to write the results [default: by the file's extension, else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// Opens the output. Do this before the work, so that a bad path is found at once.
    pub fn open(&self, context: &Context, columns: &'static str) -> Result<Output> {
        let output = self.open_for_boards(context, columns)?;
        ensure!(!output.is_matrix(), "only export and generate write .npy; use .csv or .json here");
        Ok(output)
    }

    /// Like [`open`](Self::open), for results that can be a NumPy matrix too.
    pub fn open_for_boards(&self, context: &Context, columns: &'static str) -> Result<Output> {
        let path = self.output.as_deref();
        let ending = path.map(extension).unwrap_or_default();
        let by_extension = Format::from_str(&ending.replace("txt", "text"), true).ok();
        let format = self.format.or(by_extension).unwrap_or(Format::Text);
        if let Some(path) = path.filter(|_| !ending.is_empty() && by_extension.is_none()) {
            let name =
                format.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default();
            warning!(
                "tilebase writes no .{ending}, so {} holds {name}; it writes .txt, .csv, .json and .jsonl",
                path.display()
            );
        }
        let (sink, rows) = (
            OutputFile::open(&context.files, path, false)?,
            Rows::new(format, columns.split(',').collect()),
        );
        Ok(Output { sink, rows, matrix: (0, 0), started: false })
    }

    /// Like [`open`](Self::open), for a check, which goes on to its verdict even if nobody reads.
    pub fn open_for_check(&self, context: &Context, columns: &'static str) -> Result<Output> {
        let mut output = self.open(context, columns)?;
        output.sink.ignore_closed_pipe();
        Ok(output)
    }

    /// A second table beside the results: CSV, unless the extension says JSON.
    pub fn beside(path: &Path) -> Self {
        let json = extension(path).starts_with("json");
        Self { format: (!json).then_some(Format::Csv), output: Some(path.to_owned()) }
    }
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub struct Output {
    sink: OutputFile,
    /// Those not yet written.
    rows: Rows,
    /// The boards to come and the cells of each, which a matrix must say first.
    pub matrix: (u64, usize),
    started: bool,
}

impl Output {
    pub fn is_text(&self) -> bool {
        self.rows.format == Format::Text
    }

    pub fn is_json_on_stdout(&self) -> bool {
        matches!(self.rows.format, Format::Json | Format::Jsonl) && !self.sink.is_file()
    }

    pub fn is_terminal(&self) -> bool {
        self.sink.is_terminal()
    }

    /// Takes other columns, before any row is written.
    pub fn set_columns(&mut self, columns: &'static str) {
        self.rows.columns = columns.split(',').collect();
    }

    pub fn is_matrix(&self) -> bool {
        self.rows.format == Format::Npy
    }

    /// Adds a last column if it is `wanted`, unless rows have been written without it.
    pub fn offer_column(&mut self, name: &'static str, wanted: bool) {
        if !self.started && !self.rows.columns.contains(&name) && wanted {
            self.rows.columns.push(name);
        }
    }

    /// The columns that text may fill.
    pub fn width(&self) -> usize {
        if self.sink.is_file() { 80 } else { terminal::width() }
    }

    pub fn row(&mut self, values: &[Value<'_>]) -> Result<()> {
        self.rows.any_row(values)?;
        if self.rows.is_large() { self.flush() } else { Ok(()) }
    }

    /// Adds some lines of the text format.
    pub fn line(&mut self, text: impl Display) -> Result<()> {
        self.row(&[Value::Shown(&text)])
    }

    pub fn flush(&mut self) -> Result<()> {
        let bytes = self.rows.take()?;
        self.write(&bytes)
    }

    /// Has `fill` make this many rows, on all threads if that is worth it.
    pub fn rows(
        &mut self,
        count: usize,
        fill: impl Fn(&mut Rows, usize) -> Result<()> + Sync,
    ) -> Result<()> {
        // A row of text is one number, and takes less time than waking a thread for it.
        let at_once = if self.is_text() { 1 << 14 } else { 1 << 10 };
        let part = |part: usize| {
            let mut rows = self.blank();
            for row in part * at_once..count.min((part + 1) * at_once) {
                fill(&mut rows, row)?;
            }
            anyhow::Ok(rows)
        };
        let parts: Vec<_> = if count > at_once {
            threads::start(None)?;
            (0..count.div_ceil(at_once)).into_par_iter().map(part).collect()
        } else {
            vec![part(0)]
        };
        parts.into_iter().try_for_each(|rows| self.append(rows?).map(drop))
    }

    /// Empty rows of this output's sort.
    pub fn blank(&self) -> Rows {
        self.rows.blank(Vec::new())
    }

    /// Writes `rows` after all earlier ones, and gives back their room.
    pub fn append(&mut self, mut rows: Rows) -> Result<Vec<u8>> {
        let bytes = self.flush().and_then(|()| rows.take())?;
        self.write(&bytes).map(|()| bytes)
    }

    /// Ends with some words: the last lines of text, or a note beside rows meant for a program.
    pub fn conclude(mut self, words: &str) -> Result<()> {
        if self.is_text() {
            return self.line(format_args!("\n{words}")).and_then(|()| self.finish());
        }
        self.finish().map(|()| {
            words.lines().filter(|line| !line.is_empty()).for_each(|line| note!("{line}"))
        })
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.start()?;
        self.put(self.rows.tail())?;
        self.sink.finish()
    }

    fn write(&mut self, rows: &[u8]) -> Result<()> {
        if rows.is_empty() {
            return Ok(());
        }
        let comma = usize::from(!self.started && self.rows.format == Format::Json);
        self.start().and_then(|()| self.put(&rows[comma..]))
    }

    fn start(&mut self) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.started, true);
        if is_first { self.put(&self.rows.head(self.matrix)) } else { Ok(()) }
    }

    fn put(&mut self, bytes: &[u8]) -> Result<()> {
        let is_read = self.is_text() && self.sink.is_terminal();
        let fitted = is_read.then(|| text::fit(&String::from_utf8_lossy(bytes), terminal::width()));
        self.sink.write(fitted.as_ref().map_or(bytes, String::as_bytes))
    }
}
