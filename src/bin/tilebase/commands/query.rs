use anyhow::Result;
use clap::Args;
use tilebase::{Answer, Oracle, Puzzle, Resources};

use crate::{Boards, Exit, Inquiry, Value, job};

/// Print the length of the shortest solution
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase query 867254301
  tilebase query \"2 8 3/1 0 4/7 6 5\" --goal spiral
  tilebase query -i boards.txt -o distances.csv")]
pub struct Query {
    #[command(flatten)]
    boards: Boards,
    /// Print this for a board that cannot reach its goal, and exit 0
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    unreachable: Option<String>,
    #[command(flatten)]
    inquiry: Inquiry,
}

impl Query {
    pub fn run(self, resources: &Resources) -> Result<()> {
        let output = self.inquiry.destination.open("board,goal,distance,status")?;
        let mut job = self.inquiry.start(output, resources)?;
        let distances = |oracle: &Oracle, puzzles: &[&Puzzle]| Ok(oracle.distances(puzzles)?);
        job.answer(&self.boards, usize::MAX, distances, |job, record, answer| {
            let (outcome, own_word) = match (answer, self.unreachable.as_deref()) {
                (Some((_, Answer::Unreachable)), word @ Some(_)) => (Exit::No, word),
                (Some((puzzle, answer)), _) => (job.settle(record, puzzle, &answer), None),
                (None, _) => (Exit::Bad, None),
            };
            let (distance, status) =
                (answer.and_then(|(_, answer)| answer.found()), outcome.status());
            if job.output.is_text() {
                let word = Value::Text(own_word.unwrap_or(status));
                return job.output.row(&[if distance.is_some() { distance.into() } else { word }]);
            }
            let [id, board, goal] = job::values(record);
            job.output.row(&[board, goal, distance.into(), Value::Word(status), id])
        })?;
        job.output.finish()
    }
}
