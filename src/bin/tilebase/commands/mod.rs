//! One file a command.

mod compare;
mod export;
mod histogram;
mod query;
mod rank;
mod solve;

use anyhow::Result;
use clap::Subcommand;
use tilebase::Resources;

use crate::status::Exit;

#[derive(Subcommand)]
pub enum Command {
    Histogram(histogram::Histogram),
    Query(query::Query),
    Solve(solve::Solve),
    Compare(compare::Compare),
    Export(export::Export),
    Rank(rank::Rank),
    Unrank(rank::Unrank),
}

impl Command {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        match self {
            Self::Histogram(command) => command.run(resources),
            Self::Query(command) => command.run(resources),
            Self::Solve(command) => command.run(resources),
            Self::Compare(command) => command.run(resources),
            Self::Export(command) => command.run(resources),
            Self::Rank(command) => command.run(),
            Self::Unrank(command) => command.run(),
        }
    }
}
