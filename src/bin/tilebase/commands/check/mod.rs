//! The subcommands of `tilebase check`: `answers`, `program`, `heuristic` and `solvable`.
//!
//! `answers` and `program` write their verdicts through `grade_report`, and `student_totals` writes
//! the totals of `check answers --by`.

mod answers;
mod grade_report;
mod heuristic;
mod program;
mod solvable;
mod student_totals;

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
