//! This file swaps the sixth-last and the fifth-last tile in all boards of a block at once.
//!
//! - A **block** is an array of 336 64-bit words, with 60 bits used in each word. Each bit
//!   represents one board. The boards of a block differ only in the order of their last eight
//!   tiles, read row by row.
//! - A tile's **digit** is the number of later tiles that are smaller. A board's digits determine
//!   the position of its bit.
//! - A **group** is six consecutive words. Its boards differ only in their last six tiles.
//! - A **fifth** is 12 consecutive bits, which is one fifth of the used bits of a word.
//!
//! The digit of the sixth-last tile selects a word of the group. The digit of the fifth-last tile
//! selects a fifth of that word. For each `b >= a`, the swap exchanges fifth `b` of word `a` with
//! fifth `a` of word `b + 1`. In this picture, the two fifths with the same letter are exchanged:
//!
//! ```text
//!          fifth 0 1 2 3 4
//! word 0         A B C D E
//! word 1         A F G H I
//! word 2         B F J K L
//! word 3         C G J M N
//! word 4         D H K M O
//! word 5         E I L N O
//! ```
//!
//! With SIMD vectors, each lane (one 64-bit element of a vector) handles a different group.

use super::words::store;
use crate::engine::lanes::{Lanes, Portable};

/// The number of words in a group.
const GROUP_WORDS: usize = 6;
/// The number of fifths in a word.
const FIFTHS: usize = 5;
/// The number of bits in a fifth.
const FIFTH_BITS: usize = 12;
/// The bits of a word's first fifth.
const FIRST_FIFTH: u64 = (1 << FIFTH_BITS) - 1;

/// Swaps the sixth-last and the fifth-last tile in every board of a block.
#[inline(always)]
pub fn swap_fifths<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
    // At the end there may be fewer groups than lanes. Those groups are handled without SIMD.
    let split = from.len() - from.len() % (GROUP_WORDS * V::LEN);
    swap_in_groups::<V, MERGE>(lanes, &from[..split], &mut to[..split]);
    swap_in_groups::<_, MERGE>(Portable, &from[split..], &mut to[split..]);
}

/// Does the swap on `V::LEN` groups at a time, with one group in each lane.
#[inline(always)]
fn swap_in_groups<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
    let chunk_words = GROUP_WORDS * V::LEN;
    for (from, to) in from.chunks_exact(chunk_words).zip(to.chunks_exact_mut(chunk_words)) {
        let mut words = [lanes.splat(0); GROUP_WORDS];
        for i in 0..GROUP_WORDS {
            words[i] = lanes.load(&from[i * V::LEN..]);
        }
        groups_to_lanes::<V>(&mut words);
        exchange_fifths(lanes, &mut words);
        lanes_to_groups::<V>(&mut words);
        for i in 0..GROUP_WORDS {
            store::<V, MERGE>(lanes, words[i], &mut to[i * V::LEN..]);
        }
    }
}

/// Takes vectors that hold one group after another. Rearranges them so that vector `i` holds word
/// `i` of every group.
///
/// Each round is a perfect shuffle, which interleaves the first half of the words with the second.
#[inline(always)]
fn groups_to_lanes<V: Lanes>(words: &mut [V::Words; GROUP_WORDS]) {
    for _ in 0..V::LEN.ilog2() {
        let old = *words;
        for i in 0..GROUP_WORDS / 2 {
            let (first, second) = V::interleave(old[i], old[i + GROUP_WORDS / 2]);
            words[2 * i] = first;
            words[2 * i + 1] = second;
        }
    }
}

/// Undoes [`groups_to_lanes`].
#[inline(always)]
fn lanes_to_groups<V: Lanes>(words: &mut [V::Words; GROUP_WORDS]) {
    for _ in 0..V::LEN.ilog2() {
        let old = *words;
        for i in 0..GROUP_WORDS / 2 {
            let (first, second) = V::deinterleave(old[2 * i], old[2 * i + 1]);
            words[i] = first;
            words[i + GROUP_WORDS / 2] = second;
        }
    }
}

/// Exchanges fifth `b` of word `a` with fifth `a` of word `b + 1`, for each `b >= a`.
#[inline(always)]
fn exchange_fifths<V: Lanes>(lanes: V, words: &mut [V::Words; GROUP_WORDS]) {
    // Both loops have constant bounds, so that the compiler unrolls them.
    for a in 0..FIFTHS {
        for b in 0..FIFTHS {
            if b >= a {
                // Shift the two fifths to the same position, and find the bits in which they
                // differ. Flipping those bits in both words exchanges the fifths.
                let gap = (FIFTH_BITS * (b - a)) as u32;
                let fifth_a = lanes.splat(FIRST_FIFTH << (FIFTH_BITS * a));
                let difference = ((words[a] >> gap) ^ words[b + 1]) & fifth_a;
                words[a] = words[a] ^ (difference << gap);
                words[b + 1] = words[b + 1] ^ difference;
            }
        }
    }
}
