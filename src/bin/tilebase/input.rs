//! Where boards come from: the arguments, a file, standard input, or questions at a terminal.

use std::{
    fs::File,
    io::{self, Cursor, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use tilebase::{Error, Puzzle, ReadOptions, Reader, Record, Table};

use crate::{options::Setting, output::Output, prompt, rows::Cell, status::Exit, terminal};

#[derive(Args)]
pub struct Source {
    /// One board, such as 283104765 or "2 8 3/1 0 4/7 6 5" [default: read standard input]
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: Vec<String>,
    /// Read boards from a file: lines, grids, CSV or JSON
    #[arg(short, long, value_name = "FILE", conflicts_with = "board")]
    input: Option<PathBuf>,
    /// Boards alternate: a start, then its goal
    #[arg(long)]
    pairs: bool,
}

impl Source {
    /// A file, or else standard input.
    pub fn file(input: Option<PathBuf>, pairs: bool) -> Self {
        Self { board: Vec::new(), input, pairs }
    }

    /// Whether the boards would have to be asked for.
    pub fn is_interactive(&self) -> bool {
        self.board.is_empty() && self.input.is_none() && io::stdin().is_terminal()
    }

    pub fn open(&self, setting: &Setting) -> Result<Input> {
        let table = setting.table()?.cloned();
        let mut options = ReadOptions::default();
        (options.size, options.goal) = (setting.target.size, setting.target.goal.clone());
        (options.pairs, options.likely_size) = (self.pairs, table.as_ref().map(Table::shape));
        let mut input = Input {
            given: None,
            reader: None,
            name: None,
            table,
            count: 0,
            zeros: 0,
            exit: Exit::Yes,
        };
        let source: Box<dyn Read> = match (&self.board[..], &self.input) {
            ([], Some(path)) if path != Path::new("-") => {
                let name = input.name.insert(path.display().to_string());
                ensure!(!path.is_dir(), "cannot read {name}: it is a folder; name a file");
                Box::new(
                    File::open(path)
                        .with_context(|| format!("cannot read {name} (check its name)"))?,
                )
            }
            _ if self.is_interactive() => {
                return Ok(Input { given: Some(prompt::ask(options)?), ..input });
            }
            (words, _) if words.is_empty() || words == ["-"] => {
                input.name = Some("standard input".into());
                Box::new(io::stdin())
            }
            (words, _) if self.pairs => Box::new(Cursor::new(words.join("\n\n"))),
            (words, _) => {
                return Ok(Input { given: Some(from_arguments(words, &options)), ..input });
            }
        };
        Ok(Input { reader: Some(Reader::new(source, options)), ..input })
    }
}

fn from_arguments(words: &[String], options: &ReadOptions) -> Record {
    let mut record = options.parse(&words.join(" "));
    let has_extension = |word: &str| {
        word.rsplit_once('.')
            .is_some_and(|(_, end)| end.len() > 1 && end.chars().all(char::is_alphabetic))
    };
    let remedy = match words {
        _ if record.puzzle.is_ok() => return record,
        [word] if has_extension(word) || Path::new(word).is_file() => {
            format!("{word} looks like a file, not a board; read it with --input {word}")
        }
        [_, goal] if words.iter().all(|word| options.parse(word).puzzle.is_ok()) => {
            format!("these are two boards; give the second as --goal \"{goal}\"")
        }
        _ => return record,
    };
    record.puzzle = Err(Error::Invalid(remedy));
    record
}

pub struct Input {
    given: Option<Record>,
    reader: Option<Reader<Box<dyn Read>>>,
    name: Option<String>,
    table: Option<Table>,
    count: u64,
    zeros: u64,
    /// `Bad` once any record, or the input as a whole, was.
    pub exit: Exit,
}

impl Input {
    /// The records that are ready, with their faults already reported; `None` at the end.
    pub fn batch(&mut self) -> Result<Option<Vec<Record>>> {
        let name = self.name.clone().unwrap_or_else(|| "the arguments".into());
        let batch = match &mut self.reader {
            Some(reader) => terminal::waiting(|| reader.batch()),
            None => Ok(self.given.take().map(|record| vec![record])),
        };
        let mut records = match batch {
            Ok(Some(records)) => records,
            Ok(None) if self.count == 0 => {
                bail!("there is no board in {name}; give one such as 283104765")
            }
            Ok(None) => return Ok(None),
            // Every board was read, so the results are whole.
            Err(cause @ Error::CaseCount { .. }) => {
                terminal::error(format_args!("{name}, {cause}"));
                self.exit = Exit::Bad;
                return Ok(None);
            }
            Err(cause) => bail!("{name}, {cause}"),
        };
        if self.count > 0 {
            terminal::progress("boards answered", self.count, None);
        }
        self.count += records.len() as u64;
        self.review(&mut records);
        Ok(Some(records))
    }

    /// Like [`batch`](Self::batch), and gives `output` an `id` column if the input has one.
    pub fn batch_for(&mut self, output: &mut Output) -> Result<Option<Vec<Record>>> {
        let is_first = self.count == 0;
        let records = self.batch()?;
        if is_first && records.iter().flatten().any(|record| record.field("id").is_some()) {
            output.add_column("id");
        }
        Ok(records)
    }

    fn review(&mut self, records: &mut [Record]) {
        let mut served = None;
        for record in records {
            if let (Some(table), Ok(puzzle)) = (&self.table, &record.puzzle) {
                let class = Some((puzzle.shape(), puzzle.goal().blank()));
                match (class != served).then(|| table.expect_goal(puzzle.goal())) {
                    Some(Err(cause)) => record.puzzle = Err(cause),
                    _ => served = class,
                }
            }
            if let Err(cause) = &record.puzzle {
                self.exit = Exit::Bad;
                terminal::error(format_args!("{}{cause}", self.place(record)));
            } else if record.zero_restored {
                self.zeros += 1;
                let words = match self.zeros {
                    ..=5 => {
                        "put back a leading zero that a spreadsheet seems to have dropped; format the column as text"
                    }
                    6 => "put back another leading zero, and will not say so again",
                    _ => continue,
                };
                terminal::warning(format_args!("{}{words}", self.place(record)));
            }
        }
    }

    /// Where a record stands, to go before a message.
    pub fn place(&self, record: &Record) -> String {
        self.name.as_ref().map_or(String::new(), |name| format!("{name}, line {}: ", record.line))
    }
}

/// The puzzles of the sound records.
pub fn puzzles(records: &[Record]) -> Vec<&Puzzle> {
    let mut puzzles = Vec::with_capacity(records.len());
    puzzles.extend(records.iter().filter_map(|record| record.puzzle.as_ref().ok()));
    puzzles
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

/// A record's `id`, `board` and `goal` columns.
pub fn cells(record: &Record) -> [Cell<'_>; 3] {
    let id = record.field("id").map_or(Cell::Empty, Cell::Text);
    match &record.puzzle {
        Ok(puzzle) => [id, Cell::Shown(puzzle.start()), Cell::Shown(puzzle.goal())],
        Err(_) => [id, Cell::Empty, Cell::Empty],
    }
}
