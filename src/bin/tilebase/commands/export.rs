use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{Board, DistanceRange, Error, Index, Layers, Resources, Shape, Solutions};

use crate::{Destination, Output, Setting, Value, options, search_options::Spelling, terminal};

/// The indices that one thread takes at a time.
const PIECE: u64 = 1 << 14;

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
        let (index, histogram, goal) =
            (Index::new(&goal)?, distances.histogram(), goal.to_string());
        let wanted =
            self.distance.as_ref().map_or(0..=u32::MAX, |filter| filter.resolve(histogram));
        if *wanted.start() > histogram.radius() {
            note!("no board is farther than {} moves", histogram.radius());
        }
        output.matrix = (histogram.within(&wanted), distances.goal().shape().cells());
        let [least, most] = [wanted.start(), wanted.end()].map(|&end| end.min(255) as u8);
        let is_wanted = |distance: u8| distance.wrapping_sub(least) <= most - least;
        output.write_pieces("exporting", index.states().div_ceil(PIECE), |piece, rows| {
            let numbers = piece * PIECE..index.states().min((piece + 1) * PIECE);
            let entries = distances.by_index(numbers.clone())?;
            // Without an early exit this vectorises, and a narrow filter skips most pieces.
            if !entries.iter().fold(false, |any, &distance| any | is_wanted(distance)) {
                return Ok(());
            }
            for (number, &distance) in numbers.zip(&*entries).filter(|entry| is_wanted(*entry.1)) {
                let board = index.unrank(number)?;
                let all = self.solutions.then(|| distances.solutions(&board, self.spelling.order));
                let row = [
                    Value::Number(number),
                    Value::Board(&board),
                    Value::Word(&goal),
                    Value::Number(distance.into()),
                ];
                self.with_solutions(row, all.transpose()?.flatten(), |row| rows.row(row))?;
            }
            Ok(())
        })?;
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
            self.with_solutions(row, all.flatten(), |row| output.row(row))?;
            if done % PIECE == 0 {
                terminal::progress("exporting", done, Some(count));
            }
        }
        output.finish()
    }

    #[inline(always)]
    fn with_solutions(
        &self,
        row: [Value; 4],
        all: Option<Solutions>,
        write: impl FnOnce(&[Value]) -> Result<()>,
    ) -> Result<()> {
        let Some(all) = all else { return write(&row) };
        let ([number, board, goal, distance], best) = (row, self.spelling.spell(&all.best_moves));
        write(&[number, board, goal, distance, Value::Number(all.count), Value::Shown(&best)])
    }
}
