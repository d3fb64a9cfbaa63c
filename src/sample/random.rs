//! Generates random numbers from a seed. A seed gives the same numbers on every machine and in
//! every release.
//!
//! Only the `ChaCha8` stream of random bits comes from a library. This file turns those bits into
//! numbers and shuffles. It does not use the crate `rand` for that, because the results of `rand`
//! may change between versions.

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
            // As `draw` counts up, the remainder repeats in cycles of `limit` values. The last
            // cycle below 2^64 may be incomplete, which would make small remainders more likely. So
            // a draw from an incomplete cycle is rejected.
            let cycle_start = draw - remainder;
            let is_cycle_complete = cycle_start.checked_add(limit - 1).is_some();
            if is_cycle_complete {
                return remainder;
            }
        }
    }

    /// Returns the numbers in `0..limit` in a uniformly random order.
    ///
    /// This is a lazy Fisher-Yates shuffle of the array `[0, 1, 2, ...]`. The array is not stored;
    /// only its changed entries are. So the memory depends on how many numbers the caller takes,
    /// and not on `limit`.
    pub fn shuffle(mut self, limit: u64) -> impl Iterator<Item = u64> {
        let mut changed_entries = FxHashMap::default();
        (0..limit).map(move |position| {
            let chosen = position + self.below(limit - position);
            let current = changed_entries.remove(&position).unwrap_or(position);
            if chosen == position {
                return current;
            }
            // Swap the entries at `position` and `chosen`, and return the new entry at `position`.
            changed_entries.insert(chosen, current).unwrap_or(chosen)
        })
    }
}
