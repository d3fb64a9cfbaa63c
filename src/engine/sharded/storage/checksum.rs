//! This file computes the checksums of the compressed blocks that are written to a temporary file.
//!
//! A count reads such blocks about as fast as memory can be copied, and a CRC would slow it down.
//! So this is Fletcher's checksum, in each lane of a SIMD vector. Each lane keeps the sum of its
//! words, and the sum of those sums. The second sum changes when words are moved.
//!
//! The value depends on the width of the vectors. That is harmless, because a checksum never leaves
//! the process that computed it.

use super::index::IndexEntry;
use crate::engine::{InstructionSet, Lanes, Work};

/// Each word is folded to about this many bits. The sums of a block then cannot overflow.
const FOLDED_BITS: u32 = 44;

/// The number of words in the widest vector.
const MAX_LANES: usize = 8;

/// An odd number with no pattern in its bits. It is 2^64 divided by the golden ratio.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Calls `visit` with the checksum of each block in `entries`. `words` begins with the first
/// block's words, which are at the position `first_word` in their shard.
pub(super) fn for_each_checksum(
    instructions: InstructionSet,
    entries: &[IndexEntry],
    first_word: usize,
    words: &[u64],
    visit: impl FnMut(u32),
) {
    instructions.run(Checksums { entries, first_word, words, visit });
}

struct Checksums<'a, F> {
    entries: &'a [IndexEntry],
    first_word: usize,
    words: &'a [u64],
    visit: F,
}

impl<F: FnMut(u32)> Work for Checksums<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run(mut self, lanes: impl Lanes) {
        for (_, span) in IndexEntry::spans(self.entries, self.first_word) {
            let block = &self.words[span.start - self.first_word..span.end - self.first_word];
            (self.visit)(checksum(lanes, block));
        }
    }
}

#[inline(always)]
fn checksum<L: Lanes>(lanes: L, words: &[u64]) -> u32 {
    let low_bits = lanes.splat((1 << FOLDED_BITS) - 1);
    let mut sums = lanes.splat(0);
    let mut sums_of_sums = lanes.splat(0);
    let rows = words.chunks_exact(L::LEN);
    let last_words = rows.remainder();
    for row in rows {
        let row = lanes.load(row);
        sums = sums + (row & low_bits) + (row >> (u64::BITS - FOLDED_BITS));
        sums_of_sums = sums_of_sums + sums;
    }

    let mut total = 0;
    for vector in [sums, sums_of_sums] {
        let mut parts = [0; MAX_LANES];
        L::store(vector, &mut parts);
        total = mix(total, &parts[..L::LEN]);
    }
    (mix(total, last_words).wrapping_mul(MIXER) >> 32) as u32
}

/// Adds `parts` to `total` in such a way that each of their bits counts, and so does their order.
#[inline(always)]
fn mix(total: u64, parts: &[u64]) -> u64 {
    parts.iter().fold(total, |total, part| (total ^ part).wrapping_mul(MIXER).rotate_left(29))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checksum_of(instructions: InstructionSet, words: &[u64]) -> u32 {
        let mut result = 0;
        let entries = [IndexEntry::new(0, words.len())];
        for_each_checksum(instructions, &entries, 0, words, |checksum| result = checksum);
        result
    }

    #[test]
    fn a_flipped_bit_a_zeroed_range_or_two_swapped_words_change_the_checksum() {
        let words: Vec<_> = (1..=43).map(|power| MIXER.wrapping_pow(power)).collect();
        for instructions in InstructionSet::all() {
            let assert_changes = |damage: &dyn Fn(&mut [u64])| {
                let mut damaged = words.clone();
                damage(&mut damaged);
                let [before, after] =
                    [&words, &damaged].map(|words| checksum_of(instructions, words));
                assert_ne!(before, after, "{instructions:?}: {damaged:x?}");
            };
            for first in 0..words.len() {
                for bit in 0..u64::BITS {
                    assert_changes(&|words| words[first] ^= 1 << bit);
                }
                for second in first + 1..words.len() {
                    assert_changes(&|words| words[first..second].fill(0));
                    assert_changes(&|words| words.swap(first, second));
                }
            }
        }
    }

    #[test]
    fn the_sums_of_the_largest_block_do_not_overflow() {
        let mut words = vec![u64::MAX; super::super::packing::MAX_WORDS];
        let before = checksum_of(InstructionSet::Portable, &words);
        words[0] = 0;
        assert_ne!(checksum_of(InstructionSet::Portable, &words), before);
    }
}
