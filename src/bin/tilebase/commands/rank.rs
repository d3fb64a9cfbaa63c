use anyhow::{Result, anyhow};
use clap::Args;
use tilebase::{Answer, Board, Index, Oracle, Resources};

use crate::{
    explain::Explainer,
    input::{self, Source},
    options::Setting,
    output::Destination,
    rows::Cell,
    status::Exit,
    terminal,
};

/// Print a board's index: its place in the table
#[derive(Args)]
#[command(after_help = "Example:
  tilebase rank 283104765 --goal spiral")]
pub struct Rank {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    destination: Destination,
}

impl Rank {
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let mut output = self.destination.open(&["index", "board", "goal", "status"])?;
        let mut input = self.source.open(&self.setting)?;
        let (mut exit, mut explainer, mut oracle) =
            (Exit::Yes, Explainer::default(), Oracle::new(resources.clone()));
        while let Some(records) = input.batch_for(&mut output)? {
            let mut rows = output.rows();
            for record in &records {
                let mut answer = None;
                if let Ok(puzzle) = &record.puzzle {
                    match index(puzzle.goal()) {
                        Ok(index) => {
                            answer = Some(
                                index
                                    .rank(puzzle.start())?
                                    .map_or(Answer::Unreachable, Answer::Found),
                            );
                        }
                        Err(cause) => {
                            terminal::error(format_args!("{}{cause}", input.place(record)));
                        }
                    }
                    explainer.explain(&input, record, answer.as_ref(), &mut oracle);
                }
                let outcome = Exit::of(answer.as_ref());
                exit.raise(outcome);
                let (number, status) = (answer.and_then(Answer::found), outcome.status());
                let [id, board, goal] = input::cells(record);
                if rows.is_text() {
                    rows.row(&[number.map_or(Cell::Shown(&status), Cell::Number)])?;
                } else {
                    rows.row(&[number.into(), board, goal, Cell::Shown(&status), id])?;
                }
            }
            output.write(rows)?;
        }
        output.finish()?;
        Ok(exit.max(input.exit))
    }
}

/// Print the board that has an index
#[derive(Args)]
#[command(after_help = "Example:
  tilebase unrank 83940 --goal spiral")]
pub struct Unrank {
    /// From 0 to one less than the number of states
    index: u64,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    destination: Destination,
}

impl Unrank {
    pub fn run(self) -> Result<Exit> {
        let goal = self.setting.goal(None)?;
        let board = index(&goal)?.unrank(self.index)?;
        let mut output = self.destination.open(&["index", "board", "goal"])?;
        let mut rows = output.rows();
        let cells = [Cell::Number(self.index), Cell::Shown(&board), Cell::Shown(&goal)];
        rows.row(if rows.is_text() { &cells[1..2] } else { &cells })?;
        output.write(rows)?;
        output.finish()?;
        Ok(Exit::Yes)
    }
}

/// Here too many cells are bad usage, not a limit of the machine.
fn index(goal: &Board) -> Result<Index> {
    Index::new(goal).map_err(|cause| anyhow!("{cause}"))
}
