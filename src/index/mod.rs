//! Numbers the boards that can reach a goal from 0 to `cells!/2 - 1`, with no gaps.
//!
//! First stand the board **upright**: transpose it if it is wider than it is tall. Then read its
//! `n` tiles row by row, and skip the blank. That sequence is the board's **order**. Replace each
//! tile by its **name**, which is its place in the goal's order.
//!
//! The **digit** of a place is the number of later tiles with a smaller name. The digits, with the
//! radices `n, n - 1, ..., 1`, form a number: the order's **rank**, or Lehmer code.
//!
//! ```text
//! goal 1 2 3    board 2 8 3    order   1 3 2 0 4 5 6 7
//!      8 . 4          1 . 4    digits  1 2 1 0 0 0 0 0
//!      7 6 5          7 6 5    rank    1 * 7! + 2 * 6! + 1 * 5! = 6600
//! ```
//!
//! The ranks `2k` and `2k + 1` differ by a swap of the last two tiles. So for a given cell of the
//! blank, exactly one of them can reach the goal. The board's **number**, or index, is therefore
//! `blank_cell * n!/2 + rank / 2`. In the example that is `4 * 20160 + 3300 = 83940`.
//!
//! | File | Its job |
//! |---|---|
//! | `mod.rs` | [`Index`], the public type |
//! | `digits` | factorials, and what a swap of two tiles does to their digits |
//! | `class` | how many boards can reach a goal, and the parity of their orders |
//! | `cursor` | a board held as its digits, which a move can update |
//! | `rank` | from a board to its number |
//! | `unrank` | from a number to its board |
//! | `matrix` | ranks 64 boards at once |
//! | `walker` | produces all boards in the order of their numbers, 60 at a time |
//! | `neighbours` | finds the numbers of those boards' neighbours |

mod class;
mod cursor;
mod digits;
mod matrix;
mod neighbours;
mod rank;
#[cfg(test)]
mod tests;
mod unrank;
mod walker;

pub(crate) use cursor::Cursor;
pub(crate) use digits::{FACTORIAL, swap_digits};
pub(crate) use neighbours::Neighbours;
pub(crate) use walker::Walker;

use crate::{Board, Move, Result, error::invalid, puzzle::Frame};

/// Gives each board that can reach one goal its own number, for shapes of up to 20 cells.
///
/// Every number below [`states`](Self::states) belongs to a board, so the numbers can serve as
/// positions in an array. [`rank`](Self::rank) turns a board into its number, and
/// [`unrank`](Self::unrank) turns the number back into the board.
///
/// ```
/// use tilebase::{Board, Index};
///
/// let index = Index::new(&"1 2 3/8 0 4/7 6 5".parse()?)?;
/// let board: Board = "2 8 3/1 0 4/7 6 5".parse()?;
/// assert_eq!(index.rank(&board)?, Some(83940));
/// assert_eq!(index.unrank(83940)?, board);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Index {
    /// How the user's cells and tiles map to upright cells and names.
    pub(crate) frame: Frame,
    /// One bit for each upright cell. It is set if the solvable boards with the blank in that cell
    /// have an odd sum of digits.
    odd_cells: u32,
    /// For each move, one bit for each upright cell. It is set if the blank can make the move from
    /// that cell.
    legal_from: [u32; 4],
    /// The number of tiles, without the blank.
    tiles: usize,
}

impl Index {
    /// Creates the index of the boards that can reach `goal`. Fails if `goal` has more than 20
    /// cells.
    pub fn new(goal: &Board) -> Result<Self> {
        Frame::plain(goal).map(Self::in_frame)
    }

    /// Creates an index that sees boards through `frame`, which may also turn or mirror them.
    pub(crate) fn in_frame(frame: Frame) -> Self {
        let class = frame.class;
        let cells = frame.shape.cells();
        let odd_cells = mask_of_cells(cells, |cell| class.is_odd(cell));
        let legal_from = Move::ALL
            .map(|step| mask_of_cells(cells, |cell| class.shape.neighbour(cell, step).is_some()));
        Self { frame, odd_cells, legal_from, tiles: cells - 1 }
    }

    /// Returns the number of boards that can reach the goal, which is `cells!/2`.
    pub fn states(&self) -> u64 {
        self.frame.class.states()
    }

    /// Returns the number of `board`, or `None` if it cannot reach the goal.
    ///
    /// Fails if `board` does not have the goal's shape.
    #[inline]
    pub fn rank(&self, board: &Board) -> Result<Option<u64>> {
        Ok(self.cursor(board)?.map(|cursor| self.number(cursor)))
    }

    /// Returns the board whose number is `index`.
    ///
    /// Fails if `index` is not less than [`states`](Self::states).
    pub fn unrank(&self, index: u64) -> Result<Board> {
        if index >= self.states() {
            let shape = self.frame.shape;
            let last = self.states() - 1;
            return Err(invalid!(
                "there is no index {index}; those of the {shape} run from 0 to {last}"
            ));
        }
        Ok(self.board(index))
    }
}

/// Returns a mask with a bit set for each of the first `cells` cells that passes `test`.
fn mask_of_cells(cells: usize, test: impl Fn(usize) -> bool) -> u32 {
    (0..cells).map(|cell| u32::from(test(cell)) << cell).sum()
}
