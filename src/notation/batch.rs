//! Records as they come from the reader.

use super::Record;
use crate::{Board, Puzzle};

/// Some consecutive records. A long run of packed boards stays a [matrix](Self::matrix), a tenth
/// the size of its records, until those are asked for.
#[derive(Debug)]
pub struct Batch(pub(super) Held);

#[derive(Debug)]
pub(super) enum Held {
    Records(Vec<Record>),
    Matrix { line: u64, goal: Board, tiles: Vec<u8> },
}

impl Batch {
    /// How many records it has: at least one.
    pub fn count(&self) -> usize {
        match &self.0 {
            Held::Records(records) => records.len(),
            Held::Matrix { goal, tiles, .. } => tiles.len() / goal.shape().cells(),
        }
    }

    /// If it is sound boards with no fields, a line each: the first one's line, their goal, and
    /// their tiles end to end, as [`Oracle::flat_distances`](crate::Oracle::flat_distances) takes them.
    pub fn matrix(&self) -> Option<(u64, &Board, &[u8])> {
        let Held::Matrix { line, goal, tiles } = &self.0 else { return None };
        Some((*line, goal, tiles))
    }

    /// Its records.
    pub fn into_records(self) -> Vec<Record> {
        match self.0 {
            Held::Records(records) => records,
            Held::Matrix { line, goal, tiles } => {
                let board = |tiles| Board::from_permutation(goal.shape(), tiles);
                let boards = tiles.chunks(goal.shape().cells()).map(board).enumerate();
                let record = |(row, board)| {
                    Record::sound(line + row as u64, Puzzle::of_one_shape(board, goal.clone()))
                };
                boards.map(record).collect()
            }
        }
    }
}
