//! Seeded random numbers that are the same on every machine and in every release.
//!
//! Only the `ChaCha8` stream of bits comes from a library. The way in which those bits become
//! numbers is fixed here, because the ranges and shuffles of `rand` may change between versions.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use rustc_hash::FxHashMap;

/// A seeded generator of random numbers.
pub(crate) struct Random {
    stream: ChaCha8Rng,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { stream: ChaCha8Rng::from_seed(key) }
    }

    /// Returns an exactly uniform number in `0..limit`.
    pub fn below(&mut self, limit: u64) -> u64 {
        loop {
            let draw = self.stream.next_u64();
            let remainder = draw % limit;
            // The values of a `u64` fall into cycles of `limit` remainders. The last cycle may be
            // cut short, which would favour small remainders, so a draw from it is thrown away.
            let cycle_start = draw - remainder;
            let is_cycle_complete = cycle_start.checked_add(limit - 1).is_some();
            if is_cycle_complete {
                return remainder;
            }
        }
    }

    /// Returns the numbers in `0..limit` in a uniformly random order.
    ///
    /// This is a lazy Fisher-Yates shuffle of the imagined array `[0, 1, 2, ...]`. Only the entries
    /// that have been changed are stored, so memory grows with the numbers taken, not with `limit`.
    pub fn shuffle(mut self, limit: u64) -> impl Iterator<Item = u64> {
        let mut changed_entries = FxHashMap::default();
        (0..limit).map(move |position| {
            let chosen = position + self.below(limit - position);
            let current = changed_entries.remove(&position).unwrap_or(position);
            if chosen == position {
                return current;
            }
            // Swap the two entries, and give the one that lands at `position`.
            changed_entries.insert(chosen, current).unwrap_or(chosen)
        })
    }
}
