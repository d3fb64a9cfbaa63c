//! This file swaps two neighbouring tiles in all boards of a block at once. The first of the two is
//! the eighth-last or the seventh-last tile, so the swap only copies whole 64-bit words.
//!
//! - A **block** is an array of 336 64-bit words, with 60 bits used in each word. Each bit
//!   represents one board. The boards of a block differ only in the order of their last eight
//!   tiles, read row by row.
//! - A tile's **digit** is the number of later tiles that are smaller. A board's digits determine
//!   the position of its bit.
//! - A **run** is a sequence of consecutive words that move together.

use crate::index::swap_digits;

/// Takes the last `TILES` tiles of every board in a block, and swaps the first two of those tiles.
/// `TILES` is 8 or 7.
///
/// The digits `a` and `b` of the two swapped tiles select a run of `LEN` words, so the swap only
/// copies runs. After the compiler has unrolled the loops, every address is a constant.
#[inline(always)]
pub fn swap_runs<const TILES: usize, const LEN: usize, const MERGE: bool>(
    from: &[u64],
    to: &mut [u64],
) {
    // A group is the boards that differ only in their last `TILES` tiles. The runs move in the same
    // way in every group.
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
/// This function is for very short runs. For them, a loop of variable length would cost more than
/// the copying itself.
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
