//! Checking a heuristic by its values, as they come.

use std::borrow::Borrow;

use rustc_hash::FxHashMap;

use super::{Choices, HeuristicCheck, TOLERANCE};
use crate::{
    Answer, Board, Index, Metric, MoveOrder, Oracle, Puzzle, Result, error::invalid,
    resources::Lease,
};

#[derive(Clone, Copy, Debug)]
struct Valued {
    value: f64,
    distance: u32,
    /// Its neighbours that have no value yet. With the last, its best move can be judged.
    awaited: u8,
}

/// Checks values that were computed elsewhere, for any boards of up to 20 cells.
#[derive(Debug, Default)]
pub struct HeuristicValues {
    check: HeuristicCheck,
    /// For each goal, the value at each index.
    values: FxHashMap<Board, (Index, FxHashMap<u64, Valued>)>,
    lease: Option<Lease>,
}

impl HeuristicValues {
    /// Adds values, and gives for each its board's distance or what is wrong
    /// with it. A board counts once, and not at all without a distance.
    pub fn add(
        &mut self,
        oracle: &Oracle,
        values: &[(impl Borrow<Puzzle>, f64)],
    ) -> Result<Vec<Result<Answer<u32>>>> {
        // Each is an entry in a table that may be half empty, and beside the one that it outgrew.
        let is_new = |puzzle: &Puzzle| !self.values.contains_key(puzzle.goal());
        let runs = values.chunk_by(|a, b| a.0.borrow().goal() == b.0.borrow().goal());
        let goals = self.values.len() + runs.filter(|run| is_new(run[0].0.borrow())).count();
        let boards = self.check.boards() as usize + values.len();
        let bytes = 4 * (25 * boards + (size_of::<(Board, Index)>() + 64) * goals);
        oracle.resources().grow(&mut self.lease, "keeping the values", bytes as u128)?;
        let puzzles: Vec<&Puzzle> = values.iter().map(|(puzzle, _)| puzzle.borrow()).collect();
        let distances = oracle.distances(&puzzles)?;
        let add = |(&(ref puzzle, value), distance): (&(_, f64), Answer<u32>)| {
            if !value.is_finite() {
                return Err(invalid!("h is not a finite number; write one such as 12 or 7.5"));
            }
            if let Answer::Found(distance) = distance {
                self.add_one(Borrow::borrow(puzzle), oracle.metric(), value, distance)?;
            }
            Ok(distance)
        };
        Ok(values.iter().zip(distances).map(add).collect())
    }

    fn add_one(
        &mut self,
        puzzle: &Puzzle,
        metric: Metric,
        value: f64,
        distance: u32,
    ) -> Result<()> {
        let (board, goal) = (puzzle.start(), puzzle.goal());
        let (index, values) = match self.values.get_mut(goal) {
            Some(known) => known,
            None => {
                self.values.entry(goal.clone()).or_insert((Index::new(goal)?, FxHashMap::default()))
            }
        };
        let number = index.rank(board)?.unwrap_or(0);
        match values.get(&number).map(|earlier| earlier.value) {
            Some(earlier) if (earlier - value).abs() <= TOLERANCE => return Ok(()),
            Some(earlier) => {
                return Err(invalid!(
                    "{board} has h = {value} here and {earlier} earlier; give it one value"
                ));
            }
            None => self.check.add((board, goal, number), value, distance)?,
        }
        let around = |board| {
            let neighbours = metric.neighbours(board, MoveOrder::default());
            neighbours.filter_map(|(_, next)| Some((index.rank(&next).ok()??, next)))
        };
        let (mut awaited, mut complete) = (0, Vec::new());
        for (next_number, next) in around(board) {
            let Some(other) = values.get_mut(&next_number) else {
                awaited += 1;
                continue;
            };
            self.check.add_pairs([(value, other.value)]);
            other.awaited -= 1;
            complete.extend((other.awaited == 0).then_some((next, other.distance)));
        }
        values.insert(number, Valued { value, distance, awaited });
        complete.extend((awaited == 0).then(|| (board.clone(), distance)));
        for (board, distance) in complete.iter().filter(|(_, distance)| *distance > 0) {
            let mut choices = Choices::NONE;
            for other in around(board).map(|(number, _)| values[&number]) {
                choices.offer(&[other.value], &[other.distance < *distance]);
            }
            self.check.add_choices(choices.chances());
        }
        Ok(())
    }

    /// The boards that can reach the goals seen so far, with a value or without.
    pub fn states(&self) -> u64 {
        self.values.values().fold(0, |states, (index, _)| states.saturating_add(index.states()))
    }

    /// The verdict on the values so far.
    pub fn check(&self) -> &HeuristicCheck {
        &self.check
    }
}
