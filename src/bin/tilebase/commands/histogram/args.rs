//! The arguments of `tilebase histogram`.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use tilebase::{Board, Census, Ranks, Shape};

use crate::args::{DryRunArgs, OutputArgs, PuzzleArgs, ReadArgs, values};

/// Count the boards at each distance from the goal
///
/// With --input, this instead tests whether the boards in a file are fairly shuffled.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase histogram
  tilebase histogram 3x4 --goal spiral -o spiral.csv --plot spiral.svg
  tilebase histogram 2x5 --metric multi
  tilebase histogram 5x5 --max-depth 20
  tilebase histogram 3x5 --work-dir work --farthest hardest.csv
  tilebase histogram -i shuffled.txt")]
#[command(mut_group("ReadArgs", |group| group.requires("input")))]
#[command(mut_arg("size", |size| size.hide_short_help(true)))]
pub struct HistogramArgs {
    /// The size, such as 3x4 [default: the goal's or the table's, or else 3x3]
    #[arg(value_name = "SIZE")]
    pub(super) shape: Option<Shape>,
    /// Test whether the boards in a file are fairly shuffled
    ///
    /// Their distances are compared with the exact distribution. The exit code is 1 if they are
    /// biased, or if any board is unsolvable.
    #[arg(short, long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["max_depth", "work_dir", "farthest", "dry_run"])]
    pub(super) input: Option<PathBuf>,
    #[command(flatten)]
    pub(super) reading: ReadArgs,
    #[command(flatten)]
    pub(super) puzzle: PuzzleArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// Draw the histogram as SVG
    #[arg(long, value_name = "FILE")]
    pub(super) plot: Option<PathBuf>,
    /// Draw the bars on a log scale, which makes small counts visible
    #[arg(long, hide_short_help = true)]
    pub(super) log: bool,
    #[command(flatten)]
    pub(super) large: LargeCountArgs,
}

/// The flags for a count that may be too large for the memory.
#[derive(Args)]
#[command(next_help_heading = "Large counts")]
pub(super) struct LargeCountArgs {
    /// Count only up to this distance; works on any size
    #[arg(long, value_name = "N")]
    pub max_depth: Option<u32>,
    /// Use this folder for checkpoints, and for data that does not fit in memory
    ///
    /// If the count is interrupted, run the same command again to resume it.
    #[arg(long, value_name = "DIR", hide_short_help = true)]
    work_dir: Option<PathBuf>,
    /// The minutes between checkpoints, or 0 for one after every pass of the search [default: 30]
    #[arg(long, value_name = "MINUTES", requires = "work_dir", hide_short_help = true)]
    #[arg(allow_negative_numbers = true, value_parser = values::minutes)]
    checkpoint_every: Option<Duration>,
    /// Also write the boards at the greatest distance to a file, as CSV or JSON
    #[arg(long, value_name = "FILE", conflicts_with = "max_depth", hide_short_help = true)]
    pub farthest: Option<PathBuf>,
    #[command(flatten)]
    pub dry_run: DryRunArgs,
}

impl HistogramArgs {
    /// Returns the count that the flags ask for.
    pub(super) fn census(&self, goal: &Board, ranks: &Ranks) -> Census {
        let mut census = Census::new(goal);
        census.metric = self.puzzle.metric();
        census.ranks = ranks.clone();
        census.max_depth = self.large.max_depth;
        census.farthest = self.large.farthest.is_some();
        census.work_dir.clone_from(&self.large.work_dir);
        if let Some(interval) = self.large.checkpoint_every {
            census.checkpoint_every = interval;
        }
        census
    }
}
