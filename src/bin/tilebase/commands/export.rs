use std::{
    ops::RangeInclusive,
    sync::{Mutex, PoisonError},
};

use anyhow::{Result, ensure};
use clap::Args;
use tilebase::{
    Board, DistanceRange, Error, Index, Layers, Letters, Listed, Metric, Resources, Shape,
    Solutions,
};

use crate::{
    args::PathArgs, args::PuzzleArgs, context::Context, output::Output, output::OutputArgs,
    output::encoder::Rows, output::encoder::Value, output::terminal, process::threads,
};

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
    spelling: PathArgs,
    #[command(flatten)]
    setting: PuzzleArgs,
    #[command(flatten)]
    destination: OutputArgs,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<()> {
        let resources = &context.resources;
        threads::start(None)?;
        let goal = self.setting.goal(self.shape)?;
        let mut output = self.destination.open_for_boards(context, "index,board,goal,distance")?;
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
        let (goal, blank, spare) = (goal.to_string(), output.blank(), Mutex::new(Vec::new()));
        let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
        distances.list(
            wanted,
            self.solutions.then_some(self.spelling.order),
            resources,
            || blank.blank(spare().pop().unwrap_or_default()),
            |rows, run| self.add(rows, run, &goal),
            |rows| output.append(rows).map(|room| spare().push(room)),
        )?;
        output.finish()
    }

    fn add(&self, rows: &mut Rows, run: Listed<'_>, goal: &str) -> Result<()> {
        if !self.solutions && rows.listing(run, goal)? {
            return Ok(());
        }
        let mut room = String::new();
        for (at, (board, &distance)) in run.boards.iter().zip(run.distances).enumerate() {
            let (index, distance) = (run.first + at as u64, Value::Number(distance.into()));
            let (index, board, goal) =
                (Value::Number(index), Value::Board(board), Value::Word(goal));
            match run.solutions.get(at) {
                None => rows.row([index, board, goal, distance])?,
                Some(all) => {
                    let (count, best) = (Value::Number(all.count), self.best_moves(all, &mut room));
                    rows.row([index, board, goal, distance, count, best])?
                }
            }
        }
        Ok(())
    }

    /// A letter for each; or, where a move may have several, with spaces between them.
    fn best_moves<'a>(&self, all: &Solutions, room: &'a mut String) -> Value<'a> {
        if self.setting.metric() == Metric::Single {
            let is_tile = self.spelling.lettering.letters == Letters::Tile;
            let letters = if is_tile { b"DURL" } else { b"UDLR" };
            room.clear();
            all.best_moves.iter().for_each(|&step| room.push(letters[step as usize].into()));
        } else {
            *room =
                all.first_moves().map(|it| self.spelling.spell(&it)).collect::<Vec<_>>().join(" ");
        }
        Value::Word(room)
    }

    /// Where no table fits, the boards near the goal may.
    fn write_layers(
        &self,
        goal: &Board,
        wanted: &RangeInclusive<u32>,
        mut output: Output,
        resources: &Resources,
    ) -> Result<()> {
        let (layers, index) = (
            Layers::search(goal, self.setting.metric(), *wanted.end(), resources)?,
            Index::new(goal).ok(),
        );
        let count = layers.histogram().within(wanted);
        output.matrix = (count, goal.shape().cells());
        for (done, (board, distance)) in (0..).zip(layers.boards(wanted, resources)?) {
            let number = index.as_ref().and_then(|index| index.rank(&board).transpose());
            let all = self.solutions.then(|| layers.solutions(&board, self.spelling.order));
            let (all, room) = (all.flatten(), &mut String::new());
            output.row(&[
                number.transpose()?.into(),
                Value::Board(&board),
                Value::Board(goal),
                Value::Number(distance.into()),
                all.as_ref().map(|all| all.count).into(),
                all.map_or(Value::Empty, |all| self.best_moves(&all, room)),
            ])?;
            if done % 4096 == 0 {
                terminal::progress("listing the boards", done, Some(count));
            }
        }
        output.finish()
    }
}
