//! The kernel that swaps the first two of the last three tiles in every order of a block.
//!
//! Three tiles have six orders, but a plane holds only one parity. So a **triple** of neighbouring
//! bits holds either the three even orders of those tiles, or the three odd ones. The swap rotates
//! each triple by one bit, in a direction that depends on its parity:
//!
//! ```text
//! even triple    bit 0 -> 1    bit 1 -> 2    bit 2 -> 0
//! odd triple     bit 0 -> 2    bit 1 -> 0    bit 2 -> 1
//! ```
//!
//! A triple's parity follows from the parity of its block, and from the digits of the block's first
//! five tiles.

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
        // The triple's number consists of the earlier digits, whose radices begin at 4. The triple
        // is odd in the block whose parity differs from theirs.
        let block_parity = if has_odd_digit_sum(triple, 4) { 0 } else { 1 };
        masks[block_parity][triple / WORD_TRIPLES] |= 0b111 << (triple % WORD_TRIPLES * 3);
        triple += 1;
    }
    masks
};

/// Swaps the first two of the last three tiles in every order of a block.
///
/// `is_block_odd` says whether the last eight tiles are in an odd order throughout `from`.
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

/// The permutation that rotates even triples up and odd triples down.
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

/// Returns whether the digits of `number` have an odd sum. Its lowest digit has the given `radix`,
/// and each higher digit has a radix that is one larger.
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
