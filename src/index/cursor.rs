//! Follows a board's rank through a sequence of moves, without ranking each new board.
//!
//! A sideways move leaves the order of the tiles unchanged. A vertical move is a few swaps of
//! neighbouring tiles, and each swap changes only two digits of the rank.

use super::{
    Index,
    digits::{FACTORIAL, swap_digits},
};
use crate::Move;

/// The number of bits that a digit takes in [`Cursor::digits`].
pub(super) const DIGIT_BITS: usize = 4;

/// The lowest digit of [`Cursor::digits`], as a mask.
const DIGIT_MASK: u64 = (1 << DIGIT_BITS) - 1;

/// The number of digits that fit in [`Cursor::digits`].
const MAX_DIGITS: usize = 16;

/// A solvable board, held as the cell of its blank and the digits of its order.
///
/// The blank and the rank are right for every shape. The digits, and with them [`Index::step`],
/// are only for shapes of up to 16 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cursor {
    /// The upright cell of the blank.
    pub blank: usize,
    /// The rank of the board's order, before it is halved.
    pub rank: u64,
    /// The digits of the rank, packed with the last place in the lowest bits.
    pub(super) digits: u64,
}

impl Cursor {
    /// Swaps two neighbouring tiles of the order. The first of them has `tiles_after` tiles after
    /// it.
    #[inline(always)]
    fn swap(&mut self, tiles_after: usize) {
        // The remainder changes nothing, but lets the compiler drop the bounds checks.
        let after_second = (tiles_after - 1) % MAX_DIGITS;
        let shift = DIGIT_BITS * after_second;
        let a = (self.digits >> shift >> DIGIT_BITS) & DIGIT_MASK;
        let b = (self.digits >> shift) & DIGIT_MASK;
        let (new_a, new_b) = swap_digits(a, b);

        let share_of_rank = |a, b| a * FACTORIAL[after_second + 1] + b * FACTORIAL[after_second];
        self.rank = self.rank - share_of_rank(a, b) + share_of_rank(new_a, new_b);
        let changed_bits = ((a ^ new_a) << DIGIT_BITS) | (b ^ new_b);
        self.digits ^= changed_bits << shift;
    }
}

impl Index {
    /// Returns the cursor after the blank makes the move `step` on the upright board, or `None` if
    /// the blank would leave the board.
    #[inline(always)]
    pub(crate) fn step(&self, mut cursor: Cursor, step: Move) -> Option<Cursor> {
        let width = self.frame.class.shape.cols();
        let blank = cursor.blank;
        if (self.legal_from[step as usize] >> blank) & 1 == 0 {
            return None;
        }
        let after_blank = self.tiles - blank;
        match step {
            // The tile above the blank moves later in the order, past `width - 1` others.
            Move::Up => {
                for tiles_after in (after_blank + 1..after_blank + width).rev() {
                    cursor.swap(tiles_after);
                }
            }
            // The tile below the blank moves earlier in the order, past `width - 1` others.
            Move::Down => {
                for tiles_after in after_blank + 1 - width..after_blank {
                    cursor.swap(tiles_after);
                }
            }
            Move::Left | Move::Right => {}
        }
        // These are the changes of the blank's cell for up, down, left and right. Each has `width`
        // added, so that none is negative.
        let offsets = [0, 2 * width, width - 1, width + 1];
        cursor.blank = (blank + offsets[step as usize]) - width;
        Some(cursor)
    }
}
