use anyhow::{Result, anyhow, ensure};
use clap::Args;
use tilebase::{Board, Metric, Record};

use crate::{
    args::LettersArgs, args::PuzzleArgs, batch::BatchRun, context::Context, exit_code::Exit,
    input::InputArgs, output::Output, output::OutputArgs, output::encoder::Value,
};

const NO_MOVES: &str =
    "there are no moves to make; give --moves M, or a table with board and moves columns";

/// Make moves, and print the board that they lead to
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase apply --size 4x4 --moves R3D2LU --letters tile
  tilebase apply 283104765 --moves ULDR
  tilebase apply -i paths.csv")]
#[command(mut_arg("board", |board| board.help("The board to start from, or - for standard input [default: the goal]")))]
pub struct Apply {
    #[command(flatten)]
    boards: InputArgs,
    /// Letters such as R2U, words, arrows or tile numbers [default: the column beside each board]
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    #[command(flatten)]
    lettering: LettersArgs,
    #[command(flatten)]
    setting: PuzzleArgs,
    #[command(flatten)]
    destination: OutputArgs,
}

impl Apply {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut output = self.destination.open(context, "board,goal,length,status")?;
        if let Some(moves) = self.moves.as_ref().filter(|_| self.boards.is_absent()) {
            #[cfg(unix)]
            if std::fs::metadata("/dev/stdin")
                .is_ok_and(|it| std::os::unix::fs::FileTypeExt::is_fifo(&it.file_type()))
            {
                note!("starting from the goal; to start from the boards in the pipe, add -");
            }
            let goal = self.setting.goal(None)?;
            write(&mut output, Some(&self.follow(&goal, moves)?), Some(&goal), Value::Empty)?;
            return output.finish();
        }
        ensure!(!self.boards.is_interactive(), NO_MOVES);
        let (mut job, mut has_moves) = (BatchRun::new(output, &self.setting, context)?, false);
        job.read(&self.boards, |job, records| {
            has_moves |= records.iter().any(|record| self.moves(record).is_some());
            ensure!(has_moves || records.iter().all(|record| record.puzzle.is_err()), NO_MOVES);
            job.offer_ids();
            for record in records {
                let puzzle = record.puzzle.as_ref().ok();
                let end = puzzle.and_then(|puzzle| {
                    let end = self.follow(puzzle.start(), self.moves(record).unwrap_or_default());
                    end.map_err(|cause| job.refuse(record, cause, Exit::Bad)).ok()
                });
                let id = record.field("id").map_or(Value::Empty, Value::Text);
                write(&mut job.output, end.as_ref(), puzzle.map(tilebase::Puzzle::goal), id)?;
            }
            Ok(())
        })?;
        job.output.finish()
    }

    fn moves<'a>(&'a self, record: &'a Record) -> Option<&'a str> {
        self.moves.as_deref().or_else(|| record.field("moves"))
    }

    /// The board at the end, and the moves that it took.
    fn follow(&self, start: &Board, moves: &str) -> Result<(Board, u64)> {
        let (letters, metric) = (self.lettering.letters, self.setting.metric());
        let path = start.read_path(moves, letters, metric).map_err(|cause| {
            let other = letters.other();
            if start.read_path(moves, other, metric).is_ok() {
                anyhow!(
                    "{cause}; if the letters name where the {other} goes, add --letters {other}"
                )
            } else if start.read_path(moves, letters, Metric::Multi).is_ok() {
                anyhow!("{cause}; if a move may push several tiles, add --metric multi")
            } else {
                cause.into()
            }
        })?;
        let end = start.after(&path).unwrap_or_else(|_| start.clone());
        Ok((end, metric.length(&path) as u64))
    }
}

fn write(
    output: &mut Output,
    end: Option<&(Board, u64)>,
    goal: Option<&Board>,
    id: Value,
) -> Result<()> {
    let status = Value::Word(end.map_or(Exit::Bad, |_| Exit::Yes).status());
    let board = end.map(|(board, _)| Value::Board(board));
    if output.is_text() {
        return output.row(&[board.unwrap_or(status)]);
    }
    let (goal, length) = (goal.map_or(Value::Empty, Value::Board), end.map(|end| end.1));
    output.row(&[board.unwrap_or(Value::Empty), goal, length.into(), status, id])
}
