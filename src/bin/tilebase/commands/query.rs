use anyhow::Result;
use clap::Args;
use tilebase::{Answer, Resources};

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
        let (own_word, is_text) = (self.unreachable.as_deref(), job.output.is_text());
        job.read(&self.boards, |job, records| {
            job.offer_ids();
            let mut cases = Vec::with_capacity(records.len());
            for (record, case) in
                job::paired(records, job.oracle.distances(&job::puzzles(records))?)
            {
                let outcome = match case {
                    Some((_, Answer::Unreachable)) if own_word.is_some() => Exit::No,
                    Some((puzzle, answer)) => job.settle(record, puzzle, &answer),
                    None => Exit::Bad,
                };
                cases.push((record, case.and_then(|(_, answer)| answer.found()), outcome));
            }
            job.output.rows(&cases, |rows, &(record, distance, outcome)| {
                match (distance, own_word.filter(|_| outcome == Exit::No)) {
                    (Some(distance), _) if is_text => rows.row([Value::Number(distance.into())]),
                    (None, word) if is_text => {
                        rows.row([Value::Text(word.unwrap_or(outcome.status()))])
                    }
                    _ => {
                        let [id, board, goal] = job::values(record);
                        rows.row([board, goal, distance.into(), Value::Word(outcome.status()), id])
                    }
                }
            })
        })?;
        job.output.finish()
    }
}
