//! This file computes the indices of 64 boards at once, with SIMD instructions.
//!
//! - A board's **index** is its position, counted from 0, among all boards that can reach the goal.
//! - An **order** is the list of a board's tiles, read row by row, without the blank.
//! - A **place** is a position in an order, counted from 0.
//! - A tile's **name** is the place that the tile has in the goal's order.
//! - The **digit** of a place is the number of later tiles with a smaller name.
//! - The **Lehmer rank** of an order is its position among all orders in sorted sequence. It is the
//!   number that the digits form.
//! - An **upright** cell is a cell of the board after transposing it, if necessary, so that it is
//!   no wider than it is tall.
//!
//! The input is a **matrix** of bytes, with one row for each board and one column for each cell.
//! The code first transposes the matrix, so that the 64 bytes of each column are next to each other
//! in memory. Every later step does the same operation on all bytes of a column. The compiler turns
//! those loops into SIMD instructions.

use super::{Index, digits::FACTORIAL};
use crate::puzzle::MAX_INDEXED_CELLS;

/// The number of boards that are ranked together.
const ROWS: usize = Index::MATRIX_ROWS;

/// One byte for each board.
type Column = [u8; ROWS];

/// One column for each upright cell.
type Columns = [Column; MAX_INDEXED_CELLS];

/// A special name for invalid input. It replaces each byte that is not a tile. It also fills the
/// unused rows if there are fewer than 64 boards.
const NOT_A_TILE: u8 = u8::MAX;

/// Digits are combined in groups of this size, with fast 16-bit arithmetic. The value of a group
/// always fits in 16 bits. Each group is then added to the 64-bit Lehmer rank.
const DIGITS_PER_GROUP: usize = 3;

impl Index {
    /// The greatest number of boards that [`rank_matrix`](Self::rank_matrix) takes in one call.
    pub(crate) const MATRIX_ROWS: usize = 64;

    /// Returns the index of each board in `tiles`. The slice holds the cells of the first board,
    /// then the cells of the second board, and so on.
    ///
    /// An entry of the result is `None` in three cases: `tiles` has too few boards to fill that
    /// row, the row is not a valid board, or the board cannot reach the goal.
    pub(crate) fn rank_matrix(&self, tiles: &[u8]) -> [Option<u64>; Self::MATRIX_ROWS] {
        let n = self.tiles;
        let mut names = [[NOT_A_TILE; ROWS]; MAX_INDEXED_CELLS];
        self.transpose_and_rename(tiles, &mut names);

        let mut is_invalid = [0; ROWS];
        let mut blanks = [0; ROWS];
        let mut digits = [[0; ROWS]; MAX_INDEXED_CELLS];
        compare_cells(n, &names, &mut digits, &mut blanks, &mut is_invalid);

        let mut ranks = [0; ROWS];
        let mut parities = [0; ROWS];
        add_up_digits(n, &digits, &blanks, &mut ranks, &mut parities);

        let mut numbers = [None; ROWS];
        for row in 0..ROWS {
            // In an invalid row, the blank's cell can have any value. The `% 32` keeps the shift
            // within the 32 bits of `odd_cells`.
            let solvable_parity = self.odd_cells >> (blanks[row] % 32);
            let is_unsolvable = (u32::from(parities[row]) ^ solvable_parity) % 2 == 1;
            let number = u64::from(blanks[row]) * (FACTORIAL[n] / 2) + ranks[row] / 2;
            numbers[row] = (is_invalid[row] == 0 && !is_unsolvable).then_some(number);
        }
        numbers
    }

    /// Fills `names[cell][row]` with the name of the tile in that upright cell of that board.
    ///
    /// The blank gets a larger name than every tile, so it adds nothing to any tile's digit.
    #[inline(always)]
    fn transpose_and_rename(&self, tiles: &[u8], names: &mut Columns) {
        let n = self.tiles;
        let mut name_of = [NOT_A_TILE; 256];
        name_of[..=n].copy_from_slice(&self.frame.place_of_tile[..=n]);
        name_of[0] = n as u8;
        for (column, &user_cell) in names[..=n].iter_mut().zip(&self.frame.user_cell) {
            for (name, board) in column.iter_mut().zip(tiles.chunks_exact(n + 1)) {
                *name = name_of[usize::from(board[usize::from(user_cell)])];
            }
        }
    }
}

/// Compares each cell with every later cell, on boards of `n` tiles. All three outputs start as
/// zeros.
///
/// - `digits` gets, for each cell, the number of later cells with a smaller name.
/// - `blanks` gets the cell of the blank.
/// - `is_invalid` gets a 1 for each board that has a tile twice, or has a byte that is not a tile.
#[inline(always)]
fn compare_cells(
    n: usize,
    names: &Columns,
    digits: &mut Columns,
    blanks: &mut Column,
    is_invalid: &mut Column,
) {
    for (cell, (here, digits)) in names[..=n].iter().zip(digits).enumerate() {
        for later in &names[cell + 1..=n] {
            for row in 0..ROWS {
                digits[row] += u8::from(later[row] < here[row]);
                is_invalid[row] |= u8::from(later[row] == here[row]);
            }
        }
        for row in 0..ROWS {
            is_invalid[row] |= u8::from(here[row] == NOT_A_TILE);
            blanks[row] |= u8::from(here[row] == n as u8) * cell as u8;
        }
    }
}

/// Computes the Lehmer rank of each board from its `digits`, and writes it to `ranks`. Each board
/// has `n` tiles. `ranks` and `parities` must start as zeros.
///
/// The lowest bit of each entry of `parities` becomes 1 if the sum of that board's digits is odd.
#[inline(always)]
fn add_up_digits(
    n: usize,
    digits: &Columns,
    blanks: &Column,
    ranks: &mut [u64; ROWS],
    parities: &mut Column,
) {
    // The loop leaves out the last place, whose digit is always 0.
    for start in (0..n - 1).step_by(DIGITS_PER_GROUP) {
        let mut group = [0u16; ROWS];
        let end = (start + DIGITS_PER_GROUP).min(n - 1);
        for place in start..end {
            // The order skips the blank. So place `p` is in cell `p` if that cell comes before the
            // blank, and otherwise in cell `p + 1`.
            let same_cell = &digits[place];
            let next_cell = &digits[place + 1];
            for row in 0..ROWS {
                // The mask is all ones or all zeros, and chooses between the cells without a
                // branch.
                let before_blank = u8::from((place as u8) < blanks[row]).wrapping_neg();
                let digit = (same_cell[row] & before_blank) | (next_cell[row] & !before_blank);
                parities[row] ^= digit;
                group[row] = group[row] * (n - place) as u16 + u16::from(digit);
            }
        }
        for (rank, group) in ranks.iter_mut().zip(group) {
            *rank += u64::from(group) * FACTORIAL[n - end];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Goal, Shape};

    /// The tests give fewer boards than a matrix holds, so that its last rows are missing.
    const BOARDS: usize = 60;

    /// Returns the tiles for one row. The boards are spread evenly over all indices. One third of
    /// the rows are then changed, so that they may be unsolvable or invalid.
    fn sample_row(index: &Index, row: usize) -> Vec<u8> {
        let number = u128::from(index.states() - 1) * row as u128 / (BOARDS as u128 - 1);
        let mut tiles = index.board(number as u64).tiles().to_vec();
        let cells = tiles.len();
        let wrong_tiles = [0, 1, cells as u8, 255];
        match row % 6 {
            0 => tiles.swap(0, 1),
            1 => tiles[row % cells] = wrong_tiles[row / 6 % wrong_tiles.len()],
            _ => {}
        }
        tiles
    }

    #[test]
    fn ranking_a_matrix_matches_ranking_each_row_alone() {
        for (rows, cols) in [(2, 2), (2, 3), (3, 3), (4, 3), (4, 4), (2, 9), (4, 5)] {
            let shape = Shape::new(rows, cols).unwrap();
            let index = Index::new(&Goal::Spiral.board(shape).unwrap()).unwrap();
            let matrix: Vec<_> = (0..BOARDS).map(|row| sample_row(&index, row)).collect();
            let expected = std::array::from_fn(|row| {
                let board = Board::new(shape, matrix.get(row)?).ok()?;
                index.rank(&board).unwrap()
            });
            assert_eq!(index.rank_matrix(&matrix.concat()), expected, "{shape}");
        }
    }
}
