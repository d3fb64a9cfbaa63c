use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{
    Board, DistanceRange, Error, Index, Layers, Letters, Listed, Resources, Shape, Solutions,
};

use crate::{Destination, Output, Setting, Value, options, search_options::Spelling, terminal};

/// Write every board with its distance, in index order
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase export -o table.csv
  tilebase export 3x4 --distance max
  tilebase export 4x4 --distance 12
  tilebase export 2x5 -o training.npy")]
pub struct Export {
    /// ROWSxCOLS [default: the goal's or the table's, else 3x3]
    #[arg(value_name = "SIZE")]
    shape: Option<Shape>,
    /// Only the boards at 20, at 20..25 (both ends count), or at max
    #[arg(long)]
    distance: Option<DistanceRange>,
    /// Add the number of optimal paths, and the moves that begin one
    #[arg(long)]
    solutions: bool,
    #[command(flatten)]
    spelling: Spelling,
    #[command(flatten)]
    setting: Setting,
    #[command(flatten)]
    destination: Destination,
}

impl Export {
    pub fn run(self, resources: &Resources) -> Result<()> {
        options::start_threads(None)?;
        let goal = self.setting.goal(self.shape)?;
        let mut output = self.destination.open_for_boards("index,board,goal,distance")?;
        for column in ["solutions", "best_moves"] {
            output.offer_column(column, self.solutions);
        }
        let is_too_wide = self.solutions && output.is_matrix();
        ensure!(!is_too_wide, "a .npy matrix has no room for --solutions; use .csv");
        let distances = match (self.setting.oracle(resources)?.all_distances(&goal), &self.distance)
        {
            (
                Err(Error::Memory { .. } | Error::TooLarge { .. }),
                Some(DistanceRange::Between(wanted)),
            ) if *wanted.end() < u32::MAX => {
                return self.write_layers(&goal, wanted, output, resources);
            }
            (distances, _) => distances?,
        };
        let histogram = distances.histogram();
        let wanted =
            self.distance.as_ref().map_or(0..=u32::MAX, |filter| filter.resolve(histogram));
        if *wanted.start() > histogram.radius() {
            note!("no board is farther than {} moves", histogram.radius());
        }
        output.matrix = (histogram.within(&wanted), goal.shape().cells());
        let (goal, blank, last_bytes) = (goal.to_string(), output.blank(), AtomicUsize::new(0));
        distances.list(
            wanted,
            self.solutions.then_some(self.spelling.order),
            resources,
            || blank.blank(last_bytes.load(Relaxed) * 9 / 8),
            #[inline(always)]
            |rows, Listed { index, board, distance, solutions, .. }| {
                let (index, distance) = (Value::Number(index), Value::Number(distance.into()));
                let row = [index, Value::Board(board), Value::Word(&goal), distance];
                self.with_solutions(
                    row,
                    solutions,
                    #[inline(always)]
                    |row| rows.row(row),
                )
            },
            |rows| output.append(rows).map(|bytes| last_bytes.store(bytes, Relaxed)),
        )?;
        output.finish()
    }

    /// Where no table fits, the boards near the goal may.
    fn write_layers(
        &self,
        goal: &Board,
        wanted: &RangeInclusive<u32>,
        mut output: Output,
        resources: &Resources,
    ) -> Result<()> {
        let (layers, index) =
            (Layers::search(goal, *wanted.end(), resources)?, Index::new(goal).ok());
        let count = layers.histogram().within(wanted);
        output.matrix = (count, goal.shape().cells());
        for (done, (board, distance)) in (0..).zip(layers.boards(wanted, resources)?) {
            let number = index.as_ref().and_then(|index| index.rank(&board).transpose());
            let all = self.solutions.then(|| layers.solutions(&board, self.spelling.order));
            let row = [
                number.transpose()?.into(),
                Value::Board(&board),
                Value::Board(goal),
                Value::Number(distance.into()),
            ];
            self.with_solutions(row, all.flatten().as_ref(), |row| output.row(row))?;
            if done % 4096 == 0 {
                terminal::progress("listing the boards", done, Some(count));
            }
        }
        output.finish()
    }

    #[inline(always)]
    fn with_solutions(
        &self,
        row: [Value; 4],
        all: Option<&Solutions>,
        write: impl FnOnce(&[Value]) -> Result<()>,
    ) -> Result<()> {
        let Some(all) = all else { return write(&row) };
        let (mut best, letters) = ([0; 4], self.spelling.lettering.letters);
        for (letter, &step) in best.iter_mut().zip(&*all.best_moves) {
            *letter = if letters == Letters::Tile { b"DURL" } else { b"UDLR" }[step as usize];
        }
        let ([number, board, goal, distance], best) = (row, &best[..all.best_moves.len()]);
        let best = Value::Word(str::from_utf8(best)?);
        write(&[number, board, goal, distance, Value::Number(all.count), best])
    }
}
