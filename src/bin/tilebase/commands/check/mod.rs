//! The checks. `answers` and `program` write their verdicts through `marks`.

mod answers;
mod class;
mod heuristic;
mod marks;
mod program;
mod solvable;

use crate::context::Context;
use anyhow::Result;
use clap::Subcommand;

/// Grade answers or a solver, test a heuristic, or tell whether boards can be solved
#[derive(Subcommand)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv
  tilebase check program -- python3 solver.py
  tilebase check heuristic --heuristic manhattan --count-blank")]
pub enum Check {
    Answers(answers::Answers),
    Program(program::Program),
    Heuristic(heuristic::CheckHeuristic),
    Solvable(solvable::Solvable),
}

impl Check {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Answers(command) => command.run(context),
            Self::Program(command) => command.run(context),
            Self::Heuristic(command) => command.run(context),
            Self::Solvable(command) => command.run(context),
        }
    }
}
