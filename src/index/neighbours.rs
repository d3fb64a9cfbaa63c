//! Finds the numbers of the neighbours of a word's boards, without ranking each neighbour.
//!
//! A word is 60 consecutive boards that differ only in their last five tiles. A move changes only
//! the digits of the places that its tile passes, by a rule that depends on nothing else. The
//! digits before the last five are the same throughout a word. So one move takes the word's boards
//! to numbers at small **offsets** from the number to which it takes the first board.
//!
//! The offsets depend only on the blank's cell and on the last few tiles, so they can be kept in a
//! table. The table is made by ranking real boards. It shares nothing with the engine, and so can
//! be used to check the engine's results.

use rayon::prelude::*;

use super::{
    Index,
    digits::FACTORIAL,
    walker::{TAIL_TILES, Walker},
};
use crate::{Metric, MoveOrder, Result, platform::threads, puzzle::Push};

/// The table of offsets for every word of one index.
pub(crate) struct Neighbours<'a> {
    index: &'a Index,
    /// The length of the suffix: the last tiles of the order, whose digits decide the offsets.
    suffix_tiles: usize,
    /// The moves and their offsets for each [`Case`], at the position that [`Case::key`] gives.
    cases: Vec<Vec<MoveOffsets>>,
}

/// The two things, apart from the order of the suffix, on which the offsets depend.
#[derive(Clone, Copy)]
struct Case {
    /// The upright cell of the blank.
    blank: usize,
    /// 1 if the suffix must be in an odd order for the board to be solvable, and otherwise 0.
    parity: usize,
}

/// The offsets of one move.
struct MoveOffsets {
    push: Push,
    /// One offset for each order of the suffix, by its halved rank.
    offsets: Vec<i16>,
}

impl Case {
    /// Returns the case of the board with this `number`.
    fn of(index: &Index, number: u64, suffix_tiles: usize) -> Self {
        // Dividing away the suffix, and then each earlier digit, leaves the blank's cell.
        let mut rest = number / (FACTORIAL[suffix_tiles] / 2);
        let mut digit_sum = 0;
        for radix in suffix_tiles as u64 + 1..=index.tiles as u64 {
            digit_sum += rest % radix;
            rest /= radix;
        }
        let parity = (digit_sum + u64::from(index.odd_cells >> rest)) as usize % 2;
        Self { blank: rest as usize, parity }
    }

    /// Returns the position of this case in the list of all cases.
    #[inline]
    fn key(self) -> usize {
        2 * self.blank + self.parity
    }

    fn from_key(key: usize) -> Self {
        Self { blank: key / 2, parity: key % 2 }
    }
}

impl<'a> Neighbours<'a> {
    /// Makes the table for the moves of `metric`, on all threads. Fails if threads cannot start.
    pub fn new(index: &'a Index, metric: Metric) -> Result<Self> {
        // A vertical move changes `cols` neighbouring places. If it reaches the last five tiles, it
        // therefore begins at most `cols - 1` places before them.
        let suffix_tiles = index.tiles.min(TAIL_TILES - 1 + index.frame.class.shape.cols());
        let cells = index.tiles + 1;
        threads()?;
        let cases = (0..2 * cells)
            .into_par_iter()
            .map(|key| measure_offsets(index, metric, suffix_tiles, Case::from_key(key)))
            .collect();
        Ok(Self { index, suffix_tiles, cases })
    }

    /// Returns the neighbours of the word that begins with the number `first`.
    ///
    /// There is one item for each legal move. It holds the move, the number to which that move
    /// takes the word's first board, and the offset from that number for each board of the word.
    #[inline]
    pub fn of(&self, first: u64) -> impl Iterator<Item = (Push, usize, &[i16])> {
        let first_board = self.index.board(first);
        let case = Case::of(self.index, first, self.suffix_tiles);
        let start = (first % (FACTORIAL[self.suffix_tiles] / 2)) as usize;
        self.cases[case.key()].iter().filter_map(move |MoveOffsets { push, offsets }| {
            let base = self.index.number_after(&first_board, *push)?;
            Some((*push, base as usize, &offsets[start..][..self.index.boards_per_word()]))
        })
    }
}

/// Measures the offsets of every move in one `case`, by moving and ranking one board for each order
/// of the suffix. If no board belongs to the case, the lists of offsets are empty.
fn measure_offsets(
    index: &Index,
    metric: Metric,
    suffix_tiles: usize,
    case: Case,
) -> Vec<MoveOffsets> {
    let user_blank = index.frame.user_cell[case.blank].into();
    let pushes = metric.pushes(index.frame.shape, user_blank, MoveOrder::default());
    let mut moves: Vec<_> =
        pushes.map(|(push, _)| MoveOffsets { push, offsets: Vec::new() }).collect();

    // Boards that differ only in their suffix have consecutive numbers. Find such a range in the
    // case.
    let suffix_orders = FACTORIAL[suffix_tiles] / 2;
    let boards_per_cell = FACTORIAL[index.tiles] / 2;
    let first_with_blank = case.blank as u64 * boards_per_cell;
    let start = (0..boards_per_cell / suffix_orders)
        .map(|prefix| first_with_blank + prefix * suffix_orders)
        .find(|&number| Case::of(index, number, suffix_tiles).parity == case.parity);
    let Some(start) = start else { return moves };

    let mut walker = Walker::new(index);
    for first in (start..start + suffix_orders).step_by(index.boards_per_word()) {
        let boards = walker.word(first);
        for MoveOffsets { push, offsets } in &mut moves {
            let base = index.number_after(&boards[0], *push).unwrap_or(0);
            let numbers = boards.iter().filter_map(|board| index.number_after(board, *push));
            offsets.extend(numbers.map(|number| number.wrapping_sub(base) as i16));
        }
    }
    moves
}
