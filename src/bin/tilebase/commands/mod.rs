//! A file or a folder for each command.

mod apply;
mod build;
mod check;
mod compare;
mod completions;
mod export;
mod generate;
mod histogram;
mod query;
mod rank;
mod solve;
mod verify;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{args::ResourceArgs, context::Context};

#[derive(Subcommand)]
pub enum Command {
    Histogram(histogram::Count),
    Query(query::Query),
    Solve(solve::Solve),
    Compare(compare::Compare),
    #[command(subcommand)]
    Check(check::Check),
    Generate(generate::Generate),
    Apply(apply::Apply),
    Export(export::Export),
    Build(build::Build),
    Verify(verify::Verify),
    Rank(rank::Rank),
    Unrank(rank::Unrank),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Histogram(command) => command.run(context),
            Self::Query(command) => command.run(context),
            Self::Solve(command) => command.run(context),
            Self::Compare(command) => command.run(context),
            Self::Check(command) => command.run(context),
            Self::Generate(command) => command.run(context),
            Self::Apply(command) => command.run(context),
            Self::Export(command) => command.run(context),
            Self::Build(command) => command.run(context),
            Self::Verify(command) => command.run(context),
            Self::Completions(command) => command.run(Cli::command()),
            Self::Rank(command) => command.run(context),
            Self::Unrank(command) => command.run(context),
        }
    }
}

/// Exact distances for every state of a sliding-tile puzzle
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub resources: ResourceArgs,
}

const AFTER_HELP: &str = "\
Examples:
  tilebase histogram 3x3
  tilebase query 867254301

Exit codes: 0 yes; 1 no (unreachable, or a check failed); 2 bad usage, input or file; \
3 a limit stopped it; 4 the oracle caught one of tilebase's own searches out.";
