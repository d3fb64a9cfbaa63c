//! Writes the result of `solve` for each board. CSV and JSON get an output row. The text format
//! gets a *page*, which is a few paragraphs about one board for a person to read.

use std::ops::ControlFlow;

use anyhow::Result;
use tilebase::{Answer, Checked, Puzzle, Record, Search};

use super::{args::SolveArgs, page::Page};
use crate::{
    batch::{BatchRun, PuzzleColumns},
    commands::search_row::{self, SearchResult, SearchRow},
    output::{Output, text},
};

/// Writes the results of one run of `solve`.
pub struct Report<'a> {
    args: &'a SolveArgs,
    search: &'a Search,
    /// Whether a page was the last text written. If so, an empty line must come before the text for
    /// the next board.
    is_after_page: bool,
}

impl<'a> Report<'a> {
    pub fn new(args: &'a SolveArgs, search: &'a Search) -> Self {
        Self { args, search, is_after_page: false }
    }

    /// Writes the `result` for `record`.
    pub fn write(
        &mut self,
        output: &mut Output,
        record: &Record,
        result: SearchResult,
    ) -> Result<()> {
        if !output.is_text() {
            // With `--lists`, the output rows are the steps of the search. The result gets no row.
            return if self.args.lists { Ok(()) } else { self.write_row(output, record, result) };
        }
        self.separate_pages(output)?;
        self.is_after_page = true;
        if let Ok(puzzle) = &record.puzzle
            && let Ok(checked) = result
        {
            let page = Page::new(self.args, self.search, output);
            return output.line(page.text(puzzle, checked));
        }
        output.line(search_row::status(result))
    }

    /// Writes every shortest path of `puzzle`, as a row or as a line of text.
    ///
    /// `checked` is the oracle's result for the puzzle. This function overwrites the answer in
    /// `checked` with each path that it writes as a row. If a limit stops the listing, the answer
    /// becomes that limit.
    pub fn write_all_paths(
        &mut self,
        run: &mut BatchRun,
        record: &Record,
        puzzle: &Puzzle,
        checked: &mut Checked,
    ) -> Result<()> {
        let output = &mut run.output;
        let Answer::Found(distance) = checked.distance else {
            return self.write(output, record, Ok(checked));
        };
        let mut count = 0;
        let mut written = Ok(());
        let listing = run.oracle.all_paths(puzzle, self.search, |path| {
            count += 1;
            written = if output.is_text() {
                output.line(self.args.search.path.format(&path))
            } else {
                checked.outcome.answer = Answer::Found(path);
                self.write_row(output, record, Ok(checked))
            };
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written?;

        if let Answer::Limit(stop) = listing {
            checked.outcome.answer = Answer::Limit(stop);
            return self.write(output, record, Ok(checked));
        }
        if output.is_text() {
            let paths = text::counted(count, "optimal path");
            output.line(format_args!("{paths} of {}", text::moves(distance as usize)))?;
        }
        Ok(())
    }

    fn write_row(&self, output: &mut Output, record: &Record, result: SearchResult) -> Result<()> {
        let puzzle = PuzzleColumns::of_record(record);
        output.row(&SearchRow::new(puzzle, self.search, result, &self.args.search.path))
    }

    /// Writes an empty line if the last text written is the page of another board.
    pub fn separate_pages(&mut self, output: &mut Output) -> Result<()> {
        if self.is_after_page {
            self.is_after_page = false;
            output.line("")?;
        }
        Ok(())
    }
}
