//! Ranking many boards at once. They are turned on their side, so that one vector holds the same
//! cell of many boards, and a digit is a sum of comparisons.

use super::{FACTORIAL, Index};
use crate::puzzle::MAX_INDEXED_CELLS;

/// A byte of each board.
type Column = [u8; Index::AT_ONCE];

impl Index {
    pub(crate) const AT_ONCE: usize = 64;

    /// The number of each of so many boards, whose `tiles` lie end to end. A row has none if it is
    /// missing, or no board, or cannot reach the goal.
    pub(crate) fn numbers(&self, tiles: &[u8]) -> [Option<u64>; Self::AT_ONCE] {
        let (n, frame) = (self.tiles, &self.frame);
        // The blank gets the last name, and what is no tile a later one.
        let mut name_of = [u8::MAX; 256];
        name_of[..=n].copy_from_slice(&frame.place_of_tile[..=n]);
        name_of[0] = n as u8;
        let mut names = [[u8::MAX; Self::AT_ONCE]; MAX_INDEXED_CELLS];
        for (names, &cell) in names[..=n].iter_mut().zip(&frame.user_cell) {
            for (name, row) in names.iter_mut().zip(tiles.chunks_exact(n + 1)) {
                *name = name_of[usize::from(row[usize::from(cell)])];
            }
        }
        let [mut faults, mut blanks, mut sums]: [Column; 3] = [[0; Self::AT_ONCE]; 3];
        let mut digits = [[0; Self::AT_ONCE]; MAX_INDEXED_CELLS];
        for (cell, (own, digits)) in names[..=n].iter().zip(&mut digits).enumerate() {
            for later in &names[cell + 1..=n] {
                for at in 0..Self::AT_ONCE {
                    digits[at] += u8::from(later[at] < own[at]);
                    faults[at] |= u8::from(later[at] == own[at]);
                }
            }
            for at in 0..Self::AT_ONCE {
                faults[at] |= u8::from(own[at] == u8::MAX);
                blanks[at] |= u8::from(own[at] == n as u8) * cell as u8;
            }
        }
        let mut ranks = [0; Self::AT_ONCE];
        // Three digits fit in 16 bits.
        for first in (0..n - 1).step_by(3) {
            let (mut three, end) = ([0u16; Self::AT_ONCE], (first + 3).min(n - 1));
            for place in first..end {
                let (before, after) = (&digits[place], &digits[place + 1]);
                for at in 0..Self::AT_ONCE {
                    let is_before = u8::from((place as u8) < blanks[at]).wrapping_neg();
                    let digit = before[at] & is_before | after[at] & !is_before;
                    sums[at] ^= digit;
                    three[at] = three[at] * (n - place) as u16 + u16::from(digit);
                }
            }
            for (rank, three) in ranks.iter_mut().zip(three) {
                *rank += u64::from(three) * FACTORIAL[n - end];
            }
        }
        let mut numbers = [None; Self::AT_ONCE];
        for at in 0..Self::AT_ONCE {
            let is_odd = (u32::from(sums[at]) ^ self.odd_cells >> (blanks[at] % 32)) % 2 == 1;
            let number = u64::from(blanks[at]) * (FACTORIAL[n] / 2) + ranks[at] / 2;
            numbers[at] = (faults[at] == 0 && !is_odd).then_some(number);
        }
        numbers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Goal, Shape};

    #[test]
    fn a_matrix_is_ranked_as_its_rows_are_one_by_one() {
        for (rows, cols) in [(2, 2), (2, 3), (3, 3), (4, 3), (4, 4), (2, 9), (4, 5)] {
            let shape = Shape::new(rows, cols).unwrap();
            let index = Index::new(&Goal::Spiral.board(shape).unwrap()).unwrap();
            let row = |row: usize| {
                let number = u128::from(index.states() - 1) * row as u128 / 59;
                let mut tiles = index.board(number as u64).tiles().to_vec();
                match row % 6 {
                    0 => tiles.swap(0, 1),
                    1 => tiles[row % shape.cells()] = [0, 1, shape.cells() as u8, 255][row / 6 % 4],
                    _ => {}
                }
                tiles
            };
            let rows: Vec<_> = (0..60).map(row).collect();
            let plain = |row: usize| index.rank(&Board::new(shape, rows.get(row)?).ok()?).unwrap();
            assert_eq!(index.numbers(&rows.concat()), std::array::from_fn(plain), "{shape}");
        }
    }
}
