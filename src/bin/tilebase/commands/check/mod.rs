//! `tilebase check` tests the user's work. It has four subcommands, each in a module of the same
//! name:
//!
//! - `answers` grades paths or distances from a file.
//! - `program` runs the user's solver, and grades what it prints.
//! - `heuristic` compares a heuristic with the true distances.
//! - `solvable` says whether a board can reach its goal.
//!
//! One more module, `grading`, reports the grades for both `answers` and `program`.

mod answers;
mod grading;
mod heuristic;
mod program;
mod solvable;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

/// Grade answers or a solver, test a heuristic, or test solvability
#[derive(Subcommand)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv
  tilebase check program -- python3 solver.py
  tilebase check heuristic --heuristic manhattan --count-blank
  tilebase check solvable 123456870")]
pub enum Check {
    Answers(answers::AnswersArgs),
    Program(program::ProgramArgs),
    Heuristic(heuristic::HeuristicArgs),
    Solvable(solvable::SolvableArgs),
}

impl Check {
    pub fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Answers(args) => args.run(context),
            Self::Program(args) => args.run(context),
            Self::Heuristic(args) => args.run(context),
            Self::Solvable(args) => args.run(context),
        }
    }
}
