//! Asking for a start and a goal at a terminal.

use std::io::{self, Write};

use anyhow::{Result, bail};
use tilebase::{Goal, ReadOptions, Record};

use crate::terminal;

pub fn ask(mut options: ReadOptions) -> Result<Record> {
    terminal::note("type a board on one line, such as 283104765, or a row at a time");
    let start = answer("Start: ", &options, |text| options.parse(text).puzzle.map(drop))?;
    if options.goal.is_none() {
        let with = |goal: &str| -> tilebase::Result<ReadOptions> {
            let mut options = options.clone();
            options.goal =
                Some(if goal.trim().is_empty() { Goal::Last } else { goal.trim().parse()? });
            options.parse(&start).puzzle.map(|_| options)
        };
        let goal = answer("Goal (last, first, spiral or a board) [last]: ", &options, |goal| {
            with(goal).map(drop)
        })?;
        options = with(&goal)?;
    }
    Ok(options.parse(&start))
}

/// Asks until `check` is content.
fn answer(
    question: &str,
    options: &ReadOptions,
    check: impl Fn(&str) -> tilebase::Result<()>,
) -> Result<String> {
    loop {
        let mut text = line(question)?;
        // A grid ends at an empty line, or when it is as tall as the size says or as it is wide.
        let rows =
            row_width(&text).map_or(1, |width| options.size.map_or(width, tilebase::Shape::rows));
        for _ in 1..rows {
            let row = line(&" ".repeat(question.len()))?;
            if row.trim().is_empty() {
                break;
            }
            text += &row;
        }
        match check(&text) {
            Ok(()) => return Ok(text),
            Err(cause) => terminal::error(cause),
        }
    }
}

/// The cells of a line that is too short to be more than a row.
fn row_width(line: &str) -> Option<usize> {
    let words: Vec<_> = line
        .split([' ', '\t', ',', '，', '|', '[', ']', '\n', '\r'])
        .filter(|word| !word.is_empty())
        .collect();
    let (width, is_packed) =
        if let [word] = words[..] { (word.chars().count(), true) } else { (words.len(), false) };
    let is_row = line.contains(char::is_numeric)
        && !line.contains('/')
        && (is_packed || words.iter().all(|word| word.chars().count() < 3));
    Some(width).filter(|&width| is_row && width < 6)
}

fn line(question: &str) -> Result<String> {
    write!(io::stderr(), "{question}")?;
    let mut line = String::new();
    if terminal::waiting(|| io::stdin().read_line(&mut line))? == 0 {
        writeln!(io::stderr())?;
        bail!("no board was given; type one, or pass it as an argument");
    }
    Ok(line)
}
