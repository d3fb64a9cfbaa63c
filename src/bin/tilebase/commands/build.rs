use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use indicatif::HumanBytes;
use tilebase::{Forecast, Replacement, Shape, Table, TableKind};

use crate::{
    args::GoalArgs, args::dry_run, args::dry_run::DryRun, args::named, context::Context, output,
    output::text, process::signals,
};

/// Build a table and store it in a file
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase build 3x4 -o 3x4.tb
  tilebase query \"0 8 2 9/11 7 10 5/4 3 6 1\" --table 3x4.tb")]
pub struct Build {
    /// ROWSxCOLS [default: the goal's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// What to keep [default: byte up to 12 cells, bit for 14, patterns for 15 to 25; multi-tile: byte]
    #[arg(long, ignore_case = true, value_parser = named::<TableKind>(TableKind::NAMES))]
    kind: Option<TableKind>,
    #[command(flatten)]
    target: GoalArgs,
    /// The file, which is replaced whole or not at all
    #[arg(short, long, value_name = "FILE", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    #[command(flatten)]
    dry_run: DryRun,
}

impl Build {
    pub fn run(self, context: &Context) -> Result<()> {
        let ranks = &context.ranks;
        let resources = &context.resources;
        let goal = ranks.agree(self.target.board(self.shape, None))?;
        let (shape, is_first) = (goal.shape(), ranks.rank() == 0);
        let metric = self.target.metric;
        let kind = self.kind.unwrap_or(TableKind::default_for(shape, metric));
        let in_metric = text::metric_suffix(metric);
        if let Some(ranks) = self.dry_run.ranks(ranks) {
            let title = format!("building the {shape} {kind} table{in_metric}");
            let print = || {
                dry_run::print(
                    context,
                    &title,
                    ranks,
                    &Forecast::of_build(&goal, kind, metric, ranks)?,
                    "",
                )
            };
            return is_first.then(print).unwrap_or(Ok(()));
        }
        let path = self.output.filter(|it| it.as_os_str() != "-").unwrap_or("/dev/stdout".into());
        let file = ranks.agree(is_first.then(|| open(&path)).transpose())?;
        let size = HumanBytes(Table::build_together(ranks, file, &goal, kind, metric, resources)?);
        note!("{} holds the {shape} {kind} table for {goal}{in_metric} ({size})", path.display());
        Ok(())
    }
}

fn open(path: &Path) -> tilebase::Result<Replacement> {
    if ["csv", "json", "jsonl", "npy", "txt"].contains(&&*output::extension(path)) {
        warning!(
            "{} will hold a table in tilebase's own format; `export` writes the others",
            path.display()
        );
    }
    signals::create_replacement(path)
}
