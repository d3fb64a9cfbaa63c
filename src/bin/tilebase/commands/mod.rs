//! One file a command.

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
use clap::Subcommand;
use tilebase::Resources;

use crate::Exit;

#[derive(Subcommand)]
pub enum Command {
    Histogram(histogram::Count),
    Query(query::Query),
    Solve(solve::Solve),
    Compare(compare::Compare),
    #[command(subcommand)]
    Check(check::Check),
    Generate(generate::Generate),
    Export(export::Export),
    Build(build::Build),
    Verify(verify::Verify),
    Rank(rank::Rank),
    Unrank(rank::Unrank),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        match self {
            Self::Histogram(command) => command.run(resources),
            Self::Query(command) => command.run(resources),
            Self::Solve(command) => command.run(resources),
            Self::Compare(command) => command.run(resources),
            Self::Check(command) => command.run(resources),
            Self::Generate(command) => command.run(resources),
            Self::Export(command) => command.run(resources),
            Self::Build(command) => command.run(resources),
            Self::Verify(command) => command.run(resources),
            Self::Completions(command) => command.run(),
            Self::Rank(command) => command.run(resources),
            Self::Unrank(command) => command.run(),
        }
    }
}
