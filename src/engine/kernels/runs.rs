//! The kernel for swaps that move whole words. A run is some consecutive words that move together.

use crate::index::swap_digits;

/// Swaps the first two of the last `TILES` tiles in every order of a block. `TILES` is 8 or 7.
///
/// The digits `a` and `b` of those two tiles choose a run of `LEN` words, so the swap only copies
/// runs. Once the compiler has unrolled the loops, every address is a constant.
#[inline(always)]
pub fn swap_runs<const TILES: usize, const LEN: usize, const MERGE: bool>(
    from: &[u64],
    to: &mut [u64],
) {
    // The same pattern repeats in each group of orders that differ only in their last `TILES`
    // tiles.
    let group_words = TILES * (TILES - 1) * LEN;
    for (from, to) in from.chunks_exact(group_words).zip(to.chunks_exact_mut(group_words)) {
        for a in 0..TILES {
            for b in 0..TILES - 1 {
                let (source_a, source_b) = swap_digits(a as u64, b as u64);
                let source_run = source_a as usize * (TILES - 1) + source_b as usize;
                let target_run = a * (TILES - 1) + b;
                copy_run::<LEN, MERGE>(&from[source_run * LEN..], &mut to[target_run * LEN..]);
            }
        }
    }
}

/// Copies the first `LEN` words of `from` to `to`. With `MERGE`, it ORs them into `to`.
///
/// This is for runs so short that a loop of variable length would cost more than the copy.
#[inline(always)]
pub fn copy_run<const LEN: usize, const MERGE: bool>(from: &[u64], to: &mut [u64]) {
    let from = &from[..LEN];
    let to = &mut to[..LEN];
    let mut run = [0; LEN];
    for i in 0..LEN {
        run[i] = if MERGE { from[i] | to[i] } else { from[i] };
    }
    to.copy_from_slice(&run);
}
