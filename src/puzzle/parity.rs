//! Decides whether one board can reach another. Each board has a *parity*, which is odd or even,
//! and no move changes it. [`Parity`] explains how it is computed.

use std::fmt;

use super::Board;

/// The numbers that decide whether a board is solvable, as [`Board::parity`] returns them.
///
/// An *inversion* is a pair of tiles in which the larger tile comes first, when the board is read
/// row by row. Count the inversions. If the board's width is even, add the row of the blank. No
/// move changes whether that sum is odd. Two boards of one shape can reach each other exactly when
/// their sums are both odd or both even.
///
/// Here is why no move changes the parity. A sideways move changes no inversion. A vertical move
/// takes one tile past `width - 1` other tiles. If the width is odd, the count of inversions then
/// changes by an even number. If the width is even, the count changes by an odd number, and the
/// blank's row changes by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parity {
    /// The number of pairs of tiles that are out of order. See [`Board::inversions`].
    pub inversions: usize,
    /// The blank's row, counted from 1 at the top. It is `None` if the width is odd, because the
    /// row is then not added to the sum.
    pub blank_row: Option<usize>,
}

impl Parity {
    /// Returns whether `inversions + blank_row` is odd. A `blank_row` of `None` adds nothing.
    pub fn is_odd(self) -> bool {
        (self.inversions + self.blank_row.unwrap_or(0)) % 2 == 1
    }
}

/// Writes the sum and its parity, such as `9 (odd)`. If the sum includes the blank's row, the text
/// is like `9 + 3 (even)`.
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
