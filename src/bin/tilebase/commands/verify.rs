use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::{HumanBytes, HumanCount};
use tilebase::{Error, Fault, Metric, Table, Verification};

use crate::{
    context::Context, exit_code::Exit, output::OutputArgs, output::encoder::Value, output::text,
};

/// Describe a stored table, and check its contents
#[derive(Args)]
#[command(after_help = "Example:
  tilebase verify 3x4.tb")]
pub struct Verify {
    /// A file from `build`
    file: PathBuf,
    /// Test only the checksums
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    destination: OutputArgs,
}

impl Verify {
    pub fn run(self, context: &Context) -> Result<()> {
        let Err(error) = self.verify(context) else { return Ok(()) };
        match error.downcast_ref() {
            // Damage is this command's "no". A file that is no table of ours is bad input.
            Some(Error::Table { fault, .. })
                if !matches!(fault, Fault::NotATable | Fault::NewerVersion(_)) =>
            {
                error!("{error}");
                context.raise(Exit::No);
                Ok(())
            }
            _ => Err(error),
        }
    }

    fn verify(&self, context: &Context) -> Result<()> {
        let resources = &context.resources;
        let columns = "kind,size,goal,states,radius,bytes,check";
        let (mut output, table) =
            (self.destination.open_for_check(context, columns)?, Table::open(&self.file)?);
        let (kind, shape, goal, bytes) =
            (table.kind(), table.shape(), table.goal(), table.file_bytes());
        let histogram = table.distances(&goal).ok().map(|all| all.histogram().clone());
        let extent = histogram.map(|histogram| (histogram.total(), histogram.radius()));
        let metric = table.metric();
        output.offer_column("metric", metric != Metric::Single);
        if output.is_text() {
            let (name, size, metric) =
                (self.file.display(), HumanBytes(bytes), text::metric_suffix(metric));
            output.line(format_args!("{name}: {shape} {kind} table{metric}, {size}"))?;
            output.line(format_args!("goal {goal}, and its turns, mirrors and renamings"))?;
            if let Some((states, radius)) = extent {
                output.line(format_args!("{} states, radius {radius}", HumanCount(states)))?;
            }
            output.flush()?;
        }
        let check =
            if self.quick { table.verify_checksums(resources) } else { table.verify(resources) }?;
        if output.is_text() {
            let meaning = match check {
                Verification::Proof => "each distance is proved from its neighbours",
                Verification::Rebuild => "it equals a fresh rebuild, byte for byte",
                _ => "the contents were not checked",
            };
            output.line(format_args!("ok: the checksums hold; {meaning}"))?;
        } else {
            let [kind, shape, check, metric] =
                [&kind as _, &shape as _, &check as _, &metric as _].map(Value::Shown);
            let (goal, bytes, (states, radius)) =
                (Value::Board(&goal), Value::Number(bytes), extent.unzip());
            output.row(&[kind, shape, goal, states.into(), radius.into(), bytes, check, metric])?;
        }
        output.finish()
    }
}
