//! Defines the arguments of `tilebase compare`, and turns them into a list of searches.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use tilebase::{Algorithm, Heuristic, Search};

use crate::args::{InputArgs, OutputArgs, PuzzleArgs, SearchArgs, values};

/// Run several searches on the same boards, and compare their cost
///
/// This runs every combination of the given algorithms, heuristics and weights. The oracle, which
/// is tilebase's exact solver, checks the length of each path. If there are several boards, they
/// are grouped by distance, and the output shows the averages of each group.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase compare 216408753 --goal spiral
  tilebase compare 867254301 --weight 1,1.5,2,5 --plot weights.svg
  tilebase compare -i boards.txt --each -o runs.csv
  tilebase compare --sample 100 --seed 1 -o costs.csv --plot costs.svg")]
pub struct CompareArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// Use N random boards at each distance
    ///
    /// If a table of all distances does not fit in memory, only the distances up to --max-depth are
    /// sampled.
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "input", "all"])]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub(super) sample: Option<u64>,
    /// The random seed for --sample [default: chosen at random, and printed]
    #[arg(long, value_name = "S", hide_short_help = true)]
    pub(super) seed: Option<u64>,
    /// Use every solvable board of the chosen size
    #[arg(long, conflicts_with_all = ["board", "input"], hide_short_help = true)]
    pub(super) all: bool,
    /// Show the result of every search on every board
    ///
    /// The output then has one row for each pair of a board and a search. Without this flag, it has
    /// only the averages over the boards.
    #[arg(long, hide_short_help = true)]
    pub(super) each: bool,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    /// The search algorithms to run, such as bfs,astar
    ///
    /// The default is bfs,dfs,astar. If you give --heuristic or --weight, the default is only
    /// astar.
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = values::algorithm())]
    algorithm: Vec<Algorithm>,
    /// The heuristics for astar, idastar and greedy
    ///
    /// The default is misplaced,manhattan. If you give --algorithm or --weight, the default is only
    /// manhattan. With --metric multi, the default is the heuristic named "crossings".
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = values::heuristic())]
    heuristic: Vec<Heuristic>,
    /// The weights K to multiply the heuristic by, such as 1,1.5,2
    ///
    /// A search ranks its nodes by f = g + K·h. Here g is the number of moves so far, and h is the
    /// value of the heuristic.
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::weight)]
    weight: Vec<f64>,
    #[command(flatten)]
    pub(super) search: SearchArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// Draw the costs as an SVG chart
    ///
    /// If the boards have different distances, the chart shows the number of nodes at each
    /// distance. If all boards have the same distance, it shows one bar for each search. But if
    /// there are also several weights, it shows the number of nodes at each weight.
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<PathBuf>,
}

impl CompareArgs {
    /// Returns the searches to compare. Prints a note if `--heuristic` or `--weight` has no effect
    /// on any of them.
    pub(super) fn searches(&self) -> Result<Vec<Search>> {
        let request = self.search.request(self.puzzle.metric());
        let searches = request.to_searches(&self.algorithm, &self.heuristic, &self.weight)?;
        let mut algorithms = searches.iter().map(|search| search.algorithm);
        if !self.heuristic.is_empty() && !algorithms.clone().any(Algorithm::is_informed) {
            note!("--heuristic has no effect on these searches");
        }
        if !self.weight.is_empty() && !algorithms.any(Algorithm::is_weighted) {
            note!("--weight has no effect on these searches");
        }
        Ok(searches)
    }
}
