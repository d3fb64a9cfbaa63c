use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tilebase::{Board, DistanceRange, Resources, Sample, Shape};

use crate::{Inquiry, Job, Output, Value, options, terminal, text};

/// Draw distinct boards, uniformly or at a chosen distance
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase generate -n 10 --distance 20 --seed 1
  tilebase generate 4x4 -n 3 --style grid
  tilebase generate 3x4 -n 100000 -o training.npy")]
pub struct Generate {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// How many boards
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Only boards at 20, at 20..25 (both ends count), or at max
    #[arg(long)]
    distance: Option<DistanceRange>,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw from the boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    #[command(flatten)]
    inquiry: Inquiry,
    /// How text shows a board
    #[arg(long, value_enum, ignore_case = true, default_value = "line")]
    style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Style {
    Line,
    Packed,
    Grid,
}

impl Generate {
    pub fn run(self, resources: &Resources) -> Result<()> {
        let goal = self.inquiry.setting.goal(self.shape)?;
        let shape = goal.shape();
        ensure!(
            self.style != Style::Packed || shape.cells() <= 16,
            "a {shape} has too many tiles to pack; use --style line or grid"
        );
        let output = self.inquiry.destination.open_for_boards("board,goal,distance")?;
        let Job { oracle, mut output, .. } = self.inquiry.start(output, resources)?;
        let (count, seed) = (self.count, options::seed(self.seed));
        let sample = match &self.distance {
            Some(wanted) => Sample::within(&oracle, &goal, wanted, count, seed)?,
            None if self.unsolvable => Sample::unsolvable(&goal, count, seed, resources)?,
            None => Sample::solvable(&goal, count, seed, resources)?,
        };
        if !sample.is_uniform() {
            note!(
                "with no full table, each distance is proved by search, and the boards are not uniform"
            );
        }
        let lacks_distances = self.distance.is_none() && !self.unsolvable && !output.is_text();
        let table = if lacks_distances { oracle.known_distances(&goal)? } else { None };
        if output.is_matrix() && self.distance.is_none() && table.is_none() {
            note!("the distances are not known, so the last column is 255 throughout");
        }
        output.matrix = (count, shape.cells());
        for (done, (board, distance)) in (0u64..).zip(sample) {
            if output.is_text() {
                self.style.write(&board, done == 0, &mut output)?;
            } else {
                let distance = table.as_ref().map_or(Ok(distance), |table| table.get(&board))?;
                output.row(&[Value::Board(&board), Value::Board(&goal), distance.into()])?;
            }
            if done % 4096 == 4095 {
                terminal::progress("writing boards", done, Some(count));
            }
        }
        output.finish()
    }
}

impl Style {
    fn write(self, board: &Board, is_first: bool, output: &mut Output) -> Result<()> {
        let digit = |&tile: &u8| char::from(b"0123456789ABCDEF"[usize::from(tile)]);
        let gap = if is_first { "" } else { "\n" };
        match self {
            Self::Line => output.row(&[Value::Board(board)]),
            Self::Packed => output.line(board.tiles().iter().map(digit).collect::<String>()),
            Self::Grid => output.line(gap.to_owned() + &text::grid(board, "0").join("\n")),
        }
    }
}
