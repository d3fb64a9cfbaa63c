//! The flags that ask what a large job would need, without running it.

use clap::{Args, value_parser};
use tilebase::Ranks;

/// The flags of a dry run.
#[derive(Args)]
pub struct DryRunArgs {
    /// Only print the memory and disk that the job needs
    #[arg(long)]
    dry_run: bool,
    /// Make the --dry-run estimate for this many MPI ranks
    #[arg(long, value_name = "N", requires = "dry_run", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    ranks: Option<u32>,
}

impl DryRunArgs {
    /// Returns the number of MPI ranks to plan for, or `None` if this is not a dry run. By default
    /// it is the number that are `running`.
    pub fn planned_ranks(&self, running: &Ranks) -> Option<usize> {
        if !self.dry_run {
            return None;
        }
        Some(self.ranks.map_or(running.size(), |ranks| ranks as usize))
    }
}
