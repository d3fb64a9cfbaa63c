//! Writes the output of `compare --each`, which shows every result and no averages. There is one
//! output row for each pair of a board and a search. For example, 10 boards and 3 searches give 30
//! rows.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Answer, Board, Checked, Search};

use crate::{
    args::PathArgs,
    batch::PuzzleColumns,
    commands::search_row::{self, SearchRow},
    exit_code::Exit,
    output::{Output, text},
};

/// A table ends after this many lines, so that it takes little memory.
const LINES_PER_TABLE: usize = 10_000;

/// Writes the result of every search on every board.
pub struct EachRun<'a> {
    searches: &'a [Search],
    path_args: &'a PathArgs,
    /// The lines of the text format, each as a list of table cells. They wait until a table is
    /// full, because the width of each column is not known before that.
    lines: Vec<Vec<String>>,
}

impl<'a> EachRun<'a> {
    pub fn new(searches: &'a [Search], path_args: &'a PathArgs) -> Self {
        Self { searches, path_args, lines: Vec::new() }
    }

    /// Adds the `results` for one board, which has one result for each search.
    ///
    /// `results` is `None` if the board could not be read. CSV and JSON still get the rows for such
    /// a board, but the text format leaves it out.
    pub fn add(
        &mut self,
        output: &mut Output,
        puzzle: PuzzleColumns,
        results: Option<&[Checked]>,
    ) -> Result<()> {
        for (position, search) in self.searches.iter().enumerate() {
            let result = results.map(|results| &results[position]).ok_or(Exit::BadInput);
            if !output.is_text() {
                output.row(&SearchRow::new(puzzle, search, result, self.path_args))?;
            } else if let Some(board) = puzzle.board
                && let Ok(checked) = result
            {
                self.lines.push(text_cells(board, search, checked));
            }
        }
        if self.lines.len() >= LINES_PER_TABLE {
            self.write_table(output)?;
        }
        Ok(())
    }

    pub fn finish(mut self, output: &mut Output) -> Result<()> {
        self.write_table(output)
    }

    /// Writes the collected lines as a table. This does nothing unless the format is text.
    fn write_table(&mut self, output: &mut Output) -> Result<()> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let headings = ["board", "search", "length", "distance", "expanded", "time"];
        output.line(text::table(&headings, self.lines.drain(..), 2, usize::MAX))
    }
}

/// Returns the table cells for one line of the text format.
fn text_cells(board: &Board, search: &Search, checked: &Checked) -> Vec<String> {
    let number = |number: u64| HumanCount(number).to_string();
    let outcome = &checked.outcome;
    let length = match &outcome.answer {
        Answer::Found(path) => number(search.metric.length(path) as u64),
        _ => search_row::status(Ok(checked)).to_owned(),
    };
    let distance = checked.distance.found().map(|distance| number(distance.into()));
    let expanded = outcome.counters.map(|counters| number(counters.expanded));
    vec![
        board.to_string(),
        search.to_string(),
        length,
        distance.unwrap_or_default(),
        expanded.unwrap_or_default(),
        text::time(outcome.time),
    ]
}
