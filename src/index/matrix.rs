//! Computes the numbers of 64 boards at once.
//!
//! The boards come as the rows of a matrix. The matrix is first transposed, so that one column
//! holds the same cell of all 64 boards. Every later step does the same thing to each entry of a
//! column, and the compiler turns those loops into SIMD instructions.

use super::{Index, digits::FACTORIAL};
use crate::puzzle::MAX_INDEXED_CELLS;

/// The number of boards that are ranked together.
const ROWS: usize = Index::MATRIX_ROWS;

/// One byte for each board.
type Column = [u8; ROWS];

/// One column for each upright cell.
type Columns = [Column; MAX_INDEXED_CELLS];

/// The name of a byte that is not a tile, and of every cell in a missing row.
const NOT_A_TILE: u8 = u8::MAX;

/// This many digits are combined in 16 bits, where they always fit, before they join the rank.
const DIGITS_PER_GROUP: usize = 3;

impl Index {
    /// The greatest number of boards that [`numbers`](Self::numbers) takes in one call.
    pub(crate) const MATRIX_ROWS: usize = 64;

    /// Returns the number of each board in `tiles`, which holds the boards' cells one board after
    /// another.
    ///
    /// A row gets `None` if it lies beyond the end of `tiles`, if it is not a valid board, or if it
    /// cannot reach the goal.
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
            // In an invalid row the blank's cell can be anything, so the shift is kept in range.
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
/// `digits` gets the number of later cells with a smaller name, and `blanks` the cell of the blank.
/// `is_invalid` gets a 1 for each board that has a tile twice, or has a byte that is not a tile.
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

/// Combines the `digits` of each board's `n` tiles into its rank. Both outputs start as zeros.
///
/// The lowest bit of `parities` becomes the parity of the sum of those digits.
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
            // The order skips the blank. So from the blank on, a place lies in the next cell.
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

    /// Returns the tiles for one row. The rows are spread over the whole index, and a third of them
    /// are changed so that they may be unsolvable or invalid.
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
