//! Where boards come from: the arguments, a file, standard input, or questions at a terminal.

pub mod prompt;
pub mod read_ahead;

use std::{
    fs::File,
    io::{self, Cursor, IsTerminal, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail, ensure};
use clap::Args;
use tilebase::{Columns, Encoding, Error, Mistake, Notice, ReadOptions, Reader, Record, Table};

use crate::{
    args::PuzzleArgs, context::Context, exit_code::Exit, explain, input::read_ahead::BatchReader,
    input::read_ahead::InputBatch, input::read_ahead::ReadResult, output::terminal,
};

#[derive(Args)]
pub struct InputArgs {
    /// One board, such as 283104765 or "2 8 3/1 0 4/7 6 5" [default: read standard input]
    #[arg(value_name = "BOARD", allow_negative_numbers = true)]
    board: Vec<String>,
    /// Read boards from a file: lines, grids, CSV or JSON
    #[arg(short, long, value_name = "FILE", conflicts_with = "board")]
    input: Option<PathBuf>,
    #[command(flatten)]
    reading: ReadArgs,
}

/// What the input does not show by itself.
#[derive(Args, Clone)]
pub struct ReadArgs {
    /// Boards alternate: a start, then its goal
    #[arg(long)]
    pairs: bool,
    /// The first line is a header, even if it looks like a board
    #[arg(long)]
    header: bool,
    /// The columns to use, such as board=from,goal=to; also id, moves, distance and h
    #[arg(long, value_name = "LIST")]
    columns: Option<Columns>,
    /// The text's encoding, such as gbk or latin1 [default: detected]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl InputArgs {
    /// A file, or else standard input.
    pub fn file(input: Option<PathBuf>, reading: ReadArgs) -> Self {
        Self { board: Vec::new(), input, reading }
    }

    /// Another file, in the same encoding.
    pub fn beside(&self, path: &Path) -> Self {
        let reading =
            ReadArgs { pairs: false, header: false, columns: None, encoding: self.encoding() };
        Self::file(Some(path.to_owned()), reading)
    }

    pub fn encoding(&self) -> Option<Encoding> {
        self.reading.encoding
    }

    /// Whether neither a board nor a file is given.
    pub fn is_absent(&self) -> bool {
        self.board.is_empty() && self.input.is_none()
    }

    /// Whether the boards would have to be asked for.
    pub fn is_interactive(&self) -> bool {
        self.is_absent() && io::stdin().is_terminal()
    }

    pub fn open(&self, context: &Context, setting: &PuzzleArgs) -> Result<Input> {
        let table = setting.table()?.cloned();
        let mut options = ReadOptions::default();
        (options.size, options.goal) =
            (setting.target.size, setting.target.goal.clone().map(|value| value.goal));
        let ReadArgs { pairs, header, columns, encoding } = self.reading.clone();
        (options.pairs, options.header, options.encoding) = (pairs, header, encoding);
        (options.columns, options.likely_size) =
            (columns.unwrap_or_default(), table.as_ref().map(Table::shape));
        let mut input = Input { table, ..Input::default() };
        let source: Box<dyn Read + Send> = match (&self.board[..], &self.input) {
            ([], Some(path)) if path != Path::new("-") => {
                let name = input.name.insert(path.display().to_string());
                ensure!(!path.is_dir(), "cannot read {name}: it is a folder; name a file");
                context.files.note_input(path);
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
                context.files.note_input(Path::new("-"));
                Box::new(io::stdin())
            }
            (words, _) if pairs => Box::new(Cursor::new(words.join("\n\n"))),
            (words, _) => {
                return Ok(Input { given: Some(from_arguments(words, &options)), ..input });
            }
        };
        Ok(Input { feed: Some(BatchReader::new(Reader::new(source, options))), ..input })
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

#[derive(Default)]
pub struct Input {
    given: Option<Record>,
    feed: Option<BatchReader>,
    has_open_fields: bool,
    pub has_errors: bool,
    /// Whether no flag could make its boards starts and goals, so that none is suggested.
    pub is_never_paired: bool,
    /// Of the file or the stream. The arguments have none.
    pub name: Option<String>,
    table: Option<Table>,
    count: u64,
    zeros: u64,
    /// The last mistake that a flag would mend, and how often it has come.
    repeated: Option<(Mistake, u64)>,
}

impl Input {
    /// What is ready, or `None` at the end. A matrix comes only to a caller that `takes_matrix`.
    pub fn next(&mut self, context: &Context, takes_matrix: bool) -> Result<Option<InputBatch>> {
        let mut records = match self.batch(context, takes_matrix)? {
            None if self.given.is_none() => return Ok(None),
            None => Vec::from_iter(self.given.take()),
            Some(InputBatch::Records(records)) => records,
            Some(InputBatch::Matrix(batch)) => match batch.matrix().zip(self.table.as_ref()) {
                Some(((_, goal, _), table)) if table.expect_goal(goal).is_err() => {
                    batch.into_records()
                }
                _ => return Ok(Some(InputBatch::Matrix(batch))),
            },
        };
        self.review(context, &mut records);
        Ok(Some(InputBatch::Records(records)))
    }

    fn batch(&mut self, context: &Context, takes_matrix: bool) -> Result<Option<InputBatch>> {
        let Some(feed) = &mut self.feed else { return Ok(None) };
        let name = self.name.clone().unwrap_or_else(|| "the arguments".into());
        let ReadResult { batch, notices, mistake, has_open_fields } =
            terminal::waiting(|| feed.next(takes_matrix));
        self.has_open_fields = has_open_fields;
        for (line, notice) in
            notices.iter().filter(|it| !(self.is_never_paired && it.1 == Notice::TwoBoards))
        {
            explain::notice(&explain::place(self.name.as_deref(), *line), notice);
        }
        let batch = match batch {
            Ok(Some(batch)) => batch,
            Ok(None) if self.count == 0 => {
                bail!("there is no board in {name}; give one such as 283104765")
            }
            Ok(None) => return Ok(None),
            // Every board was read, so the results are whole.
            Err(cause @ Error::CaseCount { .. }) => {
                error!("{name}, {cause}");
                context.raise(Exit::Bad);
                self.has_errors = true;
                return Ok(None);
            }
            Err(cause) => match (&cause, mistake.as_ref().and_then(explain::mistake)) {
                (Error::Unreadable { line, .. }, Some(words)) => {
                    bail!("{name}, line {line}: {words}")
                }
                _ => bail!("{name}, {cause}"),
            },
        };
        if self.count > 0 {
            terminal::progress("boards answered", self.count, None);
        }
        self.count += batch.count() as u64;
        Ok(Some(batch))
    }

    /// Whether these records have ids, or later ones may.
    pub fn has_ids(&self, records: &[Record]) -> bool {
        self.has_open_fields || records[0].field("id").is_some()
    }

    fn review(&mut self, context: &Context, records: &mut [Record]) {
        let mut served = None;
        for record in records {
            if let (Some(table), Ok(puzzle)) = (&self.table, &record.puzzle) {
                let class = Some((puzzle.shape(), puzzle.goal().blank()));
                match (class != served).then(|| table.expect_goal(puzzle.goal())) {
                    Some(Err(cause)) => record.puzzle = Err(cause),
                    _ => served = class,
                }
            }
            let place = || explain::place(self.name.as_deref(), record.line);
            if record.puzzle.is_err() {
                let cause = explain::fault(record).unwrap_or_default();
                context.raise(Exit::Bad);
                self.has_errors = true;
                let mendable = record.mistake().filter(|it| explain::mistake(it).is_some());
                let earlier = self.repeated.take().filter(|(last, _)| Some(last) == mendable);
                let times = earlier.map_or(1, |(_, times)| times + 1);
                self.repeated = mendable.map(|it| (it.clone(), times));
                match times {
                    ..=3 => error!("{}{cause}", place()),
                    4 => error!("{}the same again; further rows like it only say invalid", place()),
                    _ => {}
                }
            } else if record.zero_restored {
                self.zeros += 1;
                let words = match self.zeros {
                    ..=5 => {
                        "put back a leading zero that a spreadsheet seems to have dropped; format the column as text"
                    }
                    6 => "put back another leading zero, and will not say so again",
                    _ => continue,
                };
                warning!("{}{words}", place());
            }
        }
    }
}
