use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::{HumanBytes, HumanCount};
use tilebase::{Error, Fault, Resources, Table, Verification};

use crate::{output::Destination, rows::Cell, status::Exit, terminal};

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
    destination: Destination,
}

impl Verify {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let Err(error) = self.verify(resources) else { return Ok(Exit::Yes) };
        match error.downcast_ref() {
            // Damage is this command's "no". A file that is no table of ours is bad input.
            Some(Error::Table { fault, .. })
                if !matches!(fault, Fault::NotATable | Fault::NewerVersion(_)) =>
            {
                terminal::error(error);
                Ok(Exit::No)
            }
            _ => Err(error),
        }
    }

    fn verify(&self, resources: &Resources) -> Result<()> {
        let mut output = self
            .destination
            .open(&["kind", "size", "goal", "states", "radius", "bytes", "check"])?;
        let table = Table::open(&self.file)?;
        let (kind, shape, goal, bytes) =
            (table.kind(), table.shape(), table.goal(), table.file_bytes());
        let extent = table
            .distances(&goal)
            .ok()
            .map(|distances| (distances.histogram().total(), distances.histogram().radius()));
        let mut rows = output.rows();
        if rows.is_text() {
            rows.line(format_args!(
                "{}: {shape} {kind} table, {}",
                self.file.display(),
                HumanBytes(bytes)
            ))?;
            rows.line(format_args!("goal {goal}, and its turns, mirrors and renamings"))?;
            if let Some((states, radius)) = extent {
                rows.line(format_args!("{} states, radius {radius}", HumanCount(states)))?;
            }
            output.write(std::mem::replace(&mut rows, output.rows()))?;
        }
        let (check, meaning) = match if self.quick {
            table.verify_checksums(resources)
        } else {
            table.verify(resources)
        }? {
            Verification::Proof => ("proof", "each distance is proved from its neighbours"),
            Verification::Rebuild => ("rebuild", "it equals a fresh rebuild, byte for byte"),
            _ => ("checksums", "the contents were not checked"),
        };
        if rows.is_text() {
            rows.line(format_args!("ok: the checksums hold; {meaning}"))?;
        } else {
            let (states, radius) = extent.unzip();
            let [kind, shape, goal] = [Cell::Shown(&kind), Cell::Shown(&shape), Cell::Shown(&goal)];
            rows.row(&[
                kind,
                shape,
                goal,
                states.into(),
                radius.into(),
                Cell::Number(bytes),
                Cell::Shown(&check),
            ])?;
        }
        output.write(rows)?;
        output.finish()
    }
}
