//! `tilebase solve` finds a path for each board. The oracle, which is the library's exact solver,
//! then checks the length of that path.
//!
//! - `args` has the flags.
//! - `report` writes the result for each board.
//! - `page` lays out that result for the text format.
//! - `lists` writes the OPEN and CLOSED lists for `--lists`.
//! - `trace` writes the expanded nodes for `--trace`.
//! - `drawings` makes the pictures for `--draw` and `--tree`.

mod args;
mod drawings;
mod lists;
mod page;
mod report;
mod trace;

use std::path::Path;

use anyhow::{Result, ensure};
use tilebase::{Algorithm, Checked, Puzzle, Record, Search};

pub use self::args::SolveArgs;
use self::{drawings::Drawings, lists::ListsRow, report::Report, trace::Trace};
use super::search_row::SearchRow;
use crate::{
    batch::{self, Answered, BatchRun},
    context::Context,
    exit_code::Exit,
    explain,
    output::{Header, Output},
};

/// The number of boards that are solved at a time. A path can have over 100,000 moves, so the paths
/// for all the boards that were read together might not fit in memory.
const BOARDS_AT_ONCE: usize = 256;

impl SolveArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let search = self.to_search()?;
        let output = self.open_output(context)?;
        let trace = match &self.trace {
            Some(path) => Some(Trace::open(context, path)?),
            None => None,
        };
        let drawings = Drawings::open(context, &self, &search)?;
        let mut run = BatchRun::new(context, &self.puzzle, output)?;
        run.is_beam = search.algorithm == Algorithm::Beam;
        let mut input = run.open_input(&self.input)?;

        let report = Report::new(&self, &search);
        let mut solver = Solver { args: &self, search: &search, run, report, trace, drawings };
        while let Some(records) = solver.run.next_records(&mut input)? {
            for records in records.chunks(BOARDS_AT_ONCE) {
                solver.solve_and_report(records)?;
            }
        }
        solver.finish()
    }

    fn open_output(&self, context: &Context) -> Result<Output> {
        let header = if self.lists { Header::of::<ListsRow>() } else { Header::of::<SearchRow>() };
        let output = self.output.open(context, header)?;
        if self.trace.as_deref() == Some(Path::new("-")) {
            ensure!(
                !output.is_json_on_stdout(),
                "two outputs would go to standard output, and spoil the JSON; \
                 give --trace or --output a file"
            );
        }
        Ok(output)
    }
}

/// The state of `solve` while it runs, with all the outputs that the flags ask for.
struct Solver<'a> {
    args: &'a SolveArgs,
    search: &'a Search,
    run: BatchRun<'a>,
    report: Report<'a>,
    trace: Option<Trace>,
    drawings: Drawings<'a>,
}

impl Solver<'_> {
    fn solve_and_report(&mut self, records: &[Record]) -> Result<()> {
        let results = self.solve(&batch::puzzles(records))?;
        for (record, answered) in batch::with_answers(records, results) {
            match answered {
                Some(Answered { puzzle, answer: Ok(checked) }) => {
                    self.report_search(record, puzzle, checked)?;
                }
                Some(Answered { answer: Err(cause), .. }) => {
                    let outcome = Exit::of_error(&cause);
                    self.run.report_error(record, cause, outcome);
                    self.report.write(&mut self.run.output, record, Err(outcome))?;
                }
                None => self.report.write(&mut self.run.output, record, Err(Exit::BadInput))?,
            }
        }
        Ok(())
    }

    /// Returns a result for each puzzle. An error inside the `Vec` concerns only one puzzle. An
    /// error from the function itself ends the command.
    fn solve(&mut self, puzzles: &[&Puzzle]) -> Result<Vec<tilebase::Result<Checked>>> {
        let oracle = &self.run.oracle;
        let Some(trace) = &mut self.trace else {
            return Ok(oracle.solve_each(puzzles, self.search)?);
        };
        puzzles.iter().map(|puzzle| trace.solve(oracle, puzzle, self.search)).collect()
    }

    /// Writes the result for one board to every output that the flags ask for.
    fn report_search(
        &mut self,
        record: &Record,
        puzzle: &Puzzle,
        mut checked: Checked,
    ) -> Result<()> {
        let run = &mut self.run;
        self.drawings.add(record.line, puzzle, &checked, &run.oracle)?;
        if self.args.lists {
            self.report.separate_pages(&mut run.output)?;
            lists::write(run, puzzle, self.search, self.args.steps)?;
        }
        if self.args.all_paths {
            self.report.write_all_paths(run, record, puzzle, &mut checked)?;
        } else {
            self.report.write(&mut run.output, record, Ok(&checked))?;
        }
        run.note_answer(record.line, puzzle, &checked.outcome.answer);
        explain::report_disagreement(run.context, puzzle, self.search, &checked);
        Ok(())
    }

    fn finish(self) -> Result<()> {
        if let Some(trace) = self.trace {
            trace.finish()?;
        }
        self.drawings.finish()?;
        self.run.output.finish()
    }
}
