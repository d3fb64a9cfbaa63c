//! `tilebase unrank` prints the board that has a given index. The solvable boards are numbered from
//! 0 with no gaps, and the *index* of a board is its position in that numbering.

use anyhow::{Result, anyhow};
use clap::Args;
use tilebase::{Board, Index};

use crate::{
    args::{OutputArgs, PuzzleArgs},
    context::Context,
    output::{Columns, Header, Row},
};

/// Print the board that has a given index; the reverse of rank
#[derive(Args)]
#[command(after_help = "Example:
  tilebase unrank 83940 --goal spiral")]
#[command(mut_arg("metric", |metric| metric.hide(true)))]
pub struct UnrankArgs {
    /// The index, from 0 to one less than the number of solvable boards
    index: u64,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

struct UnrankRow<'a> {
    index: u64,
    board: &'a Board,
    goal: &'a Board,
}

impl Row for UnrankRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("index", |row| row.index.into());
        columns.add("board", |row| row.board.into());
        columns.add("goal", |row| row.goal.into());
    }
}

impl UnrankArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let goal = self.puzzle.with_metric_of_table()?.goal(None)?;
        // `Index::new` fails if the board has too many cells. Keeping only the text of that error
        // gives exit code 2 (bad usage). The original error would give exit code 3 (a limit).
        let numbering = Index::new(&goal).map_err(|cause| anyhow!("{cause}"))?;
        let board = numbering.unrank(self.index)?;
        let mut output = self.output.open(context, Header::of::<UnrankRow>())?;
        if output.is_text() {
            output.line(&board)?;
        } else {
            output.row(&UnrankRow { index: self.index, board: &board, goal: &goal })?;
        }
        output.finish()
    }
}
