mod drawings;
mod lists;
pub mod report;
mod trace;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{Algorithm, Heuristic, Oracle, Puzzle, Search};

use self::{drawings::Drawings, report::Report, trace::Trace};
use crate::{
    args, args::PuzzleArgs, args::SearchArgs, batch::BatchRun, context::Context, exit_code::Exit,
    explain, input::InputArgs, output::OutputArgs,
};

/// Paths can pass 100,000 moves, so only this many are held at once.
const BOARDS_AT_ONCE: usize = 256;

/// Find a path, and check it against the optimum
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase solve 283104765 --goal spiral
  tilebase solve 867254301 --metric multi --compact --letters tile
  tilebase solve 867254301 --algorithm astar --heuristic misplaced --trace steps.csv
  tilebase solve 013425786 --algorithm astar --lists
  tilebase solve -i 10x10.txt --algorithm beam -o paths.csv
  tilebase solve 013425786 --algorithm astar --draw path.svg --tree tree.svg")]
pub struct Solve {
    #[command(flatten)]
    boards: InputArgs,
    /// The search [default: oracle; astar if a heuristic or a weight is given, beam if a width]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = args::algorithm())]
    algorithm: Option<Algorithm>,
    /// The h of astar, idastar and greedy [default: manhattan; multi-tile: crossings]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = args::heuristic())]
    heuristic: Option<Heuristic>,
    /// Make f = g + K·h [default: 1]
    #[arg(long, value_name = "K", value_parser = args::weight, allow_negative_numbers = true)]
    weight: Option<f64>,
    #[command(flatten)]
    setting: PuzzleArgs,
    /// Show OPEN and CLOSED after each step
    #[arg(long)]
    lists: bool,
    /// List every optimal path
    #[arg(long, conflicts_with_all = ["heuristic", "weight", "width", "trace", "tree", "lists"])]
    all_paths: bool,
    #[command(flatten)]
    tuning: SearchArgs,
    #[command(flatten)]
    destination: OutputArgs,
    /// Leave nothing out of a long path, or of --lists
    #[arg(long)]
    steps: bool,
    /// Write each expansion to a CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the path as an SVG strip of boards
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    /// Draw the search tree, as NAME.svg or for Graphviz as NAME.dot
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// The boards of that tree, besides the solution's
    #[arg(long, value_name = "N", default_value_t = 150, requires = "tree", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    tree_size: u32,
}

impl Solve {
    pub fn run(self, context: &Context) -> Result<()> {
        let search = self.search()?;
        let output = self
            .destination
            .open(context, if self.lists { lists::COLUMNS } else { report::COLUMNS })?;
        let is_shared = self.trace.as_deref() == Some("-".as_ref()) && output.is_json_on_stdout();
        ensure!(!is_shared, "two outputs would go to -, and spoil the JSON; give one a file");
        let (mut trace, mut drawings) =
            (Trace::open(context, &self)?, Drawings::open(context, &self, &search)?);
        let mut job = BatchRun::new(output, &self.setting, context)?;
        job.by_beam = search.algorithm == Algorithm::Beam;
        job.shows_ids = !self.lists;
        let mut report = Report { options: &self, search: &search, is_after_page: false };
        let solve = |oracle: &Oracle, puzzles: &[&Puzzle]| match &mut trace {
            Some(trace) => puzzles.iter().map(|one| trace.solve(oracle, one, &search)).collect(),
            None => Ok(oracle.solve_each(puzzles, &search)?),
        };
        job.answer(&self.boards, BOARDS_AT_ONCE, solve, |job, record, result| {
            let (puzzle, mut checked) = match result {
                Some((puzzle, Ok(checked))) => (puzzle, checked),
                Some((_, Err(cause))) => {
                    let outcome = job.refuse(record, &cause, Exit::of_error(&cause));
                    return report.result(&mut job.output, record, Err(outcome));
                }
                None => return report.result(&mut job.output, record, Err(Exit::Bad)),
            };
            drawings.offer(record.line, puzzle, &checked, &job.oracle)?;
            if self.lists {
                report.gap(&mut job.output)?;
                lists::write(job, puzzle, &search, self.steps)?;
            }
            if self.all_paths {
                report.all_paths(job, record, &mut checked)?;
            } else {
                report.result(&mut job.output, record, Ok(&checked))?;
            }
            job.settle(record.line, puzzle, &checked.outcome.answer);
            explain::breach(context, puzzle, &search, &checked);
            Ok(())
        })?;
        trace.map(|Trace(output)| output.finish()).transpose()?;
        drawings.finish().and_then(|()| job.output.finish())
    }

    fn search(&self) -> Result<Search> {
        let informed = self.heuristic.is_some() || self.weight.is_some() || self.tuning.count_blank;
        let algorithm =
            self.algorithm.unwrap_or(Algorithm::implied(informed, self.tuning.width.is_some()));
        let by_oracle = algorithm == Algorithm::Oracle;
        let is_watched = self.lists || self.trace.is_some() || self.tree.is_some();
        ensure!(
            by_oracle || !self.all_paths,
            "--all-paths lists the oracle's paths; leave out --algorithm {algorithm}"
        );
        ensure!(
            !by_oracle || !is_watched,
            "the default, the oracle, has no search to show; add one, such as --algorithm astar"
        );
        ensure!(
            algorithm != Algorithm::Beam || !is_watched,
            "beam has no single search to show; choose another, such as --algorithm astar"
        );
        let metric = self.setting.metric();
        let heuristic = self.heuristic.clone().unwrap_or(Heuristic::default_for(metric));
        let search = self.tuning.search(algorithm, heuristic, self.weight.unwrap_or(1.0), metric);
        search.validate()?;
        for (flag, given, used) in [
            ("--heuristic", self.heuristic.is_some(), algorithm.is_informed()),
            ("--weight", self.weight.is_some(), algorithm.is_weighted()),
            ("--count-blank", self.tuning.count_blank, search.counts_blank()),
            ("--width", self.tuning.width.is_some(), algorithm == Algorithm::Beam),
        ] {
            if given && !used {
                note!("{flag} has no effect on {search}");
            }
        }
        Ok(search)
    }
}
