//! This file swaps the third-last and the second-last tile in all boards of a block at once.
//!
//! - A **block** is an array of 336 64-bit words, with 60 bits used in each word. Each bit
//!   represents one board. The boards of a block differ only in the order of their last eight
//!   tiles, read row by row.
//! - A tile's **digit** is the number of later tiles that are smaller. A board's digits determine
//!   the position of its bit.
//! - A sequence of tiles is **even** or **odd** if the sum of its digits is even or odd. This is
//!   its **parity**.
//! - A **triple** is three consecutive bits. Its boards differ only in their last three tiles.
//!
//! Three tiles have six orders, but a block holds boards of only one parity. So a triple holds
//! either the three even orders of the last three tiles, or their three odd orders. The swap shifts
//! each triple cyclically by one bit. The direction depends on the triple's parity:
//!
//! ```text
//! even triple    bit 0 -> 1    bit 1 -> 2    bit 2 -> 0
//! odd triple     bit 0 -> 2    bit 1 -> 0    bit 2 -> 1
//! ```
//!
//! The parity of a triple follows from two things: the parity of the last eight tiles, which is the
//! same in the whole block, and the digits of the first five of those eight tiles.

use super::words::{WordPermutation, permute_words};
use crate::engine::{lanes::Lanes, layout::Layout};

/// The number of triples in a word.
const WORD_TRIPLES: usize = Layout::WORD_STATES / 3;

/// Bit 0 of every triple in a word.
const BIT_0: u64 = ((1 << Layout::WORD_STATES) - 1) / 0b111;

/// Bits 0 and 1 of every triple in a word.
const BITS_0_AND_1: u64 = BIT_0 * 0b11;

/// Masks of the odd triples: first for a block of even orders, then for a block of odd orders.
static ODD_TRIPLES: [[u64; Layout::BLOCK_WORDS]; 2] = {
    let mut masks = [[0; Layout::BLOCK_WORDS]; 2];
    let mut triple = 0;
    while triple < Layout::BLOCK_WORDS * WORD_TRIPLES {
        // The triple's position in the block encodes the digits of the five tiles before the last
        // three. The lowest of those digits belongs to the fourth-last tile, so its radix is 4. The
        // triple is odd if the sum of those digits and the block have different parities.
        let block_parity = if has_odd_digit_sum(triple, 4) { 0 } else { 1 };
        masks[block_parity][triple / WORD_TRIPLES] |= 0b111 << (triple % WORD_TRIPLES * 3);
        triple += 1;
    }
    masks
};

/// Swaps the third-last and the second-last tile in every board of a block.
///
/// `is_block_odd` says whether the last eight tiles are in an odd order. The answer is the same for
/// all boards in `from`.
#[inline(always)]
pub fn rotate_triples<V: Lanes, const MERGE: bool>(
    lanes: V,
    from: &[u64],
    is_block_odd: bool,
    to: &mut [u64],
) {
    let permutation = RotateTriples { odd_triples: &ODD_TRIPLES[usize::from(is_block_odd)] };
    permute_words::<V, MERGE>(lanes, permutation, from, to);
}

/// The permutation that shifts even triples cyclically towards the higher bits, and odd triples
/// towards the lower bits.
#[derive(Clone, Copy)]
struct RotateTriples {
    /// For each word of the block, the bits that belong to odd triples.
    odd_triples: &'static [u64; Layout::BLOCK_WORDS],
}

impl WordPermutation for RotateTriples {
    #[inline(always)]
    fn permute<V: Lanes>(self, lanes: V, words: V::Words, offset: usize) -> V::Words {
        let bit_0 = lanes.splat(BIT_0);
        let bits_0_and_1 = lanes.splat(BITS_0_AND_1);
        let odd = words & lanes.load(&self.odd_triples[offset..]);
        let even = words ^ odd;

        let even_moved_up = (even & bits_0_and_1) << 1;
        let even_wrapped = (even >> 2) & bit_0;
        let odd_moved_down = (odd >> 1) & bits_0_and_1;
        let odd_wrapped = (odd & bit_0) << 2;
        even_moved_up | even_wrapped | odd_moved_down | odd_wrapped
    }
}

/// Writes `number` in a mixed radix, and returns whether the sum of its digits is odd. The lowest
/// digit has the radix `radix`, the next digit has the radix `radix + 1`, and so on.
#[inline]
pub const fn has_odd_digit_sum(mut number: usize, mut radix: usize) -> bool {
    let mut sum = 0;
    while number > 0 {
        sum += number % radix;
        number /= radix;
        radix += 1;
    }
    sum % 2 == 1
}
