//! Decides whether one board can reach another, by comparing a parity that no move changes.

use std::fmt;

use super::Board;

/// The numbers that decide whether a board is solvable, as [`Board::parity`] returns them.
///
/// Add the board's inversions and, if its width is even, the row of its blank. No move changes
/// whether that sum is odd. Two boards of one shape can reach each other exactly when their sums
/// are both odd or both even.
///
/// The reason is that a sideways move changes no inversion, while a vertical move takes one tile
/// past `width - 1` others. If the width is odd, that changes the inversions by an even number. If
/// the width is even, it changes them by an odd number, and it changes the blank's row by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parity {
    /// The number of pairs of tiles that are out of order. See [`Board::inversions`].
    pub inversions: usize,
    /// The blank's row, counted from 1 at the top. It is `None` if the width is odd, because the
    /// row is then no part of the sum.
    pub blank_row: Option<usize>,
}

impl Parity {
    /// Returns whether the sum of the inversions and the blank's row, if that counts, is odd.
    pub fn is_odd(self) -> bool {
        (self.inversions + self.blank_row.unwrap_or(0)) % 2 == 1
    }
}

/// Writes the sum and its parity, such as `9 (odd)`, or `9 + 3 (even)` if the blank's row counts.
impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.inversions)?;
        if let Some(row) = self.blank_row {
            write!(f, " + {row}")?;
        }
        write!(f, " ({})", if self.is_odd() { "odd" } else { "even" })
    }
}

impl Board {
    /// Returns the number of pairs of tiles in which the larger tile comes first, when the board is
    /// read row by row. The blank is left out.
    pub fn inversions(&self) -> usize {
        let tiles = self.tiles();
        let count_smaller_after = |cell: usize| {
            tiles[cell + 1..].iter().filter(|&&later| later != 0 && later < tiles[cell]).count()
        };
        (0..tiles.len()).map(count_smaller_after).sum()
    }

    /// Returns the numbers that [`can_reach`](Self::can_reach) compares. Use them to explain why a
    /// board is, or is not, solvable.
    pub fn parity(&self) -> Parity {
        let cols = self.shape().cols();
        let blank_row = cols.is_multiple_of(2).then(|| self.blank() / cols + 1);
        Parity { inversions: self.inversions(), blank_row }
    }

    /// Returns whether any path leads from this board to `other`. Boards of different shapes never
    /// reach each other.
    pub fn can_reach(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.parity().is_odd() == other.parity().is_odd()
    }
}
