use anyhow::Result;
use clap::Args;
use tilebase::{Answer, Resources};

use crate::{
    explain::Explainer,
    input::{self, Source},
    options::Setting,
    output::Destination,
    rows::Cell,
    search_options::Effort,
    status::Exit,
};

/// Print the length of the shortest solution
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase query 867254301
  tilebase query \"2 8 3/1 0 4/7 6 5\" --goal spiral
  tilebase query -i boards.txt -o distances.csv")]
pub struct Query {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setting: Setting,
    /// Print this for a board that cannot reach its goal, and exit 0
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    unreachable: Option<String>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
}

impl Query {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let mut output = self.destination.open(&["board", "goal", "distance", "status"])?;
        let mut oracle = self.setting.oracle(resources)?;
        oracle.set_limits(self.effort.limits());
        let mut input = self.source.open(&self.setting)?;
        let (mut exit, mut explainer) = (Exit::Yes, Explainer::default());
        while let Some(records) = input.batch_for(&mut output)? {
            let mut rows = output.rows();
            let answers = oracle.distances(&input::puzzles(&records))?;
            for (record, answer) in input::paired(&records, answers) {
                let outcome = Exit::of(answer.as_ref());
                let own_word = self.unreachable.as_deref().filter(|_| outcome == Exit::No);
                if own_word.is_none() {
                    exit.raise(outcome);
                    explainer.explain(&input, record, answer.as_ref(), &mut oracle);
                }
                let (distance, status) = (answer.and_then(Answer::found), outcome.status());
                if !rows.is_text() {
                    let [id, board, goal] = input::cells(record);
                    rows.row(&[board, goal, distance.into(), Cell::Shown(&status), id])?;
                } else if let Some(distance) = distance {
                    rows.number_line(distance.into());
                } else {
                    rows.row(&[Cell::Shown(&own_word.unwrap_or(status))])?;
                }
            }
            output.write(rows)?;
        }
        output.finish()?;
        Ok(exit.max(input.exit))
    }
}
