//! One file a command.

mod apply;
mod build;
mod check_answers;
mod check_heuristic;
mod check_solvable;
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
use tilebase::{Ranks, Resources};

#[derive(Subcommand)]
pub enum Command {
    Histogram(histogram::Count),
    Query(query::Query),
    Solve(solve::Solve),
    Compare(compare::Compare),
    #[command(subcommand)]
    Check(Check),
    Generate(generate::Generate),
    Apply(apply::Apply),
    Export(export::Export),
    Build(build::Build),
    Verify(verify::Verify),
    Rank(rank::Rank),
    Unrank(rank::Unrank),
    Completions(completions::Completions),
}

/// Grade answers, test a heuristic, or tell whether boards can be solved
#[derive(Subcommand)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv
  tilebase check heuristic --heuristic manhattan --count-blank")]
pub enum Check {
    Answers(check_answers::Answers),
    Heuristic(check_heuristic::CheckHeuristic),
    Solvable(check_solvable::Solvable),
}

impl Command {
    pub fn run(self, ranks: &Ranks, resources: &Resources) -> Result<()> {
        match self {
            Self::Histogram(command) => command.run(ranks, resources),
            Self::Query(command) => command.run(resources),
            Self::Solve(command) => command.run(resources),
            Self::Compare(command) => command.run(resources),
            Self::Check(Check::Answers(command)) => command.run(resources),
            Self::Check(Check::Heuristic(command)) => command.run(resources),
            Self::Check(Check::Solvable(command)) => command.run(resources),
            Self::Generate(command) => command.run(resources),
            Self::Apply(command) => command.run(resources),
            Self::Export(command) => command.run(resources),
            Self::Build(command) => command.run(ranks, resources),
            Self::Verify(command) => command.run(resources),
            Self::Completions(command) => command.run(),
            Self::Rank(command) => command.run(resources),
            Self::Unrank(command) => command.run(),
        }
    }
}
