//! Defines the arguments of `tilebase solve`, and turns them into a search.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};
use tilebase::{Algorithm, Heuristic, Search};

use crate::args::{InputArgs, OutputArgs, PuzzleArgs, SearchArgs, values};

/// Find a path to the goal, and check whether it is a shortest one
///
/// By default, the oracle finds a shortest path. The oracle is tilebase's exact solver. With
/// --algorithm or --heuristic, a standard search such as A* runs instead. tilebase then counts the
/// nodes of that search, and compares its path with the shortest length from the oracle.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase solve 283104765 --goal spiral
  tilebase solve 013425786 --algorithm astar --lists
  tilebase solve 013425786 --algorithm astar --draw path.svg --tree tree.svg")]
#[command(after_long_help = "Examples:
  tilebase solve 283104765 --goal spiral
  tilebase solve 013425786 --algorithm astar --lists
  tilebase solve 013425786 --algorithm astar --draw path.svg --tree tree.svg
  tilebase solve 867254301 --algorithm astar --heuristic misplaced --trace steps.csv
  tilebase solve 867254301 --metric multi --compact --letters tile
  tilebase solve -i 10x10.txt --algorithm beam -o paths.csv")]
pub struct SolveArgs {
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// The search algorithm to run
    ///
    /// The default is oracle. If you give --heuristic, --weight or --count-blank, the default is
    /// astar. If you give --width, the default is beam.
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::algorithm())]
    algorithm: Option<Algorithm>,
    /// The heuristic for astar, idastar and greedy
    ///
    /// The default heuristic is "manhattan". With --metric multi, the default is the heuristic
    /// named "crossings", because Manhattan distance can be too high in that metric.
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::heuristic())]
    heuristic: Option<Heuristic>,
    /// Multiply the heuristic by K, so that f = g + K·h [default: 1]
    ///
    /// Here g is the number of moves so far, and h is the value of the heuristic. A weight above 1
    /// usually makes astar and idastar faster, but the path may be up to K times as long as a
    /// shortest path.
    #[arg(long, value_name = "K", value_parser = values::weight, allow_negative_numbers = true)]
    #[arg(hide_short_help = true)]
    weight: Option<f64>,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    /// Show the OPEN and CLOSED lists after each step
    ///
    /// OPEN holds the nodes that wait to be expanded. CLOSED holds the nodes that have been
    /// expanded.
    #[arg(long)]
    pub(super) lists: bool,
    /// List every shortest path
    #[arg(long, hide_short_help = true)]
    #[arg(conflicts_with_all = ["heuristic", "weight", "width", "trace", "tree", "lists"])]
    pub(super) all_paths: bool,
    #[command(flatten)]
    pub(super) search: SearchArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// Show every step of a long path, and every step and entry of --lists
    ///
    /// By default, the middle of a long path or a long search is left out.
    #[arg(long, hide_short_help = true)]
    pub(super) steps: bool,
    /// Write a CSV file with a row for each node that the search expands
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    pub(super) trace: Option<PathBuf>,
    /// Draw the boards along the path, as an SVG picture
    #[arg(long, value_name = "FILE")]
    pub(super) draw: Option<PathBuf>,
    /// Draw the search tree, as NAME.svg or NAME.dot
    ///
    /// A .dot file is for Graphviz.
    #[arg(long, value_name = "FILE")]
    pub(super) tree: Option<PathBuf>,
    /// The maximum number of boards that --tree draws, not counting the boards of the solution
    ///
    /// By default, the tree has as many boards as fit on a page.
    #[arg(long, value_name = "N", requires = "tree", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=100_000))]
    pub(super) tree_size: Option<u32>,
}

impl SolveArgs {
    /// Returns the search that the flags ask for. Prints a note for each flag that has no effect on
    /// that search. Fails if the flags contradict each other.
    pub(super) fn to_search(&self) -> Result<Search> {
        let mut request = self.search.request(self.puzzle.metric());
        request.algorithm = self.algorithm;
        request.heuristic.clone_from(&self.heuristic);
        request.weight = self.weight;
        let search = request.to_search();
        self.expect_flags_to_suit(search.algorithm)?;
        search.validate()?;
        for option in request.ignored_options() {
            note!("--{option} has no effect on {search}");
        }
        Ok(search)
    }

    /// Fails if the flags ask for an output that `algorithm` cannot give.
    fn expect_flags_to_suit(&self, algorithm: Algorithm) -> Result<()> {
        if self.all_paths {
            ensure!(
                algorithm == Algorithm::Oracle,
                "--all-paths works only with the oracle; leave out --algorithm {algorithm}"
            );
        }
        if self.lists || self.trace.is_some() || self.tree.is_some() {
            ensure!(
                algorithm != Algorithm::Oracle,
                "the oracle, which is the default, has no search to show for --lists, --trace or \
                 --tree; choose a search, such as --algorithm astar"
            );
            ensure!(
                algorithm != Algorithm::Beam,
                "beam has no single search to show for --lists, --trace or --tree; \
                 choose another, such as --algorithm astar"
            );
        }
        Ok(())
    }
}
