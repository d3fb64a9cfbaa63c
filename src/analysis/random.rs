//! Seeded draws that are the same on every machine and in every release.
//!
//! Only the `ChaCha8` stream comes from a library. How it becomes numbers is fixed here, because
//! the ranges and shuffles of `rand` may change between versions.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use rustc_hash::FxHashMap;

pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Exactly uniform in `0..limit`: a draw from the incomplete last cycle is thrown away.
    pub fn below(&mut self, limit: u64) -> u64 {
        loop {
            let draw = self.0.next_u64();
            if (draw - draw % limit).checked_add(limit - 1).is_some() {
                return draw % limit;
            }
        }
    }

    /// The first `count` of a shuffle of `0..limit`. Only the displaced numbers are stored.
    pub fn distinct(&mut self, count: u64, limit: u64) -> Vec<u64> {
        let mut displaced = FxHashMap::default();
        let draw = |place| {
            let other = place + self.below(limit - place);
            let here = displaced.remove(&place).unwrap_or(place);
            if other == place { here } else { displaced.insert(other, here).unwrap_or(other) }
        };
        (0..count).map(draw).collect()
    }
}
