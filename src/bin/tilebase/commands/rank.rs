use anyhow::{Result, anyhow};
use clap::Args;
use tilebase::{Answer, Index, Oracle, Puzzle};

use crate::{
    args::PuzzleArgs, batch, batch::BatchRun, context::Context, exit_code::Exit, input::InputArgs,
    output::OutputArgs, output::encoder::Value,
};

/// Print a board's index: its place in the table
#[derive(Args)]
#[command(after_help = "Example:
  tilebase rank 283104765 --goal spiral")]
#[command(mut_arg("metric", |metric| metric.hide(true)))]
pub struct Rank {
    #[command(flatten)]
    boards: InputArgs,
    #[command(flatten)]
    setting: PuzzleArgs,
    #[command(flatten)]
    destination: OutputArgs,
}

impl Rank {
    pub fn run(self, context: &Context) -> Result<()> {
        let output = self.destination.open(context, "index,board,goal,status")?;
        let setting = self.setting.in_any_metric()?;
        let mut job = BatchRun::new(output, &setting, context)?;
        let rank = |puzzle: &&Puzzle| Index::new(puzzle.goal())?.rank(puzzle.start());
        let ranks = |_: &Oracle, puzzles: &[&Puzzle]| Ok(puzzles.iter().map(rank).collect());
        job.answer(&self.boards, usize::MAX, ranks, |job, record, rank| {
            let (number, outcome) = match rank {
                Some((_, Ok(Some(number)))) => (Some(number), Exit::Yes),
                Some((puzzle, Ok(None))) => {
                    (None, job.settle(record.line, puzzle, &Answer::<()>::Unreachable))
                }
                Some((_, Err(cause))) => (None, job.refuse(record, cause, Exit::Bad)),
                None => (None, Exit::Bad),
            };
            let ([id, board, goal], status) =
                (batch::values(record), Value::Word(outcome.status()));
            if job.output.is_text() {
                return job.output.row(&[number.map_or(status, Value::Number)]);
            }
            job.output.row(&[number.into(), board, goal, status, id])
        })?;
        job.output.finish()
    }
}

/// Print the board that has an index
#[derive(Args)]
#[command(after_help = "Example:
  tilebase unrank 83940 --goal spiral")]
#[command(mut_arg("metric", |metric| metric.hide(true)))]
pub struct Unrank {
    /// From 0 to one less than the number of states
    index: u64,
    #[command(flatten)]
    setting: PuzzleArgs,
    #[command(flatten)]
    destination: OutputArgs,
}

impl Unrank {
    pub fn run(self, context: &Context) -> Result<()> {
        let goal = self.setting.in_any_metric()?.goal(None)?;
        // Here too many cells are bad usage, not a limit of the machine.
        let board = Index::new(&goal).map_err(|cause| anyhow!("{cause}"))?.unrank(self.index)?;
        let mut output = self.destination.open(context, "index,board,goal")?;
        let values = [Value::Number(self.index), Value::Board(&board), Value::Board(&goal)];
        output.row(if output.is_text() { &values[1..2] } else { &values })?;
        output.finish()
    }
}
