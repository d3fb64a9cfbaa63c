//! Where results go: standard output, or a file that is replaced whole.

use std::{
    borrow::Cow,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use tilebase::{Error, Fault, Replacement, Shape, Table};

use crate::{
    interrupt,
    rows::{Cell, Format, Layout, Rows},
    terminal, text,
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
    pub fn open(&self, columns: &[&'static str]) -> Result<Output> {
        let output = self.open_for_boards(columns)?;
        ensure!(
            output.layout.format != Format::Npy,
            "only export and generate write .npy; use .csv or .json here"
        );
        Ok(output)
    }

    /// Like [`open`](Self::open), for results that can be a NumPy matrix too.
    pub fn open_for_boards(&self, columns: &[&'static str]) -> Result<Output> {
        let path = self.output.as_deref().filter(|path| *path != Path::new("-"));
        let by_extension = || Format::from_str(path?.extension()?.to_str()?, true).ok();
        let format = self.format.or_else(by_extension).unwrap_or(Format::Text);
        let file = path.map(File::create).transpose()?;
        Ok(Output { file, layout: Layout { format, columns: columns.to_vec() }, started: false })
    }

    /// A second table beside the results: CSV, unless the extension says JSON.
    pub fn beside(path: &Path) -> Self {
        let json = path.extension().is_some_and(|name| name == "json" || name == "jsonl");
        Self { format: (!json).then_some(Format::Csv), output: Some(path.to_owned()) }
    }
}

/// A file that the user named.
pub struct File {
    replacement: Replacement,
    path: PathBuf,
}

impl File {
    pub fn create(path: &Path) -> Result<Self> {
        let is_table = match Table::open(path) {
            Err(Error::Table { fault, .. }) => fault != Fault::NotATable,
            opened => opened.is_ok(),
        };
        ensure!(
            !is_table,
            "{} is a table, which this would replace; choose another name, or delete it",
            path.display()
        );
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
    file: Option<File>,
    layout: Layout,
    started: bool,
}

impl Output {
    pub fn rows(&self) -> Rows {
        self.layout.rows()
    }

    /// Adds a column, before any row is made.
    pub fn add_column(&mut self, name: &'static str) {
        self.layout.columns.push(name);
    }

    /// The columns that text may fill.
    pub fn width(&self) -> usize {
        if self.file.is_some() { 80 } else { terminal::width() }
    }

    /// Writes the rows at once: a program may be waiting for them.
    pub fn write(&mut self, rows: Rows) -> Result<()> {
        let bytes = rows.into_bytes()?;
        if bytes.is_empty() {
            return Ok(());
        }
        let comma = usize::from(!self.started && self.layout.format == Format::Json);
        self.start()?;
        self.put(&bytes[comma..])
    }

    /// Writes the rows and empties them, if there are many.
    pub fn drain(&mut self, rows: &mut Rows) -> Result<()> {
        if rows.is_large() { self.write(std::mem::replace(rows, self.rows())) } else { Ok(()) }
    }

    /// Fills `count` pieces on all cores, and writes them in order while the next are filled.
    pub fn write_pieces(
        &mut self,
        task: &str,
        count: u64,
        fill: impl Fn(u64, &mut Rows) -> Result<()> + Sync,
    ) -> Result<()> {
        let (layout, wave) = (self.layout.clone(), 4 * rayon::current_num_threads());
        let piece = |number| {
            let mut rows = layout.rows();
            fill(number, &mut rows).map(|()| rows)
        };
        let mut ready: Vec<Rows> = Vec::new();
        for first in (0..count).step_by(wave).chain([count]) {
            terminal::progress(task, first, Some(count));
            let (written, next) = rayon::join(
                || ready.into_iter().try_for_each(|rows| self.write(rows)),
                || (first..count.min(first + wave as u64)).into_par_iter().map(piece).collect(),
            );
            ready = written.and(next)?;
        }
        Ok(())
    }

    /// Writes the header of version 1.0 of the `.npy` format, if that is the format.
    pub fn begin_matrix(&mut self, boards: u64, shape: Shape) -> Result<()> {
        if self.layout.format != Format::Npy {
            return Ok(());
        }
        let fields = format!(
            "{{'descr': '|u1', 'fortran_order': False, 'shape': ({boards}, {}), }}",
            shape.cells() + 1
        );
        // The magic, the version, and the length of the rest, which pads the header to 128 bytes.
        self.put(b"\x93NUMPY\x01\x00\x76\x00")?;
        self.put(format!("{fields:117}\n").as_bytes())
    }

    /// Ends with some words: the last lines of text, or a note beside rows meant for a program.
    pub fn conclude(mut self, words: &str) -> Result<()> {
        if self.layout.format == Format::Text {
            self.put(format!("\n{words}\n").as_bytes())?;
            return self.finish();
        }
        self.finish()?;
        words.lines().for_each(terminal::note);
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        self.start()?;
        if self.layout.format == Format::Json {
            self.put(b"\n]\n")?;
        }
        self.file.map_or(Ok(()), File::commit)
    }

    fn start(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.started, true) {
            return Ok(());
        }
        match self.layout.format {
            Format::Csv => {
                let mut header = self.rows();
                header.row(
                    &self.layout.columns.iter().map(|name| Cell::Shown(name)).collect::<Vec<_>>(),
                )?;
                self.put(&header.into_bytes()?)
            }
            Format::Json => self.put(b"["),
            Format::Text | Format::Jsonl | Format::Npy => Ok(()),
        }
    }

    fn put(&mut self, bytes: &[u8]) -> Result<()> {
        if let Some(file) = &mut self.file {
            return file.write(bytes);
        }
        let mut stdout = io::stdout().lock();
        let mut bytes = Cow::Borrowed(bytes);
        if stdout.is_terminal() {
            terminal::clear_progress();
            if self.layout.format == Format::Text {
                bytes = text::fit(&String::from_utf8_lossy(&bytes), terminal::width())
                    .into_bytes()
                    .into();
            }
        }
        stdout.write_all(&bytes).and_then(|()| stdout.flush()).context("cannot write the output")
    }
}
