//! Where results go: standard output, or a file that is replaced whole.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use tilebase::{Error, Fault, Replacement, Table};

use crate::{
    formats::{Format, Rows, Value},
    interrupt, terminal, text,
};

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// How to write the results [default: by the file's extension, else text]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Opens the output. Do this before the work, so that a bad path is found at once.
    pub fn open(&self, columns: &'static str) -> Result<Output> {
        let output = self.open_for_boards(columns)?;
        ensure!(!output.is_matrix(), "only export and generate write .npy; use .csv or .json here");
        Ok(output)
    }

    /// Like [`open`](Self::open), for results that can be a NumPy matrix too.
    pub fn open_for_boards(&self, columns: &'static str) -> Result<Output> {
        let path = self.output.as_deref().filter(|path| *path != Path::new("-"));
        let by_extension = || Format::from_str(path?.extension()?.to_str()?, true).ok();
        let format = self.format.or_else(by_extension).unwrap_or(Format::Text);
        let file = path.map(OutputFile::create).transpose()?;
        Ok(Output {
            file,
            rows: Rows::new(format, columns.split(',').collect()),
            matrix: (0, 0),
            started: false,
        })
    }

    /// A second table beside the results: CSV, unless the extension says JSON.
    pub fn beside(path: &Path) -> Self {
        let json = path.extension().is_some_and(|name| name == "json" || name == "jsonl");
        Self { format: (!json).then_some(Format::Csv), output: Some(path.to_owned()) }
    }
}

/// A file that the user named.
pub struct OutputFile {
    replacement: Replacement,
    path: PathBuf,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        let is_table = match Table::open(path) {
            Err(Error::Table { fault, .. }) => fault != Fault::NotATable,
            opened => opened.is_ok(),
        };
        let remedy = "choose another name, or delete it";
        ensure!(!is_table, "{} is a table, which this would replace; {remedy}", path.display());
        Ok(Self { replacement: interrupt::replace(path)?, path: path.to_owned() })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let path = self.path.display();
        self.replacement.write_all(bytes).with_context(|| format!("cannot write {path}"))
    }

    pub fn commit(self) -> Result<()> {
        Ok(self.replacement.commit()?)
    }
}

pub struct Output {
    file: Option<OutputFile>,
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

    pub fn is_matrix(&self) -> bool {
        self.rows.format == Format::Npy
    }

    /// Adds a last column if it is `wanted`, unless rows have been written without it.
    pub fn offer_column(&mut self, name: &'static str, wanted: impl FnOnce() -> bool) {
        if !self.started && !self.rows.columns.contains(&name) && wanted() {
            self.rows.columns.push(name);
        }
    }

    /// The columns that text may fill.
    pub fn width(&self) -> usize {
        if self.file.is_some() { 80 } else { terminal::width() }
    }

    #[inline]
    pub fn row(&mut self, values: &[Value<'_>]) -> Result<()> {
        self.rows.row(values)?;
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

    /// Fills `count` pieces on all cores, and writes them in order while the next are filled.
    pub fn write_pieces(
        &mut self,
        task: &str,
        count: u64,
        fill: impl Fn(u64, &mut Rows) -> Result<()> + Sync,
    ) -> Result<()> {
        let (format, columns) = (self.rows.format, self.rows.columns.clone());
        let piece = |number| {
            let mut rows = Rows::new(format, columns.clone());
            fill(number, &mut rows).and_then(|()| rows.take())
        };
        let (mut ready, wave) = (Vec::<Vec<u8>>::new(), 4 * rayon::current_num_threads());
        for first in (0..count).step_by(wave).chain([count]) {
            terminal::progress(task, first, Some(count));
            let (written, next) = rayon::join(
                || ready.into_iter().try_for_each(|bytes| self.write(&bytes)),
                || (first..count.min(first + wave as u64)).into_par_iter().map(piece).collect(),
            );
            ready = written.and(next)?;
        }
        Ok(())
    }

    /// Ends with some words: the last lines of text, or a note beside rows meant for a program.
    pub fn conclude(mut self, words: &str) -> Result<()> {
        if self.is_text() {
            return self.line(format_args!("\n{words}")).and_then(|()| self.finish());
        }
        self.finish().map(|()| words.lines().for_each(|line| note!("{line}")))
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.start()?;
        self.put(self.rows.tail())?;
        self.file.map_or(Ok(()), OutputFile::commit)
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
        if let Some(file) = &mut self.file {
            return file.write(bytes);
        }
        let mut stdout = io::stdout().lock();
        if stdout.is_terminal() {
            terminal::clear_progress();
        }
        let is_read = stdout.is_terminal() && self.is_text();
        let fitted = is_read.then(|| text::fit(&String::from_utf8_lossy(bytes), terminal::width()));
        let bytes = fitted.as_ref().map_or(bytes, String::as_bytes);
        stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write the output")
    }
}
