//! Loops over the words of a block: counting bits, copying, and permuting the bits of each word.

use crate::engine::lanes::{Lanes, Portable};

/// A permutation that keeps every bit inside its own word.
pub(super) trait WordPermutation: Copy {
    /// Permutes each word of a vector. `offset` is the position of its first word in the block.
    fn permute<V: Lanes>(self, lanes: V, words: V::Words, offset: usize) -> V::Words;
}

/// Applies `permutation` to each word of `from`, and puts the results in `to`.
#[inline(always)]
pub(super) fn permute_words<V: Lanes, const MERGE: bool>(
    lanes: V,
    permutation: impl WordPermutation,
    from: &[u64],
    to: &mut [u64],
) {
    let len = from.len();
    let to = &mut to[..len];
    for (i, (from, to)) in from.chunks_exact(V::LEN).zip(to.chunks_exact_mut(V::LEN)).enumerate() {
        let permuted = permutation.permute(lanes, lanes.load(from), i * V::LEN);
        store::<V, MERGE>(lanes, permuted, to);
    }
    // The last few words may not fill a vector.
    for offset in len - len % V::LEN..len {
        let permuted = permutation.permute(Portable, from[offset], offset);
        store::<_, MERGE>(Portable, permuted, &mut to[offset..]);
    }
}

/// Writes a vector to the start of `to`. With `MERGE`, it ORs the words into `to`.
#[inline(always)]
pub(super) fn store<V: Lanes, const MERGE: bool>(lanes: V, words: V::Words, to: &mut [u64]) {
    let result = if MERGE { words | lanes.load(to) } else { words };
    V::store(result, to);
}

/// Returns the number of bits that are set in `words`, which may be at most one block.
#[inline(always)]
pub fn count<V: Lanes>(lanes: V, words: &[u64]) -> u16 {
    let vectors = words.chunks_exact(V::LEN);
    let mut in_each_lane = lanes.splat(0);
    let in_remainder: u32 = vectors.remainder().iter().map(|word| word.count_ones()).sum();
    for vector in vectors {
        in_each_lane = in_each_lane + V::count_ones(lanes.load(vector));
    }
    V::sum(in_each_lane) as u16 + in_remainder as u16
}

/// Copies `from` to the start of `to`. With `MERGE`, it ORs the words into `to`.
#[inline(always)]
pub fn copy<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
    permute_words::<V, MERGE>(lanes, Identity, from, to);
}

/// The permutation that moves nothing.
#[derive(Clone, Copy)]
struct Identity;

impl WordPermutation for Identity {
    #[inline(always)]
    fn permute<V: Lanes>(self, _lanes: V, words: V::Words, _offset: usize) -> V::Words {
        words
    }
}
