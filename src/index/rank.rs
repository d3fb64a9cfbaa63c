//! This file computes the **index** of one board: its position, counted from 0, among all boards
//! that can reach the goal. The [parent module](super) has a worked example.
//!
//! - An **order** is the list of a board's tiles, read row by row, without the blank.
//! - A **place** is a position in an order, counted from 0.
//! - A tile's **name** is the place that the tile has in the goal's order.
//! - The **digit** of a place is the number of later tiles with a smaller name.
//! - The **Lehmer rank** of an order is its position among all orders in sorted sequence. It is the
//!   number that the digits form.
//!
//! The index follows from the cell of the blank and the Lehmer rank. Counting the smaller tiles
//! directly would need an inner loop for each place. This file avoids that loop by updating
//! counters as it reads the tiles.

use super::{
    Index,
    cursor::{Cursor, DIGIT_BITS},
    digits::FACTORIAL,
};
use crate::{
    Board, Result,
    puzzle::{MAX_INDEXED_CELLS, Push},
};

/// One `u64` holds this many 4-bit counters. A board with at most this many tiles uses one counter
/// for each name.
const MAX_COUNTERS: usize = 16;

/// The counters before any tile is read. Counter `k` holds the number of unread names that are
/// smaller than `k`, so it starts at `k`.
const INITIAL_COUNTERS: u64 = 0xfedc_ba98_7654_3210;

/// This value has a 1 in every counter except counter 0. After a left shift by `k` counters, it has
/// a 1 in the counter of each name that is larger than `k`.
const ONE_FOR_EACH_LARGER_NAME: u64 = 0x1111_1111_1111_1110;

impl Index {
    /// Returns the [`Cursor`] of `board`: the cell of its blank, its digits and its Lehmer rank.
    /// Returns `None` if the board cannot reach the goal. Fails if `board` does not have the goal's
    /// shape.
    #[inline(always)]
    pub(crate) fn cursor(&self, board: &Board) -> Result<Option<Cursor>> {
        board.expect_shape(self.frame.shape)?;
        let tiles = board.tiles();
        let user_blank = board.blank();
        // The call to `min` never changes the value. It lets the compiler omit the bounds checks in
        // the loop.
        let n = self.tiles.min(MAX_INDEXED_CELLS - 1);
        let blank = usize::from(self.frame.upright_cell[user_blank]);

        let mut digit_sum = 0;
        let mut rank = 0;
        let mut digits = 0;
        // Up to `MAX_COUNTERS` tiles, each name has a counter of the smaller names that are unread.
        let mut counters = INITIAL_COUNTERS;
        // With more tiles, the loop keeps a bit set of the names that it has read.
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

    /// Returns the index of the board that `cursor` describes.
    #[inline(always)]
    pub(crate) fn number(&self, cursor: Cursor) -> u64 {
        cursor.blank as u64 * (FACTORIAL[self.tiles] / 2) + cursor.rank / 2
    }

    /// Applies `push` to `board`, and returns the index of the resulting board. Returns `None` if
    /// the blank would leave the board, or if the resulting board has no index.
    pub(crate) fn number_after(&self, board: &Board, push: Push) -> Option<u64> {
        self.rank(&board.pushed(push)?).ok().flatten()
    }
}

/// Returns how many of the lowest 20 bits are set, by looking up ten bits at a time.
///
/// This is faster than `u32::count_ones`. That method takes about twelve instructions, unless the
/// compiler may assume that the processor has an instruction for counting bits.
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
