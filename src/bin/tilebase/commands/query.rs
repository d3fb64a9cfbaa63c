use anyhow::Result;
use clap::Args;
use tilebase::{Answer, Board, Puzzle, Record};

use crate::{
    batch, batch::BatchRun, batch::OracleArgs, context::Context, exit_code::Exit, input::InputArgs,
    output::encoder::Format, output::encoder::Rows, output::encoder::Value,
};

/// Print the length of the shortest solution
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase query 867254301
  tilebase query \"2 8 3/1 0 4/7 6 5\" --goal spiral
  tilebase query -i boards.txt -o distances.csv")]
pub struct Query {
    #[command(flatten)]
    boards: InputArgs,
    /// Print this for a board that cannot reach its goal, and exit 0
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    unreachable: Option<String>,
    #[command(flatten)]
    inquiry: OracleArgs,
}

impl Query {
    pub fn run(self, context: &Context) -> Result<()> {
        let output = self.inquiry.destination.open(context, "board,goal,distance,status")?;
        let mut job = self.inquiry.start(output, context)?;
        let take_matrix =
            |job: &mut BatchRun<'_>, matrix: (u64, &Board, &[u8])| self.matrix(job, matrix);
        job.read_either(&self.boards, |job, all| self.records(job, all), Some(&take_matrix))?;
        job.output.finish()
    }

    fn records(&self, job: &mut BatchRun<'_>, records: &[Record]) -> Result<()> {
        job.offer_ids();
        let answers = job.oracle.distances(&batch::puzzles(records))?;
        let mut cases = Vec::with_capacity(records.len());
        for (record, case) in batch::paired(records, answers) {
            if let Some((puzzle, answer)) = case {
                self.settle(job, record.line, puzzle, answer);
            }
            cases.push((record, case.map(|(_, answer)| answer)));
        }
        job.output.rows(cases.len(), |rows, row| {
            let (record, answer) = cases[row];
            self.write(rows, answer, batch::values(record))
        })
    }

    fn matrix(
        &self,
        job: &mut BatchRun<'_>,
        (line, goal, tiles): (u64, &Board, &[u8]),
    ) -> Result<()> {
        let (answers, shape) = (job.oracle.flat_distances(goal, tiles)?, goal.shape());
        let board = |row: usize| Board::new(shape, &tiles[row * shape.cells()..][..shape.cells()]);
        for (row, &answer) in answers.iter().enumerate().filter(|(_, it)| it.found().is_none()) {
            self.settle(job, line + row as u64, &Puzzle::new(board(row)?, goal.clone())?, answer);
        }
        job.output.rows(
            answers.len(),
            #[inline(always)]
            |rows, row| {
                if rows.format == Format::Text {
                    return self.write(rows, Some(answers[row]), [Value::Empty; 3]);
                }
                let values = [Value::Empty, Value::Board(&board(row)?), Value::Board(goal)];
                self.write(rows, Some(answers[row]), values)
            },
        )
    }

    #[inline]
    fn settle(&self, job: &mut BatchRun<'_>, line: u64, puzzle: &Puzzle, answer: Answer<u32>) {
        if self.unreachable.is_none() || answer != Answer::Unreachable {
            job.settle(line, puzzle, &answer);
        }
    }

    /// A record with no answer is a bad one.
    #[inline(always)]
    fn write(
        &self,
        rows: &mut Rows,
        answer: Option<Answer<u32>>,
        [id, board, goal]: [Value; 3],
    ) -> Result<()> {
        let outcome = answer.as_ref().map_or(Exit::Bad, Exit::of);
        let own_word = self.unreachable.as_deref().filter(|_| outcome == Exit::No);
        match (rows.format, answer.and_then(Answer::found)) {
            (Format::Text, Some(distance)) => rows.row([Value::Number(distance.into())]),
            (Format::Text, None) => rows.row([Value::Text(own_word.unwrap_or(outcome.status()))]),
            (_, found) => rows.row([board, goal, found.into(), Value::Word(outcome.status()), id]),
        }
    }
}
