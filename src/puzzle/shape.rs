//! Defines [`Shape`], which is the size of a board. A shape also knows the row, the column and the
//! neighbours of each cell.

use std::{fmt, str::FromStr};

use super::Move;
use crate::{Error, Result, error::invalid};

/// The size of a board in rows and columns, from 2x2 to 16x16.
///
/// Cells are numbered row by row, from 0 at the top left. A shape prints and parses with its rows
/// first, so `2x5` has two rows of five cells.
///
/// ```
/// let shape: tilebase::Shape = "2x5".parse()?;
/// assert_eq!(shape.rows(), 2);
/// assert_eq!(shape.cells(), 10);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    rows: u8,
    cols: u8,
}

impl Shape {
    /// The fewest rows or columns that a board can have.
    const MIN_SIDE: usize = 2;

    /// The most rows or columns that a board can have. Every tile then fits in a byte.
    pub(crate) const MAX_SIDE: usize = 16;

    /// Makes a shape. Fails unless `rows` and `cols` are both from 2 to 16.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        Self::checked(rows, cols).ok_or_else(|| {
            invalid!("a {rows}x{cols} board is not supported; rows and columns run from 2 to 16")
        })
    }

    /// Makes a shape, or returns `None` unless `rows` and `cols` are both from 2 to 16.
    pub(crate) fn checked(rows: usize, cols: usize) -> Option<Self> {
        let is_in_range = |side| (Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side);
        let is_valid = is_in_range(rows) && is_in_range(cols);
        is_valid.then_some(Self { rows: rows as u8, cols: cols as u8 })
    }

    /// Returns the square shape that has this many cells, if there is one.
    pub(crate) fn square(cells: usize) -> Option<Self> {
        let side = cells.isqrt();
        Self::checked(side, side).filter(|shape| shape.cells() == cells)
    }

    /// Returns every shape that has this many cells. Shapes with fewer rows come first.
    pub(crate) fn all_with(cells: usize) -> impl Iterator<Item = Self> {
        (Self::MIN_SIDE..=Self::MAX_SIDE).filter_map(move |rows| {
            Self::checked(rows, cells / rows).filter(|shape| shape.cells() == cells)
        })
    }

    /// Returns the number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// Returns the number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// Returns the number of cells, which is one more than the number of tiles.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Returns this shape, transposed if necessary so that it is no wider than it is tall.
    pub(crate) fn upright(self) -> Self {
        Self { rows: self.rows.max(self.cols), cols: self.rows.min(self.cols) }
    }

    /// Returns the row and the column of `cell`, both counted from 0.
    #[inline]
    pub(crate) fn row_and_col(self, cell: usize) -> (usize, usize) {
        let cell = cell as u8;
        ((cell / self.cols).into(), (cell % self.cols).into())
    }

    /// Returns the cell next to `cell` in the direction `step`, or `None` at the edge of the board.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let (_, col) = self.row_and_col(cell);
        match step {
            Move::Up => cell.checked_sub(self.cols()),
            Move::Down => Some(cell + self.cols()).filter(|&below| below < self.cells()),
            Move::Left => (col > 0).then(|| cell - 1),
            Move::Right => (col + 1 < self.cols()).then_some(cell + 1),
        }
    }

    /// Returns the Manhattan distance between two cells.
    pub(crate) fn steps_between(self, from: usize, to: usize) -> usize {
        let (from_row, from_col) = self.row_and_col(from);
        let (to_row, to_col) = self.row_and_col(to);
        from_row.abs_diff(to_row) + from_col.abs_diff(to_col)
    }
}

/// The default shape is 3x3, the shape of the 8-puzzle.
impl Default for Shape {
    fn default() -> Self {
        Self { rows: 3, cols: 3 }
    }
}

/// Writes the rows and then the columns, such as `2x5`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Parses the rows and then the columns, such as `2x5`. `X`, `×` or `*` may replace the `x`.
impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((rows, cols)) = text.split_once(['x', 'X', '×', '*'])
            && let Ok(rows) = rows.trim().parse()
            && let Ok(cols) = cols.trim().parse()
        {
            return Self::new(rows, cols);
        }
        Err(invalid!("{text:?} is not a size; write ROWSxCOLS, such as 3x3 or 2x5"))
    }
}
