//! Asking for a start and a goal at a terminal.

use std::{
    collections::VecDeque,
    fmt,
    io::{self, IsTerminal, Write},
};

use anyhow::{Result, bail, ensure};
use rustyline::{Config, DefaultEditor, error::ReadlineError};
use tilebase::{Goal, ReadOptions, Record};

use crate::{explain, output::terminal};

const HELP: &str = "\
Type or paste a board, with 0 for the blank, on one line or a row at a time:
  283104765        2 8 3/1 0 4/7 6 5        2 8 3
                                            1 0 4
                                            7 6 5
Then give the goal, after an empty line or not. It is a board, or one of:
  last  1 2 3/4 5 6/7 8 0    first  0 1 2/3 4 5/6 7 8    spiral  1 2 3/8 0 4/7 6 5
The arrow keys edit a line, and bring back earlier ones. `quit` leaves.";

/// The user has left, and the run ends with this code.
#[derive(Debug)]
pub struct Quit {
    pub exit_code: u8,
}

impl fmt::Display for Quit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("quit")
    }
}

impl std::error::Error for Quit {}

const QUESTIONS: [&str; 2] = ["Start: ", "Goal (last, first, spiral or a board) [last]: "];

pub fn ask(options: ReadOptions) -> Result<Record> {
    note!("type a board, such as 283104765, or its rows; or help, or quit");
    let (mut keyboard, mut given) = (Keyboard::new()?, Given { start: None, options });
    loop {
        if let Some((start, _)) = given.start.as_ref().zip(given.options.goal.as_ref()) {
            if !keyboard.pasted.is_empty() {
                warning!("the start and the goal are known, so the rest of the paste is not used");
            }
            return Ok(given.options.parse(start));
        }
        match keyboard.board(&given)? {
            Ok(more) => given = more,
            Err(fault) => error!("{fault}"),
        }
    }
}

/// What is known so far. The goal is among the options.
#[derive(Clone)]
struct Given {
    start: Option<String>,
    options: ReadOptions,
}

impl Given {
    /// That and one more board, or else what is wrong with the board.
    fn and(&self, text: &str, is_goal: bool) -> Result<Self, String> {
        let Self { mut start, mut options } = self.clone();
        if !is_goal {
            start = Some(text.to_owned());
        } else if options.goal.is_some() {
            return Err("the goal is given already; type the start".into());
        } else if text.is_empty() {
            options.goal = Some(Goal::Last);
        } else {
            options.goal = Some(text.parse().map_err(|cause| format!("{cause}"))?);
        }
        if let Some(record) = start.as_ref().map(|start| options.parse(start)) {
            explain::fault(&record).map_or(Ok(()), Err)?;
            options.size = record.puzzle.ok().map(|puzzle| puzzle.shape());
        }
        Ok(Self { start, options })
    }
}

struct Keyboard {
    /// The editor draws on standard output, so there is none if the results go elsewhere.
    editor: Option<DefaultEditor>,
    /// The lines of a paste that are still to be read.
    pasted: VecDeque<String>,
    /// Whether a grid has just ended, with no empty line after it yet.
    is_after_grid: bool,
}

impl Keyboard {
    fn new() -> Result<Self> {
        let config = Config::builder().auto_add_history(true).build();
        let editor = io::stdout().is_terminal().then(|| DefaultEditor::with_config(config));
        Ok(Self { editor: editor.transpose()?, pasted: VecDeque::new(), is_after_grid: false })
    }

    /// Asks for the board that is not yet `given`. A label may say that the other one comes.
    fn board(&mut self, given: &Given) -> Result<Result<Given, String>> {
        let mut is_goal = given.start.is_some();
        let mut text = loop {
            let Some(line) = self.line(QUESTIONS[usize::from(is_goal)])? else {
                ensure!(
                    given.start.is_some(),
                    "no board was given; type one, or pass it as an argument"
                );
                return Ok(given.and("", true));
            };
            let is_gap = std::mem::take(&mut self.is_after_grid);
            match ReadOptions::split_label(&line) {
                Some((names_goal, "")) => is_goal = names_goal,
                Some((names_goal, rest)) => {
                    is_goal = names_goal;
                    break rest.to_owned();
                }
                None if !line.is_empty() => break line,
                None if !is_goal || !self.pasted.is_empty() => {}
                None if is_gap => note!("give the goal now, or press Enter again for last"),
                None => break line,
            }
        };
        // A grid ends at an empty line, or once it is a board and as tall as expected.
        let rows = given.options.lines_of_board(&text);
        for row in (1..16).take_while(|_| rows > 1) {
            let lead = match given.and(&text, is_goal) {
                _ if row < rows => "",
                Err(_) => "Row? ",
                Ok(_) => break,
            };
            let width = QUESTIONS[usize::from(is_goal)].len();
            let line = self.line(&format!("{lead:>width$}"))?.unwrap_or_default();
            self.is_after_grid = !line.is_empty();
            if line.is_empty() {
                break;
            }
            text.extend(["\n", &line]);
        }
        Ok(given.and(&text, is_goal))
    }

    /// The next line that is no command. It is empty if it has only spaces.
    fn line(&mut self, question: &str) -> Result<Option<String>> {
        loop {
            let Some(line) = terminal::waiting(|| self.read(question))? else { return Ok(None) };
            match &*line.trim().to_lowercase() {
                "help" | "?" => writeln!(io::stderr(), "{HELP}")?,
                "quit" | "exit" | "q" => bail!(Quit { exit_code: 0 }),
                _ => return Ok(Some(line.trim_end().to_owned())),
            }
        }
    }

    fn read(&mut self, question: &str) -> Result<Option<String>> {
        if let Some(line) = self.pasted.pop_front() {
            return Ok(Some(line));
        }
        let Some(editor) = &mut self.editor else {
            write!(io::stderr(), "{question}")?;
            return Ok(io::stdin().lines().next().transpose()?);
        };
        match editor.readline(question) {
            Err(ReadlineError::Eof) => Ok(None),
            // As a shell reports Ctrl-C.
            Err(ReadlineError::Interrupted) => bail!(Quit { exit_code: 130 }),
            text => {
                self.pasted = text?.trim_end().lines().map(str::to_owned).collect();
                Ok(Some(self.pasted.pop_front().unwrap_or_default()))
            }
        }
    }
}
