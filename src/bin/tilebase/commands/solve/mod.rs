mod drawings;
mod report;
mod trace;

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{Algorithm, Checked, Heuristic, Oracle, Record, Resources, Search};

use self::{drawings::Drawings, report::Report, trace::Trace};
use crate::{
    explain::{self, Explainer},
    input::{self, Source},
    options::Setting,
    output::Destination,
    search_options::{self, Tuning},
    status::Exit,
    terminal,
};

/// Paths can pass 100,000 moves, so only this many are held at once.
const BOARDS_AT_ONCE: usize = 256;

/// Find a path, and check it against the optimum
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase solve 283104765 --goal spiral
  tilebase solve 867254301 --algorithm astar --heuristic misplaced --trace steps.csv
  tilebase solve 013425786 --algorithm astar --draw path.svg --tree tree.dot")]
pub struct Solve {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setting: Setting,
    /// The search [default: oracle; astar if a heuristic or a weight is given]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = search_options::algorithm())]
    algorithm: Option<Algorithm>,
    /// The h of astar, idastar and greedy [default: manhattan]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = search_options::heuristic())]
    heuristic: Option<Heuristic>,
    /// Make f = g + K·h [default: 1]
    #[arg(long, value_name = "K", value_parser = search_options::weight, allow_negative_numbers = true)]
    weight: Option<f64>,
    /// List every optimal path
    #[arg(long, conflicts_with_all = ["heuristic", "weight", "trace", "tree"])]
    all_paths: bool,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    destination: Destination,
    /// Show every board of a long path
    #[arg(long)]
    steps: bool,
    /// Write each expansion to a CSV file
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw the path as an SVG strip of boards
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
    /// Write the search tree for Graphviz: dot -Tsvg FILE
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
}

impl Solve {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let search = self.search()?;
        let mut report = Report::new(&self, &search)?;
        let mut trace = Trace::open(&self)?;
        let mut drawings = Drawings::open(&self)?;
        let mut oracle = self.setting.oracle(resources)?;
        let mut input = self.source.open(&self.setting)?;
        let (mut exit, mut explainer) = (Exit::Yes, Explainer::default());
        while let Some(records) = report.next_batch(&mut input)? {
            for records in records.chunks(BOARDS_AT_ONCE) {
                let puzzles = input::puzzles(records);
                let results = match &mut trace {
                    Some(trace) => puzzles
                        .iter()
                        .map(|puzzle| trace.solve(&mut oracle, puzzle, &search))
                        .collect::<Result<_>>()?,
                    None => oracle.solve(&puzzles, &search)?,
                };
                for (record, mut checked) in input::paired(records, results) {
                    if let (Ok(puzzle), Some(checked)) = (&record.puzzle, &checked) {
                        drawings.offer(puzzle, checked, &search, &mut oracle)?;
                    }
                    match &mut checked {
                        Some(checked) if self.all_paths => {
                            all_paths(record, checked, &search, &mut oracle, &mut report)?;
                        }
                        checked => report.result(record, checked.as_ref())?,
                    }
                    let answer = checked.as_ref().map(|checked| &checked.outcome.answer);
                    exit.raise(Exit::of(answer));
                    explainer.explain(&input, record, answer, &mut oracle);
                    if let (Ok(puzzle), Some(breach)) =
                        (&record.puzzle, checked.and_then(|checked| checked.breach))
                    {
                        explain::breach(puzzle, &search, breach);
                        exit.raise(Exit::Caught);
                    }
                }
            }
        }
        trace.map(Trace::finish).transpose()?;
        report.finish()?;
        drawings.finish();
        Ok(exit.max(input.exit))
    }

    fn search(&self) -> Result<Search> {
        let informed = self.heuristic.is_some() || self.weight.is_some() || self.tuning.count_blank;
        let algorithm =
            self.algorithm.unwrap_or(if informed { Algorithm::AStar } else { Algorithm::Oracle });
        let by_oracle = algorithm == Algorithm::Oracle;
        ensure!(
            by_oracle || !self.all_paths,
            "--all-paths lists the oracle's paths; leave out --algorithm {algorithm}"
        );
        ensure!(
            !by_oracle || self.trace.is_none() && self.tree.is_none(),
            "the oracle has no search to show; add one, such as --algorithm astar"
        );
        let heuristic = self.heuristic.clone().unwrap_or_default();
        let counts_blank = algorithm.is_informed()
            && matches!(heuristic, Heuristic::Misplaced | Heuristic::Manhattan);
        let search = self.tuning.search(algorithm, heuristic, self.weight.unwrap_or(1.0));
        for (flag, given, used) in [
            ("--heuristic", self.heuristic.is_some(), algorithm.is_informed()),
            ("--weight", self.weight.is_some(), algorithm.is_weighted()),
            ("--count-blank", self.tuning.count_blank, counts_blank),
        ] {
            if given && !used {
                terminal::note(format_args!("{flag} has no effect on {search}"));
            }
        }
        Ok(search)
    }
}

/// Reports each optimal path of a board for which `checked` holds the first.
fn all_paths(
    record: &Record,
    checked: &mut Checked,
    search: &Search,
    oracle: &mut Oracle,
    report: &mut Report<'_>,
) -> Result<()> {
    use tilebase::Answer::{Found, Limit};
    let (Ok(puzzle), Found(distance)) = (&record.puzzle, checked.distance) else {
        return report.result(record, Some(checked));
    };
    let (mut count, mut written) = (0, Ok(()));
    let listed = oracle.all_paths(puzzle, search, |path| {
        count += 1;
        checked.outcome.answer = Found(path);
        written = report.one_of_all(record, checked);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    written?;
    if let Limit(stop) = listed {
        checked.outcome.answer = Limit(stop);
        return report.result(record, Some(checked));
    }
    report.count_of_all(count, distance)
}
