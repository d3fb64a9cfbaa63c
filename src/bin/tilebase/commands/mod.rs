//! Lists the program's commands, and runs the command that the user chose.
//!
//! Each command is in a file or folder with the same name. It is a struct that holds the command's
//! arguments and has a `run` method. The doc comment of that struct is the command's help text.
//!
//! Two modules here are not commands:
//!
//! - `plan` prints the output of `--dry-run`, for `histogram` and `build`.
//! - `search_row` defines the output row that `solve` and `compare --each` share.

mod apply;
mod build;
mod check;
mod compare;
mod completions;
mod export;
mod generate;
mod histogram;
mod plan;
mod query;
mod rank;
mod search_row;
mod solve;
mod unrank;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{args::ResourceArgs, context::Context};

/// Exact distances for every state of a sliding-tile puzzle
#[derive(Parser)]
#[command(version, max_term_width = 100)]
#[command(after_help = INTRODUCTION, after_long_help = format!("{INTRODUCTION}\n\n{EXIT_CODES}"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub resources: ResourceArgs,
}

const INTRODUCTION: &str = "\
Examples (a board is its tiles, row by row, with 0 for the blank):
  tilebase solve \"1 2 3/4 0 6/7 5 8\"
  tilebase query 867254301
  tilebase histogram 3x3

The oracle is tilebase's exact solver. It finds shortest paths with a table of
all distances, or with a search if that is faster. tilebase uses the oracle to
check its other searches, and to grade your answers.";

const EXIT_CODES: &str = "\
Exit codes:
  0  success
  1  a board cannot reach its goal, or a check failed
  2  bad usage, input or file
  3  a limit on nodes, time, depth or memory stopped the work
  4  internal error: a search disagreed with the oracle; please report it";

#[derive(Subcommand)]
pub enum Command {
    Histogram(histogram::HistogramArgs),
    Query(query::QueryArgs),
    Solve(solve::SolveArgs),
    Compare(compare::CompareArgs),
    #[command(subcommand)]
    Check(check::Check),
    Generate(generate::GenerateArgs),
    Apply(apply::ApplyArgs),
    Export(export::ExportArgs),
    Build(build::BuildArgs),
    Verify(verify::VerifyArgs),
    Rank(rank::RankArgs),
    Unrank(unrank::UnrankArgs),
    Completions(completions::CompletionsArgs),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Histogram(args) => args.run(context),
            Self::Query(args) => args.run(context),
            Self::Solve(args) => args.run(context),
            Self::Compare(args) => args.run(context),
            Self::Check(args) => args.run(context),
            Self::Generate(args) => args.run(context),
            Self::Apply(args) => args.run(context),
            Self::Export(args) => args.run(context),
            Self::Build(args) => args.run(context),
            Self::Verify(args) => args.run(context),
            Self::Rank(args) => args.run(context),
            Self::Unrank(args) => args.run(context),
            Self::Completions(args) => args.run(Cli::command()),
        }
    }
}
