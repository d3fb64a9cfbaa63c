//! Which boards can reach which, and why.

use std::fmt;

use super::Board;

/// The count whose parity no move changes. Two boards can reach each other if they share it.
///
/// A sideways move keeps the inversions, and a vertical one jumps a tile over `cols - 1` others.
/// So on an odd width the inversions keep their parity, and on an even one they change it just
/// when the blank changes rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parity {
    /// See [`Board::inversions`].
    pub inversions: usize,
    /// The blank's row, from 1 at the top, where the width is even and so it counts.
    pub blank_row: Option<usize>,
}

impl Parity {
    /// Whether the sum is odd.
    pub fn is_odd(self) -> bool {
        (self.inversions + self.blank_row.unwrap_or(0)) % 2 == 1
    }
}

/// `9 (odd)`, or with the blank's row, `9 + 3 (even)`.
impl fmt::Display for Parity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.blank_row.map_or(String::new(), |row| format!(" + {row}"));
        write!(f, "{}{row} ({})", self.inversions, if self.is_odd() { "odd" } else { "even" })
    }
}

impl Board {
    /// The pairs of tiles in which the larger is read first, the blank aside.
    pub fn inversions(&self) -> usize {
        let tiles = self.tiles();
        let smaller_later = |cell: usize| {
            tiles[cell + 1..].iter().filter(|&&later| later != 0 && later < tiles[cell]).count()
        };
        (0..tiles.len()).map(smaller_later).sum()
    }

    /// The reason behind [`can_reach`](Self::can_reach).
    pub fn parity(&self) -> Parity {
        let cols = self.shape().cols();
        let blank_row = cols.is_multiple_of(2).then(|| self.blank() / cols + 1);
        Parity { inversions: self.inversions(), blank_row }
    }

    /// Whether moves lead from this board to `other`.
    pub fn can_reach(&self, other: &Self) -> bool {
        self.shape() == other.shape() && self.parity().is_odd() == other.parity().is_odd()
    }
}
