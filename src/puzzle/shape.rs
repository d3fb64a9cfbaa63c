//! The rows and columns of a board.

use std::{fmt, str::FromStr};

use super::Move;
use crate::{Error, Result, error::invalid};

/// Rows by columns, from 2x2 to 16x16. Cells are numbered row by row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    cols: u8,
}

impl Shape {
    /// Fails unless both sides are from 2 to 16.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::checked(rows, cols).ok_or_else(|| {
            invalid!("a {rows}x{cols} board is not supported; rows and columns run from 2 to 16")
        })
    }

    pub(crate) fn checked(rows: usize, cols: usize) -> Option<Self> {
        let fits = |side| (2..=16).contains(&side);
        (fits(rows) && fits(cols)).then_some(Self { rows: rows as u8, cols: cols as u8 })
    }

    /// The square with this many cells, if there is one.
    pub(crate) fn square(cells: usize) -> Option<Self> {
        Self::checked(cells.isqrt(), cells.isqrt()).filter(|shape| shape.cells() == cells)
    }

    /// Every shape with this many cells.
    pub(crate) fn all_with(cells: usize) -> impl Iterator<Item = Self> {
        (2..=16).filter_map(move |rows| {
            Self::checked(rows, cells / rows).filter(|shape| shape.cells() == cells)
        })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells: one more than the number of tiles.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// The same shape, no wider than tall.
    pub(crate) fn upright(self) -> Self {
        Self { rows: self.rows.max(self.cols), cols: self.rows.min(self.cols) }
    }

    #[inline]
    pub(crate) fn row_and_col(self, cell: usize) -> (usize, usize) {
        let cell = cell as u8;
        ((cell / self.cols).into(), (cell % self.cols).into())
    }

    /// The cell that a move from `cell` leads to, unless it leaves the board.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let col = self.row_and_col(cell).1;
        match step {
            Move::Up => cell.checked_sub(self.cols()),
            Move::Down => Some(cell + self.cols()).filter(|&below| below < self.cells()),
            Move::Left => (col > 0).then(|| cell - 1),
            Move::Right => (col + 1 < self.cols()).then_some(cell + 1),
        }
    }

    /// The rows plus the columns between two cells.
    pub(crate) fn steps_between(self, a: usize, b: usize) -> usize {
        let (a, b) = (self.row_and_col(a), self.row_and_col(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }
}

/// The 8-puzzle's 3x3.
impl Default for Shape {
    fn default() -> Self {
        Self { rows: 3, cols: 3 }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Reads `ROWSxCOLS`.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let sides = text.split_once(['x', 'X', '×', '*']);
        match sides.map(|(rows, cols)| (rows.trim().parse(), cols.trim().parse())) {
            Some((Ok(rows), Ok(cols))) => Self::new(rows, cols),
            _ => Err(invalid!("{text:?} is not a size; write ROWSxCOLS, such as 3x3 or 2x5")),
        }
    }
}
