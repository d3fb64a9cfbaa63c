//! The flags that say how much of the machine to use.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::Args;
use tilebase::{Ranks, Resources};

use crate::{output::terminal, process::threads};

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Memory for tables and searches, such as 4GiB [default: what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = Resources::parse_bytes)]
    max_memory: Option<u64>,
    /// Leave only errors on standard error
    #[arg(short, long, global = true)]
    quiet: bool,
}

impl ResourceArgs {
    pub fn resources(&self, ranks: &Ranks) -> Result<Resources> {
        terminal::set_quiet(self.quiet || ranks.rank() > 0);
        self.threads.map(|threads| threads::start(Some(threads))).transpose()?;
        let resources = self.max_memory.into_iter().fold(Resources::new(), Resources::max_memory);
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
