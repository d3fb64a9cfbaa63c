//! The arguments of `tilebase compare`, and the searches that they ask for.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use tilebase::{Algorithm, Heuristic, Search};

use crate::args::{InputArgs, OutputArgs, PuzzleArgs, SearchArgs, values};

/// Run several searches on the same boards, and compare their cost
///
/// Every combination of the given algorithms, heuristics and weights is run. The oracle, tilebase's
/// exact solver, checks the length of each path. For several boards, the results are means over
/// the boards at each distance.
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
    /// If no full table fits in memory, only the distances up to --max-depth are sampled.
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "input", "all"])]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub(super) sample: Option<u64>,
    /// The random seed for --sample [default: chosen at random, and printed]
    #[arg(long, value_name = "S", hide_short_help = true)]
    pub(super) seed: Option<u64>,
    /// Use every solvable board of the size
    #[arg(long, conflicts_with_all = ["board", "input"], hide_short_help = true)]
    pub(super) all: bool,
    /// Write a row for each board and search, instead of means
    #[arg(long, hide_short_help = true)]
    pub(super) each: bool,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    /// The searches, such as bfs,astar
    ///
    /// The default is bfs,dfs,astar, or just astar if you give --heuristic or --weight.
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = values::algorithm())]
    algorithm: Vec<Algorithm>,
    /// The heuristics for astar, idastar and greedy
    ///
    /// The default is misplaced,manhattan, or just manhattan if you give --algorithm or --weight.
    /// With --metric multi it is crossings.
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = values::heuristic())]
    heuristic: Vec<Heuristic>,
    /// The weights K in f = g + K·h, such as 1,1.5,2
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = values::weight)]
    weight: Vec<f64>,
    #[command(flatten)]
    pub(super) search: SearchArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// Draw the costs as an SVG chart
    ///
    /// The chart shows the nodes against the distance. If all boards have one distance, it shows
    /// them against the weight if there are several weights, and otherwise as bars.
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<PathBuf>,
}

impl CompareArgs {
    /// Returns the searches to compare, and notes any flag that has no effect on them.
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
