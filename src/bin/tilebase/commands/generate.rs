use std::collections::BTreeMap;

use anyhow::Result;
use clap::Args;
use tilebase::{Board, DistanceRange, Oracle, Puzzle, Sample, Shape};

use crate::{
    args, batch::OracleArgs, context::Context, output::Output, output::board_style::BoardStyle,
    output::encoder::Value, output::terminal,
};

/// The boards that are labelled at a time.
const BATCH: usize = 4096;

/// Draw distinct boards, uniformly or at a chosen distance
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase generate -n 10 --distance 20 --seed 1
  tilebase generate 4x4 -n 3 --style grid
  tilebase generate 4x4 -n 100 --distance 10,20,30 --each -o levels.csv
  tilebase generate 4x4 -n 1000 --label -o labelled.csv
  tilebase generate 3x4 -n 100000 -o training.npy")]
pub struct Generate {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// How many boards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Only boards at 20, at 20..25 (both ends count), at max, or at any of 5,10,15
    #[arg(long, value_delimiter = ',')]
    distance: Vec<DistanceRange>,
    /// Draw N boards at each of those distances, or all where there are fewer
    #[arg(long, requires = "distance")]
    each: bool,
    /// Make each board by K random moves from the goal
    #[arg(long, value_name = "K", conflicts_with_all = ["distance", "unsolvable"], value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    scramble: Option<u32>,
    /// Give each board's distance, even where that takes a search
    #[arg(long, conflicts_with = "unsolvable")]
    label: bool,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw from the boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    #[command(flatten)]
    inquiry: OracleArgs,
    /// How text shows a board
    #[arg(long, value_enum, ignore_case = true, default_value = "line")]
    style: BoardStyle,
}

impl Generate {
    pub fn run(self, context: &Context) -> Result<()> {
        let goal = self.inquiry.setting.goal(self.shape)?;
        let shape = goal.shape();
        self.style.expect_shape(shape)?;
        let output = self.inquiry.destination.open_for_boards(context, "board,goal,distance")?;
        let mut job = self.inquiry.start(output, context)?;
        let mut sample = self.draw(&job.oracle, &goal)?;
        let (count, is_uniform) = (sample.len() as u64, sample.is_uniform());
        let is_unlabelled = self.distance.is_empty() && !self.label;
        let looks_up = is_unlabelled && !self.unsolvable && !job.output.is_text();
        let table = if looks_up { job.oracle.known_distances(&goal)? } else { None };
        if job.output.is_matrix() && is_unlabelled && table.is_none() {
            let remedy = if self.unsolvable { "" } else { "; --label finds them" };
            note!("the distances are not known, so the last column is 255 throughout{remedy}");
        }
        job.output.matrix = (count, shape.cells());
        let mut drawn = BTreeMap::new();
        for first in (0..count).step_by(BATCH) {
            terminal::outer_progress("drawing boards", first, count);
            let mut boards: Vec<_> = sample.by_ref().take(BATCH).collect();
            if self.label && self.distance.is_empty() {
                let puzzle = |(board, _): &(Board, _)| Puzzle::new(board.clone(), goal.clone());
                let puzzles: Vec<_> = boards.iter().map(puzzle).collect::<Result<_, _>>()?;
                let answers = job.oracle.distances(&puzzles)?;
                for (((_, distance), puzzle), answer) in
                    boards.iter_mut().zip(&puzzles).zip(answers)
                {
                    job.settle(0, puzzle, &answer);
                    *distance = answer.found();
                }
            }
            for (done, (board, distance)) in (first..).zip(boards) {
                distance.inspect(|&distance| *drawn.entry(distance).or_insert(0) += 1);
                if job.output.is_text() {
                    self.write(&board, distance, done == 0, &mut job.output)?;
                } else {
                    let distance =
                        table.as_ref().map_or(Ok(distance), |table| table.get(&board))?;
                    job.output.row(&[
                        Value::Board(&board),
                        Value::Board(&goal),
                        distance.into(),
                    ])?;
                }
            }
        }
        if self.each && drawn.values().any(|&boards| boards < self.count) {
            note!(
                "some distances have fewer than {} boards, and gave all that they have",
                self.count
            );
        }
        if let ([DistanceRange::Between(range)], Some((farthest, _))) =
            (&self.distance[..], drawn.pop_last())
            && !is_uniform
            && !self.each
            && count > 1
            && (farthest + 1..u32::MAX).contains(range.end())
        {
            warning!(
                "none of these boards is farther than {farthest}; --each draws some at each distance"
            );
        }
        job.output.finish()
    }

    fn write(
        &self,
        board: &Board,
        distance: Option<u32>,
        is_first: bool,
        output: &mut Output,
    ) -> Result<()> {
        let (gap, joint) = match self.style {
            BoardStyle::Line if !self.label => return output.row(&[Value::Board(board)]),
            BoardStyle::Grid => (if is_first { "" } else { "\n" }, "\ndistance "),
            _ => ("", "\t"),
        };
        let label = self
            .label
            .then(|| distance.map_or(format!("{joint}limit"), |it| format!("{joint}{it}")));
        output.line(format_args!("{gap}{}{}", self.style.format(board), label.unwrap_or_default()))
    }

    fn draw(&self, oracle: &Oracle, goal: &Board) -> Result<Sample> {
        let (count, seed, resources) = (self.count, args::seed(self.seed), oracle.resources());
        let sample = match (&self.distance[..], self.scramble) {
            (_, Some(moves)) => {
                Sample::scrambled(goal, oracle.metric(), moves, count, seed, resources)
            }
            ([], _) if self.unsolvable => Sample::unsolvable(goal, count, seed, resources),
            ([], _) => Sample::solvable(goal, count, seed, resources),
            (wanted, _) if self.each => Sample::each(oracle, goal, wanted, count, seed),
            (wanted, _) => Sample::among(oracle, goal, wanted, count, seed),
        }?;
        if !sample.is_uniform() && self.scramble.is_none() {
            note!(
                "with no full table, each distance is proved by search, and the boards are not uniform"
            );
        }
        Ok(sample)
    }
}
