//! The output of `--dry-run`: what a count or a build would need.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{ByteSize, Forecast};

use crate::{
    context::Context,
    output::{OutputFile, text},
};

/// Prints what the job named `title` `needs` on this many MPI `ranks`, and then any `remarks`.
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

/// Returns a size as a plan shows it: `none`, in binary units, or with an exponent if it is vast.
pub fn size(bytes: u128) -> String {
    match u64::try_from(bytes) {
        Ok(0) => "none".into(),
        Ok(bytes) => format!("{:.2}", ByteSize::new(bytes)),
        Err(_) => format!("{:.1e} bytes", bytes as f64),
    }
}
