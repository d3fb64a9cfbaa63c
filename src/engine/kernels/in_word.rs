//! The kernel that swaps the first two of the last five or four tiles in every order of a block.
//!
//! The digits `a` and `b` of those two tiles choose bits inside a word. For each `b >= a`, the bits
//! with the digits `(a, b)` change places with those that have `(b + 1, a)`. How far apart they lie
//! depends only on `b - a`. So one mask and two shifts handle all pairs with the same difference.

use super::words::{WordPermutation, permute_words};
use crate::engine::{lanes::Lanes, layout::Layout};

/// Swaps the first two of the last `TILES` tiles in every order of a block. `TILES` is 5 or 4.
#[inline(always)]
pub fn swap_in_words<V: Lanes, const TILES: usize, const MERGE: bool>(
    lanes: V,
    from: &[u64],
    to: &mut [u64],
) {
    permute_words::<V, MERGE>(lanes, Swap::<TILES>, from, to);
}

/// Pairs of bits that change places, and that all lie equally far apart.
#[derive(Clone, Copy)]
struct Exchange {
    /// The lower bit of each pair.
    lower_bits: u64,
    /// The distance from each lower bit to its partner.
    gap: u32,
}

/// The permutation of a word that swaps the first two of the last `TILES` tiles.
#[derive(Clone, Copy)]
struct Swap<const TILES: usize>;

impl<const TILES: usize> Swap<TILES> {
    /// The exchange for each value of `b - a`. Only the first `TILES - 1` are used.
    const EXCHANGES: [Exchange; 4] = {
        let radix_b = TILES - 1;
        // The bits that share `a` and `b` are the orders of the remaining tiles: 3!/2 or 2!/2.
        let bits_together = if TILES == 5 { 3 } else { 1 };
        let mut exchanges = [Exchange { lower_bits: 0, gap: 0 }; 4];
        let mut bit = 0;
        while bit < Layout::WORD_STATES {
            let a = bit / bits_together / radix_b % TILES;
            let b = bit / bits_together % radix_b;
            if b >= a {
                let position = a * radix_b + b;
                let partner = (b + 1) * radix_b + a;
                exchanges[b - a].lower_bits |= 1 << bit;
                exchanges[b - a].gap = (bits_together * (partner - position)) as u32;
            }
            bit += 1;
        }
        exchanges
    };
}

impl<const TILES: usize> WordPermutation for Swap<TILES> {
    #[inline(always)]
    fn permute<V: Lanes>(self, lanes: V, words: V::Words, _offset: usize) -> V::Words {
        let mut swapped = lanes.splat(0);
        for &Exchange { lower_bits, gap } in &Self::EXCHANGES[..TILES - 1] {
            let lower_bits = lanes.splat(lower_bits);
            let moved_up = (words & lower_bits) << gap;
            let moved_down = (words >> gap) & lower_bits;
            swapped = swapped | moved_up | moved_down;
        }
        swapped
    }
}
