use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::HumanBytes;
use tilebase::{Resources, Shape, Table, TableKind};

use crate::{interrupt, options::Target, output, search_options::named};

/// Build a table and store it in a file
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase build 3x4 -o 3x4.tb
  tilebase query \"0 8 2 9/11 7 10 5/4 3 6 1\" --table 3x4.tb")]
pub struct Build {
    /// ROWSxCOLS [default: the goal's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// What to keep [default: byte up to 12 cells, bit for 14, patterns for 15 and 16]
    #[arg(long, ignore_case = true, value_parser = named::<TableKind>(TableKind::NAMES))]
    kind: Option<TableKind>,
    #[command(flatten)]
    target: Target,
    /// The file, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Build {
    pub fn run(self, resources: &Resources) -> Result<()> {
        let goal = self.target.board(self.shape, None)?;
        let kind = self.kind.unwrap_or(TableKind::default_for(goal.shape()));
        let path = if self.output.as_os_str() == "-" { "/dev/stdout".into() } else { self.output };
        if ["csv", "json", "jsonl", "npy", "txt"].contains(&&*output::extension(&path)) {
            warning!(
                "{} will hold a table in tilebase's own format; `export` writes the others",
                path.display()
            );
        }
        let table = Table::build_into(interrupt::replace(&path)?, &goal, kind, resources)?;
        let (shape, size) = (goal.shape(), HumanBytes(table.file_bytes()));
        note!("{} holds the {shape} {kind} table for {goal} ({size})", path.display());
        Ok(())
    }
}
