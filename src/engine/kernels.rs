//! The stages of a rotation, as shifts and masks over a block.
//!
//! Each kernel is written once, over [`Lanes`]: it takes as many words at a time as the vector
//! holds, and the rest one by one. With `MERGE` it ORs into its target; without, it overwrites.

use super::{
    Layout,
    lanes::{Lanes, Portable},
};

use crate::index::swap_digits;

/// A permutation of the bits of each word, given the word's place in its block.
trait InWord: Copy {
    fn permute<V: Lanes>(self, lanes: V, words: V::Words, at: usize) -> V::Words;
}

#[inline(always)]
fn sweep<V: Lanes, const MERGE: bool>(
    lanes: V,
    network: impl InWord,
    from: &[u64],
    to: &mut [u64],
) {
    let (len, to) = (from.len(), &mut to[..from.len()]);
    for (i, (from, to)) in from.chunks_exact(V::LEN).zip(to.chunks_exact_mut(V::LEN)).enumerate() {
        put::<V, MERGE>(lanes, network.permute(lanes, lanes.load(from), i * V::LEN), to);
    }
    for at in len - len % V::LEN..len {
        put::<_, MERGE>(Portable, network.permute(Portable, from[at], at), &mut to[at..]);
    }
}

#[inline(always)]
fn put<V: Lanes, const MERGE: bool>(lanes: V, words: V::Words, to: &mut [u64]) {
    V::store(if MERGE { words | lanes.load(to) } else { words }, to);
}

#[inline(always)]
pub fn count<V: Lanes>(lanes: V, words: &[u64]) -> u16 {
    let (vectors, mut counts) = (words.chunks_exact(V::LEN), lanes.splat(0));
    let rest: u32 = vectors.remainder().iter().map(|word| word.count_ones()).sum();
    for vector in vectors {
        counts = counts + V::count_ones(lanes.load(vector));
    }
    V::sum(counts) as u16 + rest as u16
}

#[inline(always)]
pub fn copy<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
    #[derive(Clone, Copy)]
    struct Unchanged;
    impl InWord for Unchanged {
        #[inline(always)]
        fn permute<V: Lanes>(self, _: V, words: V::Words, _: usize) -> V::Words {
            words
        }
    }
    sweep::<V, MERGE>(lanes, Unchanged, from, to);
}

/// Copies a run of words that is too short to be worth a loop.
#[inline(always)]
pub fn copy_run<const LEN: usize, const MERGE: bool>(from: &[u64], to: &mut [u64]) {
    let (from, to) = (&from[..LEN], &mut to[..LEN]);
    let mut run = [0; LEN];
    for i in 0..LEN {
        run[i] = if MERGE { from[i] | to[i] } else { from[i] };
    }
    to.copy_from_slice(&run);
}

/// Swaps the first two of the last eight or seven tiles, whose digits choose runs of `LEN` words.
/// Every address is a constant once the loops are unrolled.
#[inline(always)]
pub fn swap_runs<const TILES: usize, const LEN: usize, const MERGE: bool>(
    from: &[u64],
    to: &mut [u64],
) {
    let words = TILES * (TILES - 1) * LEN;
    for (from, to) in from.chunks_exact(words).zip(to.chunks_exact_mut(words)) {
        for a in 0..TILES {
            for b in 0..TILES - 1 {
                let (new_a, new_b) = swap_digits(a as u64, b as u64);
                let source = new_a as usize * (TILES - 1) + new_b as usize;
                copy_run::<LEN, MERGE>(
                    &from[source * LEN..],
                    &mut to[(a * (TILES - 1) + b) * LEN..],
                );
            }
        }
    }
}

/// Swaps the first two of the last six tiles. Their digits choose a word of six and a fifth of
/// it, so fifth `b` of word `a` trades with fifth `a` of word `b + 1`, for each `b >= a`.
#[inline(always)]
pub fn fifths<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
    #[inline(always)]
    fn groups<V: Lanes, const MERGE: bool>(lanes: V, from: &[u64], to: &mut [u64]) {
        for (from, to) in from.chunks_exact(6 * V::LEN).zip(to.chunks_exact_mut(6 * V::LEN)) {
            let mut words = [lanes.splat(0); 6];
            for i in 0..6 {
                words[i] = lanes.load(&from[i * V::LEN..]);
            }
            // Enough perfect shuffles leave vector `i` with word `i` of every group.
            for _ in 0..V::LEN.ilog2() {
                let old = words;
                for i in 0..3 {
                    (words[2 * i], words[2 * i + 1]) = V::interleave(old[i], old[i + 3]);
                }
            }
            for a in 0..5 {
                for b in 0..5 {
                    if b >= a {
                        let gap = 12 * (b - a) as u32;
                        let differ =
                            (words[a] >> gap ^ words[b + 1]) & lanes.splat(0xfff << (12 * a));
                        words[a] = words[a] ^ differ << gap;
                        words[b + 1] = words[b + 1] ^ differ;
                    }
                }
            }
            for _ in 0..V::LEN.ilog2() {
                let old = words;
                for i in 0..3 {
                    (words[i], words[i + 3]) = V::deinterleave(old[2 * i], old[2 * i + 1]);
                }
            }
            for i in 0..6 {
                put::<V, MERGE>(lanes, words[i], &mut to[i * V::LEN..]);
            }
        }
    }
    let whole = from.len() - from.len() % (6 * V::LEN);
    groups::<V, MERGE>(lanes, &from[..whole], &mut to[..whole]);
    groups::<_, MERGE>(Portable, &from[whole..], &mut to[whole..]);
}

/// Swaps the first two of the last five or four tiles, whose digits both lie inside a word.
#[inline(always)]
pub fn swap_in_words<V: Lanes, const TILES: usize, const MERGE: bool>(
    lanes: V,
    from: &[u64],
    to: &mut [u64],
) {
    sweep::<V, MERGE>(lanes, Swap::<TILES>, from, to);
}

#[derive(Clone, Copy)]
struct Swap<const TILES: usize>;

impl<const TILES: usize> Swap<TILES> {
    /// Digits `(a, b)` with `b >= a` trade with `(b + 1, a)`, across a gap that depends only on
    /// `b - a`. For each such difference: the lower bits of the trades, and their gap.
    const TRADES: [(u64, u32); 4] = {
        let (radix, unit) = (TILES - 1, if TILES == 5 { 3 } else { 1 });
        let mut trades = [(0, 0); 4];
        let mut bit = 0;
        while bit < Layout::WORD_STATES {
            let (a, b) = (bit / unit / radix % TILES, bit / unit % radix);
            if b >= a {
                trades[b - a].0 |= 1 << bit;
                trades[b - a].1 = (unit * ((b + 1) * radix + a - (a * radix + b))) as u32;
            }
            bit += 1;
        }
        trades
    };
}

impl<const TILES: usize> InWord for Swap<TILES> {
    #[inline(always)]
    fn permute<V: Lanes>(self, lanes: V, words: V::Words, _: usize) -> V::Words {
        let mut swapped = lanes.splat(0);
        for &(lower, gap) in &Self::TRADES[..TILES - 1] {
            let lower = lanes.splat(lower);
            swapped = swapped | (words & lower) << gap | words >> gap & lower;
        }
        swapped
    }
}

/// Swaps the first two of the last three tiles. Three neighbouring bits hold their three even
/// orders, which the swap turns upward, or their three odd ones, which it turns downward. Which it
/// is follows from the earlier digits, and from `odd`: the parity of the last eight tiles.
#[inline(always)]
pub fn turn_triples<V: Lanes, const MERGE: bool>(
    lanes: V,
    from: &[u64],
    odd: bool,
    to: &mut [u64],
) {
    #[derive(Clone, Copy)]
    struct Turn(&'static [u64; Layout::BLOCK_WORDS]);
    impl InWord for Turn {
        #[inline(always)]
        fn permute<V: Lanes>(self, lanes: V, words: V::Words, at: usize) -> V::Words {
            const FIRST: u64 = ((1 << Layout::WORD_STATES) - 1) / 0b111;
            let (first, first_two) = (lanes.splat(FIRST), lanes.splat(FIRST * 0b11));
            let odd = words & lanes.load(&self.0[at..]);
            let even = words ^ odd;
            (even & first_two) << 1 | even >> 2 & first | odd >> 1 & first_two | (odd & first) << 2
        }
    }
    sweep::<V, MERGE>(lanes, Turn(&ODD_TRIPLES[usize::from(odd)]), from, to);
}

/// For a block of even and of odd orders: the bits whose last three tiles are in an odd order.
static ODD_TRIPLES: [[u64; Layout::BLOCK_WORDS]; 2] = {
    let mut masks = [[0; Layout::BLOCK_WORDS]; 2];
    let mut triple = 0;
    while triple < Layout::BLOCK_WORDS * 20 {
        masks[!has_odd_digits(triple, 4) as usize][triple / 20] |= 0b111 << (triple % 20 * 3);
        triple += 1;
    }
    masks
};

/// Whether the digits of `number`, in the radices from `radix` upward, have an odd sum.
#[inline]
pub const fn has_odd_digits(mut number: usize, mut radix: usize) -> bool {
    let mut sum = 0;
    while number > 0 {
        sum += number % radix;
        number /= radix;
        radix += 1;
    }
    sum % 2 == 1
}
