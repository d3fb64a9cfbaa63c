//! Prints the output of `--dry-run`, which is called a *plan*. It estimates the memory, disk space
//! and network traffic that `histogram` or `build` would need.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{ByteSize, Forecast};

use crate::{
    context::Context,
    output::{OutputFile, text},
};

/// Prints a plan. `title` describes the job, and `ranks` is its number of MPI ranks (processes).
/// `needs` holds the estimates, and `remarks` is extra text for the end.
pub fn print(
    context: &Context,
    title: &str,
    ranks: usize,
    needs: &Forecast,
    remarks: &str,
) -> Result<()> {
    let states = match u64::try_from(needs.states) {
        Ok(states) => HumanCount(states).to_string(),
        Err(_) => format!("{:.1e}", needs.states as f64),
    };
    let memory = size(needs.memory);
    let disk = size(needs.disk);
    let traffic = size(needs.traffic);
    let per_rank = if ranks > 1 { " a rank" } else { "" };
    let ranks = text::counted(ranks as u64, "rank");
    let plan = format!(
        "{title}, on {ranks}\n\n\
         states   {states}\n\
         memory   {memory}{per_rank}\n\
         disk     {disk}\n\
         traffic  {traffic}\n\
         {remarks}"
    );
    let mut stdout = OutputFile::open(&context.files, None, false)?;
    stdout.write(plan.as_bytes())?;
    stdout.finish()
}

/// Formats a number of bytes for a plan, in units such as GiB. Zero is written as `none`. A number
/// that does not fit in 64 bits is written with an exponent.
pub fn size(bytes: u128) -> String {
    match u64::try_from(bytes) {
        Ok(0) => "none".into(),
        Ok(bytes) => format!("{:.2}", ByteSize::new(bytes)),
        Err(_) => format!("{:.1e} bytes", bytes as f64),
    }
}
