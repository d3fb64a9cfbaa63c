//! `--dry-run`: what a job would take.

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use tilebase::{Forecast, Ranks};

use crate::{context::Context, output::OutputFile, output::text};

#[derive(Args)]
pub struct DryRun {
    /// Say what the job would take, and do nothing
    #[arg(long)]
    dry_run: bool,
    /// Plan for this many MPI ranks
    #[arg(long, value_name = "N", requires = "dry_run", value_parser = clap::value_parser!(u32).range(1..))]
    ranks: Option<u32>,
}

impl DryRun {
    /// The ranks to plan for, if a plan is what is wanted.
    pub fn ranks(&self, started: &Ranks) -> Option<usize> {
        self.dry_run.then(|| self.ranks.map_or(started.size(), |ranks| ranks as usize))
    }
}

/// Prints a plan: its title, what the job `needs`, and any `remarks`.
pub fn print(
    context: &Context,
    title: &str,
    ranks: usize,
    needs: &Forecast,
    remarks: &str,
) -> Result<()> {
    let states = u64::try_from(needs.states);
    let states =
        states.map_or(format!("{:.1e}", needs.states as f64), |it| HumanCount(it).to_string());
    let [memory, disk, traffic] = [needs.memory, needs.disk, needs.traffic].map(bytes);
    let (on, each) = (text::counted(ranks as u64, "rank"), if ranks > 1 { " a rank" } else { "" });
    let plan = format!(
        "{title}, on {on}\n\n\
         states   {states}\nmemory   {memory}{each}\ndisk     {disk}\ntraffic  {traffic}\n{remarks}"
    );
    let mut sink = OutputFile::open(&context.files, None, false)?;
    sink.write(plan.as_bytes()).and_then(|()| sink.finish())
}

/// A size in binary units, or `none`.
pub fn bytes(bytes: u128) -> String {
    match u64::try_from(bytes) {
        Ok(0) => "none".into(),
        Ok(bytes) => indicatif::HumanBytes(bytes).to_string(),
        Err(_) => format!("{:.1e} bytes", bytes as f64),
    }
}
