//! Computes the board that has a given number.
//!
//! Division splits the number into the blank's cell and the digits of the order. Each digit then
//! picks a name from the sorted list of the names that are still unused.

use super::{Index, digits::FACTORIAL};
use crate::{Board, puzzle::MAX_INDEXED_CELLS};

/// The number of bits that a name takes in [`UnusedNames`].
const NAME_BITS: u8 = 5;

impl Index {
    /// Returns the board with this `number`, which must be less than [`states`](Self::states).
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
        // Halving the rank dropped the digit of radix 2. It is whatever makes the board solvable.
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
        let earlier = (1u128 << shift) - 1;
        let name = (self.packed >> shift) as usize % (1 << NAME_BITS);
        self.packed = (self.packed & earlier) | ((self.packed >> NAME_BITS) & !earlier);
        name
    }
}
