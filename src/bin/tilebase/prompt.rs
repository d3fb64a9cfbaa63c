//! Asking for a start and a goal at a terminal.

use std::io::{self, Write};

use anyhow::{Result, bail};
use tilebase::{Goal, ReadOptions, Record};

use crate::{explain, terminal};

pub fn ask(mut options: ReadOptions) -> Result<Record> {
    note!("type a board on one line, such as 283104765, or a row at a time");
    let start = answer("Start: ", &options, |text| explain::fault(&options.parse(text)))?;
    if options.goal.is_none() {
        let with = |goal: &str| -> tilebase::Result<ReadOptions> {
            let mut options = options.clone();
            options.goal =
                Some(if goal.trim().is_empty() { Goal::Last } else { goal.trim().parse()? });
            Ok(options)
        };
        let fault = |goal: &str| match with(goal) {
            Ok(options) => explain::fault(&options.parse(&start)),
            Err(cause) => Some(cause.to_string()),
        };
        options =
            with(&answer("Goal (last, first, spiral or a board) [last]: ", &options, fault)?)?;
    }
    Ok(options.parse(&start))
}

/// Asks until there is no `fault` to find.
fn answer(
    question: &str,
    options: &ReadOptions,
    fault: impl Fn(&str) -> Option<String>,
) -> Result<String> {
    loop {
        let mut text = line(question)?;
        // A grid ends at an empty line, or when it is as tall as the size says or as it is wide.
        for _ in 1..options.lines_of_board(&text) {
            let row = line(&" ".repeat(question.len()))?;
            if row.trim().is_empty() {
                break;
            }
            text += &row;
        }
        let Some(fault) = fault(&text) else { return Ok(text) };
        error!("{fault}");
    }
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
