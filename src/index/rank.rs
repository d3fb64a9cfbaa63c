//! Computes the number of one board.
//!
//! The digit of a place is the number of later tiles with a smaller name. Counting them would take
//! a loop for each place, so this file keeps running counts instead.

use super::{
    Index,
    cursor::{Cursor, DIGIT_BITS},
    digits::FACTORIAL,
};
use crate::{
    Board, Result,
    puzzle::{MAX_INDEXED_CELLS, Push},
};

/// Up to this many tiles, one word can hold a 4-bit counter for each name.
const MAX_COUNTERS: usize = 16;

/// The counters before any tile is read: the name `k` has `k` smaller names still to come.
const INITIAL_COUNTERS: u64 = 0xfedc_ba98_7654_3210;

/// A 1 in every counter but the lowest. Shifted to a name, it has a 1 for each larger name.
const ONE_FOR_EACH_LARGER_NAME: u64 = 0x1111_1111_1111_1110;

impl Index {
    /// Returns `board` as a cursor, or `None` if its parity shows that it cannot reach the goal.
    /// Fails if `board` does not have the goal's shape.
    #[inline(always)]
    pub(crate) fn cursor(&self, board: &Board) -> Result<Option<Cursor>> {
        board.expect_shape(self.frame.shape)?;
        let tiles = board.tiles();
        let user_blank = board.blank();
        // The minimum changes nothing, but lets the compiler drop bounds checks in the loop.
        let n = self.tiles.min(MAX_INDEXED_CELLS - 1);
        let blank = usize::from(self.frame.upright_cell[user_blank]);

        let mut digit_sum = 0;
        let mut rank = 0;
        let mut digits = 0;
        // Boards with few tiles count, for each name, the smaller names that are still to come.
        let mut counters = INITIAL_COUNTERS;
        // Larger boards keep the set of the names that have been seen.
        let mut seen = 0u32;
        // The loop leaves out the last place, whose digit is always 0.
        for place in 0..n.saturating_sub(1) {
            let cell = self.frame.user_cell[place + usize::from(place >= blank)];
            let tile = tiles[usize::from(cell)];
            let name = u32::from(self.frame.place_of_tile[usize::from(tile)]);
            let digit;
            if n <= MAX_COUNTERS {
                digit = (counters >> (4 * name)) as u32 % 16;
                counters -= ONE_FOR_EACH_LARGER_NAME << (4 * name);
            } else {
                digit = name - count_ones(seen & ((1 << name) - 1));
                seen |= 1 << name;
            }
            digit_sum += digit;
            rank = rank * (n - place) as u64 + u64::from(digit);
            digits = (digits << DIGIT_BITS) | u64::from(digit);
        }
        let is_solvable = (digit_sum ^ (self.odd_cells >> blank)).is_multiple_of(2);
        Ok(is_solvable.then_some(Cursor { blank, rank, digits: digits << DIGIT_BITS }))
    }

    /// Returns the number of the board that `cursor` stands for.
    #[inline(always)]
    pub(crate) fn number(&self, cursor: Cursor) -> u64 {
        cursor.blank as u64 * (FACTORIAL[self.tiles] / 2) + cursor.rank / 2
    }

    /// Returns the number of the board that `push` leads to. Returns `None` if the blank would
    /// leave the board, or if the board has no number.
    pub(crate) fn number_after(&self, board: &Board, push: Push) -> Option<u64> {
        self.rank(&board.pushed(push)?).ok().flatten()
    }
}

/// Returns how many of the lowest 20 bits are set, by looking up ten bits at a time.
///
/// `u32::count_ones` takes a dozen instructions unless the compiler may assume that the processor
/// has one for it.
#[inline(always)]
fn count_ones(bits: u32) -> u32 {
    const TABLE_BITS: u32 = 10;
    const TABLE_LEN: usize = 1 << TABLE_BITS;
    static ONES: [u8; TABLE_LEN] = {
        let mut table = [0; TABLE_LEN];
        let mut bits = 0;
        while bits < TABLE_LEN {
            table[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        table
    };
    let low = ONES[bits as usize % TABLE_LEN];
    let high = ONES[(bits >> TABLE_BITS) as usize % TABLE_LEN];
    u32::from(low + high)
}
