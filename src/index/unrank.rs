//! This file computes the board that has a given index. The [parent module](super) has a worked
//! example of the opposite direction.
//!
//! - A board's **index** is its position, counted from 0, among all boards that can reach the goal.
//! - An **order** is the list of a board's tiles, read row by row, without the blank.
//! - A **place** is a position in an order, counted from 0.
//! - A tile's **name** is the place that the tile has in the goal's order.
//! - The **digit** of a place is the number of later tiles with a smaller name.
//!
//! Repeated division splits the index into the cell of the blank and the digits. Each digit then
//! selects one name from the sorted list of unused names. For example, the digits `2 0 1 0` select
//! the names `2 0 3 1`.

use super::{Index, digits::FACTORIAL};
use crate::{Board, puzzle::MAX_INDEXED_CELLS};

/// The number of bits that a name takes in [`UnusedNames`].
const NAME_BITS: u8 = 5;

impl Index {
    /// Returns the board whose index is `number`. The index must be less than
    /// [`states`](Self::states).
    pub(crate) fn board(&self, number: u64) -> Board {
        let n = self.tiles;
        let boards_per_cell = FACTORIAL[n] / 2;
        let blank = (number / boards_per_cell) as usize;

        let mut rest = number % boards_per_cell;
        let mut digits = [0; MAX_INDEXED_CELLS];
        // The bounds are constant so that the compiler unrolls the loop, and turns each division
        // into a multiplication.
        for radix in 3..MAX_INDEXED_CELLS {
            if radix <= n {
                digits[n - radix] = (rest % radix as u64) as u8;
                rest /= radix as u64;
            }
        }
        // The index does not contain the second-last digit, which is 0 or 1. Only one of those two
        // values makes the board solvable, so choose that value.
        let digit_sum = digits.iter().sum::<u8>();
        let solvable_parity = (self.odd_cells >> blank) as u8 % 2;
        digits[n - 2] = (digit_sum + solvable_parity) % 2;

        let mut unused = UnusedNames::all(n);
        let mut tiles = [0; MAX_INDEXED_CELLS];
        for (place, &digit) in digits[..n].iter().enumerate() {
            let name = unused.remove(digit);
            let cell = self.frame.user_cell[place + usize::from(place >= blank)];
            tiles[usize::from(cell)] = self.frame.tile_at_place[name];
        }
        Board::from_permutation(self.frame.shape, &tiles[..=n])
    }
}

/// A sorted list of names, packed into one integer with the smallest name in the lowest bits.
struct UnusedNames {
    packed: u128,
}

impl UnusedNames {
    /// Returns the list of the names from 0 to `count - 1`.
    #[inline(always)]
    fn all(count: usize) -> Self {
        Self { packed: (0..count as u128).rev().fold(0, |list, name| (list << NAME_BITS) | name) }
    }

    /// Removes the name at `position` in the list, and returns it.
    #[inline(always)]
    fn remove(&mut self, position: u8) -> usize {
        let shift = NAME_BITS * position;
        let earlier_names_mask = (1u128 << shift) - 1;
        let name = (self.packed >> shift) as usize % (1 << NAME_BITS);
        self.packed =
            (self.packed & earlier_names_mask) | ((self.packed >> NAME_BITS) & !earlier_names_mask);
        name
    }
}
