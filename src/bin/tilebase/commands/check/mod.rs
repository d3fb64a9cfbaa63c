mod answers;
mod heuristic;

use anyhow::Result;
use clap::Subcommand;
use tilebase::Resources;

use crate::Exit;

/// Grade answers, or test a heuristic
#[derive(Subcommand)]
#[command(after_help = "Examples:
  tilebase check answers -i class.csv
  tilebase check heuristic --heuristic manhattan --count-blank")]
pub enum Check {
    Answers(answers::Answers),
    Heuristic(heuristic::CheckHeuristic),
}

impl Check {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        match self {
            Self::Answers(command) => command.run(resources),
            Self::Heuristic(command) => command.run(resources),
        }
    }
}
