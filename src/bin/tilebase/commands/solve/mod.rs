mod drawings;
mod report;
mod trace;

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{Algorithm, Checked, Error, Heuristic, Oracle, Puzzle, Record, Resources, Search};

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
                let results =
                    solve_all(&input::puzzles(records), &search, &mut oracle, trace.as_mut())?;
                for (record, result) in input::paired(records, results) {
                    let (puzzle, mut checked) = match (&record.puzzle, result) {
                        (Ok(puzzle), Some(Ok(checked))) => (puzzle, checked),
                        (_, refusal) => {
                            let refusal = refusal.and_then(Result::err);
                            if let Some(cause) = &refusal {
                                terminal::error(format_args!("{}{cause}", input.place(record)));
                            }
                            let outcome = refusal.as_ref().map_or(Exit::Bad, Exit::of_error);
                            report.result(record, Err(outcome))?;
                            exit.raise(outcome);
                            continue;
                        }
                    };
                    drawings.offer(puzzle, &checked, &search, &mut oracle)?;
                    if self.all_paths {
                        all_paths(record, &mut checked, &search, &mut oracle, &mut report)?;
                    } else {
                        report.result(record, Ok(&checked))?;
                    }
                    exit.raise(Exit::of(Some(&checked.outcome.answer)));
                    explainer.explain(&input, record, Some(&checked.outcome.answer), &mut oracle);
                    if let Some(breach) = checked.breach {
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

/// A board for which the heuristic can have no table spoils only its own row.
fn solve_all(
    puzzles: &[&Puzzle],
    search: &Search,
    oracle: &mut Oracle,
    mut trace: Option<&mut Trace>,
) -> Result<Vec<tilebase::Result<Checked>>> {
    let is_refusal = |cause: &Error| {
        matches!(cause, Error::Invalid(_) | Error::Memory { .. } | Error::TooLarge { .. })
    };
    if trace.is_none() {
        match oracle.solve(puzzles, search) {
            Err(cause) if is_refusal(&cause) => {}
            results => return Ok(results?.into_iter().map(Ok).collect()),
        }
    }
    let solve_one = |&puzzle: &&Puzzle| {
        let result = match &mut trace {
            Some(trace) => trace.solve(oracle, puzzle, search)?,
            None => oracle.solve(&[puzzle], search).map(|mut results| results.remove(0)),
        };
        match result {
            Err(cause) if !is_refusal(&cause) => Err(cause.into()),
            result => Ok(result),
        }
    };
    puzzles.iter().map(solve_one).collect()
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
        return report.result(record, Ok(checked));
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
        return report.result(record, Ok(checked));
    }
    report.count_of_all(count, distance)
}
