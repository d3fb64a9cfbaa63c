use anyhow::Result;
use clap::Args;
use tilebase::{Answer, Limits, Oracle, Puzzle};

use crate::{
    args::PuzzleArgs, batch, batch::BatchRun, context::Context, exit_code::Exit, input::InputArgs,
    output::OutputArgs, output::encoder::Value,
};

/// Tell whether a board can reach its goal, by parity alone
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check solvable 123456870
  tilebase check solvable -i boards.txt -o solvable.csv")]
#[command(mut_arg("metric", |metric| metric.hide(true)))]
pub struct Solvable {
    #[command(flatten)]
    boards: InputArgs,
    #[command(flatten)]
    setting: PuzzleArgs,
    #[command(flatten)]
    destination: OutputArgs,
}

impl Solvable {
    pub fn run(self, context: &Context) -> Result<()> {
        let output = self.destination.open_for_check(context, "board,goal,status")?;
        let setting = self.setting.in_any_metric()?;
        let mut job = BatchRun::new(output, &setting, context)?;
        // Where no full table is at hand, the notes that explain a no must not search either.
        let mut limits = Limits::default();
        limits.nodes = Some(0);
        job.oracle.set_limits(limits);
        let parity =
            |it: &&Puzzle| if it.is_solvable() { Answer::Found(()) } else { Answer::Unreachable };
        let answers = |_: &Oracle, puzzles: &[&Puzzle]| Ok(puzzles.iter().map(parity).collect());
        job.answer(&self.boards, usize::MAX, answers, |job, record, case| {
            let outcome =
                case.map_or(Exit::Bad, |(puzzle, it)| job.settle(record.line, puzzle, &it));
            if job.output.is_text() {
                let word = if outcome == Exit::Yes { "solvable" } else { outcome.status() };
                return job.output.row(&[Value::Word(word)]);
            }
            let [id, board, goal] = batch::values(record);
            job.output.row(&[board, goal, Value::Word(outcome.status()), id])
        })?;
        job.output.finish()
    }
}
