//! Where boards come from: the arguments, a file, or standard input.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use anyhow::{Context, Result, bail};
use clap::Args;
use tilebase::{Puzzle, ReadOptions, Reader, Record, Table};

use crate::{options::Setting, rows::Cell, terminal};

#[derive(Args)]
pub struct Source {
    /// One board, such as 283104765 or "2 8 3/1 0 4/7 6 5" [default: read standard input]
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: Vec<String>,
    /// Read boards from a file
    #[arg(short, long, value_name = "FILE", conflicts_with = "board")]
    input: Option<PathBuf>,
}

impl Source {
    pub fn open(&self, setting: &Setting) -> Result<Input> {
        let mut options = ReadOptions::default();
        (options.size, options.goal) = (setting.target.size, setting.target.goal.clone());
        let table = setting.table()?.cloned();
        if !self.board.is_empty() {
            let given = vec![options.parse(&self.board.join(" "))];
            return Ok(Input { given, reader: None, name: None, count: 0, table });
        }
        let (source, name): (Box<dyn Read>, _) = match &self.input {
            Some(path) => {
                let name = path.display().to_string();
                (Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?), name)
            }
            None => (Box::new(io::stdin()), "standard input".to_owned()),
        };
        Ok(Input {
            given: Vec::new(),
            reader: Some(Reader::new(source, options)),
            name: Some(name),
            table,
            count: 0,
        })
    }
}

pub struct Input {
    given: Vec<Record>,
    reader: Option<Reader<Box<dyn Read>>>,
    name: Option<String>,
    count: u64,
    table: Option<Table>,
}

impl Input {
    /// The records that are ready, with their faults already reported; `None` at the end.
    pub fn batch(&mut self) -> Result<Option<Vec<Record>>> {
        let name = self.name.clone().unwrap_or_default();
        let mut records = match &mut self.reader {
            Some(reader) => terminal::waiting(|| reader.batch()).context(name.clone())?,
            None => std::mem::take(&mut self.given),
        };
        if self.count == 0 && records.is_empty() {
            bail!("no board in {name}; give one such as 283104765");
        }
        terminal::progress("boards read", self.count, None);
        self.count += records.len() as u64;
        let mut served = None;
        for record in &mut records {
            if let (Some(table), Ok(puzzle)) = (&self.table, &record.puzzle) {
                let class = Some((puzzle.shape(), puzzle.goal().blank()));
                match (class != served).then(|| table.expect_goal(puzzle.goal())) {
                    Some(Err(cause)) => record.puzzle = Err(cause),
                    _ => served = class,
                }
            }
            if let Err(cause) = &record.puzzle {
                terminal::error(format_args!("{}{cause}", self.place(record)));
            }
        }
        Ok(Some(records).filter(|records| !records.is_empty()))
    }

    /// Where a record stands, to go before a message.
    pub fn place(&self, record: &Record) -> String {
        self.name.as_ref().map_or(String::new(), |name| format!("{name}, line {}: ", record.line))
    }
}

/// The puzzles of the sound records.
pub fn puzzles(records: &[Record]) -> Vec<&Puzzle> {
    records.iter().filter_map(|record| record.puzzle.as_ref().ok()).collect()
}

/// Each record with its answer, given one answer for each of [`puzzles`].
pub fn paired<T>(
    records: &[Record],
    answers: Vec<T>,
) -> impl Iterator<Item = (&Record, Option<T>)> {
    let mut answers = answers.into_iter();
    records
        .iter()
        .map(move |record| (record, record.puzzle.as_ref().ok().and_then(|_| answers.next())))
}

/// A record's `board` and `goal` columns.
pub fn boards(record: &Record) -> [Cell<'_>; 2] {
    match &record.puzzle {
        Ok(puzzle) => [Cell::Shown(puzzle.start()), Cell::Shown(puzzle.goal())],
        Err(_) => [Cell::Empty; 2],
    }
}
