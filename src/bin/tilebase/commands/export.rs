use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{DistanceRange, Index, Resources, Shape};

use crate::{Destination, Setting, Value, options, search_options::Spelling};

/// The indices that one thread takes at a time.
const PIECE: u64 = 1 << 14;

/// Write every board with its distance, in index order
#[derive(Args)]
#[command(after_help = "Examples:
  tilebase export -o table.csv
  tilebase export 3x4 --distance max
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
        let distances = self.setting.oracle(resources)?.all_distances(&goal)?;
        let (index, histogram, goal) =
            (Index::new(&goal)?, distances.histogram(), goal.to_string());
        let wanted = self.distance.map_or(0..=u32::MAX, |filter| filter.resolve(histogram));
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
                let [number, distance] = [number, distance.into()].map(Value::Number);
                let (start, goal) = (Value::Board(&board), Value::Word(&goal));
                if !self.solutions {
                    rows.row(&[number, start, goal, distance])?;
                } else if let Some(all) = distances.solutions(&board, self.spelling.order)? {
                    let (count, best) =
                        (Value::Number(all.count), self.spelling.spell(&all.best_moves));
                    rows.row(&[number, start, goal, distance, count, Value::Shown(&best)])?;
                }
            }
            Ok(())
        })?;
        output.finish()
    }
}
