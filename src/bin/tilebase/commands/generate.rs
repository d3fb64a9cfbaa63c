use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use tilebase::{Board, Distances, Error, Oracle, Resources, Sample, Shape};

use crate::{
    options::{self, DistanceFilter, Setting},
    output::Destination,
    rows::{Cell, Rows},
    search_options::Effort,
    status::Exit,
    terminal, text,
};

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
    distance: Option<DistanceFilter>,
    /// The same seed gives the same boards [default: a fresh one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw from the boards that cannot reach the goal
    #[arg(long, conflicts_with = "distance")]
    unsolvable: bool,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    destination: Destination,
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
    pub fn run(self, resources: &Resources) -> Result<Exit> {
        let goal = self.setting.goal(self.shape)?;
        let shape = goal.shape();
        ensure!(
            self.style != Style::Packed || shape.cells() <= 16,
            "a {shape} has too many tiles to pack; use --style line or grid"
        );
        let mut output = self.destination.open_for_boards(&["board", "goal", "distance"])?;
        let mut oracle = self.setting.oracle(resources)?;
        oracle.set_limits(self.effort.limits());
        let (sample, mut rows) = (self.draw(&goal, &mut oracle, resources)?, output.rows());
        let lacks_distances = self.distance.is_none() && !self.unsolvable && !rows.is_text();
        let table = if lacks_distances { self.full_table(&goal, &mut oracle)? } else { None };
        if rows.is_matrix() && self.distance.is_none() && table.is_none() {
            terminal::note("the distances are not known, so the last column is 255 throughout");
        }
        output.begin_matrix(self.count, shape)?;
        for (done, (board, distance)) in (0..).zip(sample) {
            let distance = table.as_ref().map_or(Ok(distance), |table| table.get(&board))?;
            self.put(&board, &goal, distance, done, &mut rows)?;
            if rows.is_large() {
                terminal::progress("writing boards", done, Some(self.count));
                output.drain(&mut rows)?;
            }
        }
        output.write(rows)?;
        output.finish()?;
        Ok(Exit::Yes)
    }

    fn draw(&self, goal: &Board, oracle: &mut Oracle, resources: &Resources) -> Result<Sample> {
        let (count, seed) = (self.count, options::seed(self.seed));
        Ok(match &self.distance {
            None if self.unsolvable => Sample::unsolvable(goal, count, seed, resources)?,
            None => Sample::solvable(goal, count, seed, resources)?,
            Some(DistanceFilter::Between(wanted)) if !self.has_full_table(goal)? => {
                terminal::note(
                    "with no full table, each distance is proved by search, and the boards are not uniform",
                );
                Sample::proved(oracle, goal, wanted.clone(), count, seed)?
            }
            Some(filter) => {
                ensure!(
                    self.has_full_table(goal)?,
                    "only a full table knows the greatest distance of the {}; give a number",
                    goal.shape()
                );
                let distances = oracle.all_distances(goal)?;
                Sample::at_distance(
                    &distances,
                    filter.range(distances.histogram()),
                    count,
                    seed,
                    resources,
                )?
            }
        })
    }

    fn has_full_table(&self, goal: &Board) -> Result<bool> {
        Ok(goal.shape().cells() <= 12
            || self.setting.table()?.is_some_and(|table| table.distances(goal).is_ok()))
    }

    /// Distances that cost no search, if there are such.
    fn full_table(&self, goal: &Board, oracle: &mut Oracle) -> Result<Option<Distances>> {
        match self.has_full_table(goal)?.then(|| oracle.all_distances(goal)).transpose() {
            Err(Error::Memory { .. }) => Ok(None),
            table => Ok(table?),
        }
    }

    fn put(
        &self,
        board: &Board,
        goal: &Board,
        distance: Option<u32>,
        done: u64,
        rows: &mut Rows,
    ) -> Result<()> {
        match self.style {
            _ if rows.is_matrix() => rows.matrix_row(board, distance),
            _ if !rows.is_text() => {
                rows.row(&[Cell::Shown(board), Cell::Shown(goal), distance.into()])?
            }
            Style::Line => rows.line(format_args!("{board}"))?,
            Style::Packed => {
                let digits = board
                    .tiles()
                    .iter()
                    .map(|&tile| char::from(b"0123456789ABCDEF"[usize::from(tile)]));
                rows.line(format_args!("{}", digits.collect::<String>()))?;
            }
            Style::Grid => rows.line(format_args!(
                "{}{}",
                if done > 0 { "\n" } else { "" },
                text::grid(board, "0").join("\n")
            ))?,
        }
        Ok(())
    }
}
