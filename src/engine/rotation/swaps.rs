//! Describes what a move does to the order of the tiles, and breaks that down into swaps of
//! neighbouring tiles.

use crate::index::{FACTORIAL, swap_digits};

/// A change to the order of the tiles: one tile goes from one place to another, and each tile in
/// between shifts by one place to close the gap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    /// The tile's place in the order before the move, counted from 0.
    pub from: usize,
    /// The tile's place in the order after the move.
    pub to: usize,
    /// The number of tiles that move in this way, which is more than 1 for a push of several tiles.
    /// Each further tile moves equally far, within the next range of places beyond `from`.
    pub repeats: usize,
    /// Whether the orders of the source plane are odd.
    pub odd: bool,
}

impl Rotation {
    /// The rotation that leaves every tile in its place, as a sideways move does.
    pub const NONE: Self = Self { from: 0, to: 0, repeats: 1, odd: false };

    /// Returns a chain of swaps for each tile that moves, in an order of `tiles` tiles.
    pub(super) fn chains(self, tiles: usize) -> impl Iterator<Item = Vec<Swap>> {
        let Self { from, to, repeats, .. } = self;
        let swap_at = move |place: usize| Swap { tiles: tiles - place };
        (0..repeats).map(move |repeat| {
            let shift = repeat * (from.abs_diff(to) + 1);
            if from > to {
                (to + shift..from + shift).rev().map(swap_at).collect()
            } else {
                (from - shift..to - shift).map(swap_at).collect()
            }
        })
    }
}

/// A swap of the tiles in two neighbouring places of the order.
///
/// A swap undoes itself. So a chain of swaps, run backwards, leads from a target to its source.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    /// The number of tiles from the swap's first place to the end of the order. The swap exchanges
    /// the first two of these.
    pub tiles: usize,
}

impl Swap {
    /// Returns the address to which the swap moves the word or the block at `address`.
    ///
    /// `unit_tiles` says what an address counts: it is 5 for words, and 8 for blocks. At least that
    /// many tiles must follow the two that are swapped.
    #[inline]
    pub fn apply(self, address: u64, unit_tiles: usize) -> u64 {
        // Read together, the digits of the two places form one number, `pair`, within the address.
        let pair_weight = FACTORIAL[self.tiles - 2] / FACTORIAL[unit_tiles];
        let second_radix = self.tiles as u64 - 1;
        let pair = address / pair_weight % (self.tiles * (self.tiles - 1)) as u64;
        let (first, second) = swap_digits(pair / second_radix, pair % second_radix);
        let new_pair = first * second_radix + second;
        address - pair * pair_weight + new_pair * pair_weight
    }
}
