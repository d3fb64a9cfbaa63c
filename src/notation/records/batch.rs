//! Defines [`Batch`], a group of consecutive records that the reader returns together. A *record*
//! is one board of the input with its goal, or the mistake that was found in the board.

use super::record::Record;
use crate::{Board, Puzzle};

/// One or more consecutive records, as [`Reader::next_batch`](crate::Reader::next_batch) returns
/// them.
///
/// If many consecutive lines each hold a board like `283104765`, the batch stores only their tiles,
/// in one array. That array is called a [matrix](Self::matrix). It takes a tenth of the memory that
/// the records would take. The records are made only if the caller asks for them.
#[derive(Debug)]
pub struct Batch(Contents);

/// The two ways in which a [`Batch`] stores its records.
#[derive(Debug)]
enum Contents {
    Records(Vec<Record>),
    /// Valid boards from consecutive lines. All of them have the same goal. `tiles` holds the tiles
    /// of the first board, then the tiles of the second board, and so on.
    Matrix {
        first_line: u64,
        goal: Board,
        tiles: Vec<u8>,
    },
}

impl Batch {
    /// Makes a batch of these records, of which there must be at least one.
    pub(crate) fn from_records(records: Vec<Record>) -> Self {
        Self(Contents::Records(records))
    }

    /// Makes a batch of valid boards from consecutive lines. `tiles` holds the tiles of one board
    /// after another.
    pub(super) fn from_matrix(first_line: u64, goal: Board, tiles: Vec<u8>) -> Self {
        Self(Contents::Matrix { first_line, goal, tiles })
    }

    /// Returns the number of records, which is at least one.
    pub fn count(&self) -> usize {
        match &self.0 {
            Contents::Records(records) => records.len(),
            Contents::Matrix { goal, tiles, .. } => tiles.len() / goal.shape().cells(),
        }
    }

    /// Returns the boards in compact form, or `None` if the batch is not stored as a matrix.
    ///
    /// The three values are:
    ///
    /// 1. the line number of the first board;
    /// 2. the goal of all the boards;
    /// 3. the tiles of one board after another, as
    ///    [`Oracle::flat_distances`](crate::Oracle::flat_distances) takes them.
    ///
    /// The boards are on consecutive lines and are all valid. Their lines have no other fields.
    pub fn matrix(&self) -> Option<(u64, &Board, &[u8])> {
        match &self.0 {
            Contents::Matrix { first_line, goal, tiles } => Some((*first_line, goal, tiles)),
            Contents::Records(_) => None,
        }
    }

    /// Converts the batch into its records, in the order of the input.
    pub fn into_records(self) -> Vec<Record> {
        match self.0 {
            Contents::Records(records) => records,
            Contents::Matrix { first_line, goal, tiles } => {
                let rows = tiles.chunks(goal.shape().cells()).enumerate();
                let records = rows.map(|(row, tiles)| {
                    let start = Board::from_permutation(goal.shape(), tiles);
                    let puzzle = Puzzle::from_same_shape(start, goal.clone());
                    Record::valid(first_line + row as u64, puzzle)
                });
                records.collect()
            }
        }
    }
}
