//! Opens the source of the boards. That is the command line, a file, standard input, or a prompt at
//! the terminal.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use tilebase::{Error, ReadOptions, Reader, Record};

use super::{prompt, read_ahead::BatchReader};
use crate::{args::InputArgs, output::OpenFiles};

/// An open source of boards.
pub(super) enum Source {
    /// The boards from the command line or the prompt. It is `None` after they have been taken.
    Typed(Option<Vec<Record>>),
    /// Text with any number of boards. `name` is `None` if the text comes from the command line.
    Stream { reader: BatchReader, name: Option<String> },
}

impl Source {
    /// Opens the source that `args` choose. If the source is a terminal, this asks the user for the
    /// board before it returns.
    pub(super) fn open(args: &InputArgs, options: ReadOptions, files: &OpenFiles) -> Result<Self> {
        let dash = Path::new("-");
        let words = &args.board;
        if let Some(path) = &args.input
            && path != dash
        {
            files.note_input(path);
            return Ok(Self::stream(open_file(path)?, Some(path.display().to_string()), options));
        }
        if args.is_interactive() {
            return Ok(Self::Typed(Some(prompt::ask(&options)?)));
        }
        if words.is_empty() || words == &["-"] {
            files.note_input(dash);
            return Ok(Self::stream(io::stdin(), Some("standard input".into()), options));
        }
        if options.pairs {
            return Ok(Self::stream(Cursor::new(words.join("\n\n")), None, options));
        }
        Ok(Self::Typed(Some(vec![parse_arguments(words, &options)])))
    }

    fn stream(
        text: impl Read + Send + 'static,
        name: Option<String>,
        options: ReadOptions,
    ) -> Self {
        let text: Box<dyn Read + Send> = Box::new(text);
        Self::Stream { reader: BatchReader::new(Reader::new(text, options)), name }
    }

    /// Returns the name to use in messages, or `None` for the arguments and the prompt.
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Typed(_) => None,
            Self::Stream { name, .. } => name.as_deref(),
        }
    }
}

fn open_file(path: &Path) -> Result<File> {
    let name = path.display();
    ensure!(!path.is_dir(), "cannot read {name}: it is a folder; name a file");
    File::open(path).with_context(|| format!("cannot read {name} (check its name)"))
}

/// Parses the arguments as one board, which the shell may have split into several `words`.
fn parse_arguments(words: &[String], options: &ReadOptions) -> Record {
    let mut record = options.parse(&words.join(" "));
    if record.puzzle.is_err()
        && let Some(message) = likely_mistake(words, options)
    {
        record.puzzle = Err(Error::Invalid(message));
    }
    record
}

/// Returns a more helpful error message for two common mistakes: giving a file name, or giving two
/// boards. Returns `None` if `words` show neither mistake.
fn likely_mistake(words: &[String], options: &ReadOptions) -> Option<String> {
    let is_board = |word: &str| options.parse(word).puzzle.is_ok();
    match words {
        [word] if has_extension(word) || Path::new(word).is_file() => {
            Some(format!("{word} looks like a file, not a board; read it with --input {word}"))
        }
        [start, goal] if is_board(start) && is_board(goal) => {
            Some(format!("these are two boards; give the second as --goal \"{goal}\""))
        }
        _ => None,
    }
}

/// Returns whether `word` ends like a file name: with a dot and at least two letters.
fn has_extension(word: &str) -> bool {
    let Some((_, ending)) = word.rsplit_once('.') else { return false };
    ending.len() > 1 && ending.chars().all(char::is_alphabetic)
}
