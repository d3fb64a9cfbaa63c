//! The flags that every command takes: how many threads and how much memory to use, and whether to
//! print messages.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::{Args, value_parser};
use tilebase::{Ranks, Resources};

use crate::{output::terminal, process::threads};

/// The global flags.
#[derive(Args)]
pub struct ResourceArgs {
    /// The number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The most memory that tables and searches may use, such as 4GiB [default: all that is free]
    #[arg(long, global = true, value_name = "SIZE", hide_short_help = true)]
    #[arg(value_parser = Resources::parse_bytes)]
    max_memory: Option<u64>,
    /// Print no notes, warnings or progress; errors are still printed
    #[arg(short, long, global = true, hide_short_help = true)]
    quiet: bool,
}

impl ResourceArgs {
    /// Applies the flags to this process, and returns the memory budget and progress callback for
    /// the library. Of several MPI ranks, all but the first are quiet.
    pub fn apply(&self, ranks: &Ranks) -> Result<Resources> {
        terminal::set_quiet(self.quiet || ranks.rank() > 0);
        if self.threads.is_some() {
            threads::start(self.threads)?;
        }
        let mut resources = Resources::new();
        if let Some(bytes) = self.max_memory {
            resources = resources.max_memory(bytes);
        }
        Ok(resources.on_progress(|progress| {
            if progress.is_news {
                note!("{}", progress.task);
            } else {
                terminal::progress(progress.task, progress.done, progress.total);
            }
            ControlFlow::Continue(())
        }))
    }
}
