//! The kernel that swaps the first two of the last six tiles in every order of a block.
//!
//! The orders of six tiles fill a **group** of six words. The first tile's digit chooses the word,
//! and the second tile's digit chooses a **fifth** of it, which is 12 bits. The swap exchanges
//! fifth `b` of word `a` with fifth `a` of word `b + 1`, for each `b >= a`. In this picture, the
//! fifths with the same letter change places:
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
//! With vectors, each lane handles a group of its own.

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

/// Swaps the first two of the last six tiles in every order of a block.
#[inline(always)]
pub fn swap_fifths<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
    // The last few groups may be too few to give each lane one.
    let split = from.len() - from.len() % (GROUP_WORDS * V::LEN);
    swap_in_groups::<V, MERGE>(lanes, &from[..split], &mut to[..split]);
    swap_in_groups::<_, MERGE>(Portable, &from[split..], &mut to[split..]);
}

/// Does the swap on as many groups at a time as a vector has lanes.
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

/// Rearranges groups that lie one after another, so that vector `i` holds word `i` of every group.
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
                // Line the two fifths up, find the bits in which they differ, and flip those in
                // both.
                let gap = (FIFTH_BITS * (b - a)) as u32;
                let fifth_a = lanes.splat(FIRST_FIFTH << (FIFTH_BITS * a));
                let difference = ((words[a] >> gap) ^ words[b + 1]) & fifth_a;
                words[a] = words[a] ^ (difference << gap);
                words[b + 1] = words[b + 1] ^ difference;
            }
        }
    }
}
