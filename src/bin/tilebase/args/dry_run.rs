//! Defines `--dry-run` and `--ranks`. They estimate the memory and disk space that a large job
//! needs, without running the job.

use clap::{Args, value_parser};
use tilebase::Ranks;

/// The flags of a dry run.
#[derive(Args)]
pub struct DryRunArgs {
    /// Only print the memory and disk that the job needs
    #[arg(long)]
    dry_run: bool,
    /// Make the --dry-run estimate for a job with N MPI ranks (processes)
    #[arg(long, value_name = "N", requires = "dry_run", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    ranks: Option<u32>,
}

impl DryRunArgs {
    /// Returns the number of MPI ranks that the estimate is for, or `None` if this is not a dry
    /// run. Without `--ranks`, it is the number of MPI ranks that are `running` now.
    pub fn planned_ranks(&self, running: &Ranks) -> Option<usize> {
        if !self.dry_run {
            return None;
        }
        Some(self.ranks.map_or(running.size(), |ranks| ranks as usize))
    }
}
