//! `tilebase check solvable` says whether each board can reach its goal.

use anyhow::Result;
use clap::Args;
use tilebase::Limits;

use crate::{
    args::{InputArgs, OutputArgs, PuzzleArgs},
    batch::{BatchRun, PuzzleColumns},
    context::Context,
    exit_code::Exit,
    output::{Columns, Header, Row, Value},
};

/// Say whether a board can reach its goal
///
/// This needs no search. It only counts the pairs of tiles that are out of order, so it is fast for
/// every size. The exit code is 1 if a board cannot reach its goal.
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase check solvable 123456870
  tilebase check solvable -i boards.txt -o solvable.csv")]
#[command(mut_arg("metric", |metric| metric.hide(true)))]
pub struct SolvableArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
}

struct SolvableRow<'a> {
    puzzle: PuzzleColumns<'a>,
    outcome: Exit,
}

impl Row for SolvableRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("board", |row| row.puzzle.board.into());
        columns.add("goal", |row| row.puzzle.goal.into());
        columns.add("status", |row| Value::Word(row.outcome.status()));
        columns.add_optional("id", |row| Value::user_text(row.puzzle.id));
    }
}

impl SolvableArgs {
    pub fn run(self, context: &Context) -> Result<()> {
        let output = self.output.open_for_check(context, Header::of::<SolvableRow>())?;
        let puzzle_args = self.puzzle.with_metric_of_table()?;
        let mut run = BatchRun::new(context, &puzzle_args, output)?;
        // The message for an unsolvable board suggests another goal, and gives the distance to that
        // goal. This command must be fast, so a node limit of 0 forbids any search for that
        // distance. The distance can still come from a table of all distances.
        let mut no_search = Limits::default();
        no_search.nodes = Some(0);
        run.oracle.set_limits(no_search);

        let mut input = run.open_input(&self.input)?;
        while let Some(records) = run.next_records(&mut input)? {
            for record in &records {
                let outcome = match &record.puzzle {
                    Ok(puzzle) if puzzle.is_solvable() => Exit::Success,
                    Ok(puzzle) => {
                        run.note_unreachable(record.line, puzzle);
                        Exit::Negative
                    }
                    Err(_) => Exit::BadInput,
                };
                if run.output.is_text() {
                    let word = if outcome == Exit::Success { "solvable" } else { outcome.status() };
                    run.output.value_line(Value::Word(word))?;
                } else {
                    let puzzle = PuzzleColumns::of_record(record);
                    run.output.row(&SolvableRow { puzzle, outcome })?;
                }
            }
        }
        run.output.finish()
    }
}
