//! The flags and the words for a count that is too large for one machine's memory.

use std::{path::PathBuf, time::Duration};

use anyhow::{Context as _, Result};
use clap::Args;
use tilebase::{Board, Census, Counted, Error, Metric, Ranks};

use crate::{
    args::dry_run, args::dry_run::DryRun, context::Context, exit_code::Exit, output::text,
    process::signals,
};

#[derive(Args)]
#[command(next_help_heading = "Large counts")]
pub struct Scale {
    /// Count only up to this distance, on any shape
    #[arg(long, value_name = "N")]
    pub max_depth: Option<u32>,
    /// Keep checkpoints here, and what exceeds the memory; the same command resumes
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    /// The minutes between checkpoints; 0 for every pass [default: 30]
    #[arg(long, value_name = "MINUTES", requires = "work_dir", allow_negative_numbers = true, value_parser = minutes)]
    checkpoint_every: Option<Duration>,
    /// Also write the boards at the greatest distance, as CSV or JSON
    #[arg(long, value_name = "FILE", conflicts_with = "max_depth")]
    pub farthest: Option<PathBuf>,
    #[command(flatten)]
    pub dry_run: DryRun,
}

fn minutes(text: &str) -> Result<Duration> {
    let time = text.parse().ok().and_then(|it: f64| Duration::try_from_secs_f64(60.0 * it).ok());
    time.context("write a number of minutes, such as 30, 0.5 or 0")
}

impl Scale {
    pub fn census(&self, goal: &Board, metric: Metric, ranks: &Ranks) -> Census {
        let mut census = Census::new(goal);
        census.metric = metric;
        (census.max_depth, census.farthest) = (self.max_depth, self.farthest.is_some());
        (census.work_dir, census.ranks) = (self.work_dir.clone(), ranks.clone());
        census.checkpoint_every = self.checkpoint_every.unwrap_or(census.checkpoint_every);
        census
    }
}

/// Counts, or says what the ways on are.
pub fn count(census: &Census, context: &Context) -> Result<Option<Counted>> {
    if census.work_dir.is_some() {
        signals::catch_signals();
    }
    let (refusal, has_index) = match census.run(&context.resources) {
        Ok(counted) => {
            if let Some(folder) = census.work_dir.as_ref().filter(|_| counted.spilled > 0) {
                note!(
                    "{} spilled to {} in all",
                    dry_run::bytes(counted.spilled.into()),
                    folder.display()
                );
            }
            if counted.sent > 0 {
                note!("the ranks sent each other {}", dry_run::bytes(counted.sent.into()));
            }
            return Ok(Some(counted));
        }
        Err(refusal @ (Error::Memory { .. } | Error::TooLarge { .. })) => {
            (refusal, tilebase::Index::new(&census.goal).is_ok())
        }
        Err(other) => return Err(other.into()),
    };
    let ways = [
        (
            has_index && census.work_dir.is_none(),
            "--work-dir DIR  keeps on disk what exceeds the memory",
        ),
        (census.max_depth.is_none(), "--max-depth N   counts only the first rows"),
        (census.max_depth.is_some(), "--max-depth N   takes less memory with a smaller N"),
        (has_index, "mpirun -n N     shares the count among more machines"),
        (has_index, "--dry-run       says what it takes, with --ranks N too"),
    ];
    let ways: Vec<_> = ways.iter().filter(|way| way.0).map(|way| way.1).collect();
    error!("{refusal}. Or else:\n  {}", ways.join("\n  "));
    context.raise(Exit::Limit);
    Ok(None)
}

pub fn plan(census: &Census, ranks: usize, context: &Context) -> Result<()> {
    let mut with_folder = census.clone();
    with_folder.work_dir.get_or_insert_default();
    let (needs, spilling) = (
        census.forecast(ranks, &context.resources)?,
        with_folder.forecast(ranks, &context.resources)?,
    );
    let [least, disk, allowed] =
        [spilling.least_memory, spilling.disk, needs.allowed].map(dry_run::bytes);
    let for_what = format!("for two checkpoints, and what exceeds the {allowed} allowed here.\n");
    let remarks = match (spilling.disk > 0, &census.work_dir) {
        (true, Some(_)) => {
            format!("\nAll but {least} of that memory can spill. The disk is\n{for_what}")
        }
        (true, None) if needs.memory > needs.allowed => {
            format!("\nWith --work-dir, {least} of memory will do, and {disk} of disk:\n{for_what}")
        }
        _ => String::new(),
    };
    let shape = census.goal.shape();
    let title = match census.max_depth {
        Some(depth) => format!("upper bounds for counting the {shape} to distance {depth}"),
        None => format!("counting the {shape}"),
    };
    dry_run::print(context, &(title + &text::metric_suffix(census.metric)), ranks, &needs, &remarks)
}
