//! Seeded draws that are the same on every machine and in every release.
//!
//! Only the `ChaCha8` stream comes from a library. How it becomes numbers is fixed here, because
//! the ranges and shuffles of `rand` may change between versions.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use rustc_hash::FxHashMap;

pub(crate) struct Random(ChaCha8Rng);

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

    /// The numbers below `limit` in a random order. Only those displaced so far are stored.
    pub fn shuffle(mut self, limit: u64) -> impl Iterator<Item = u64> {
        let mut displaced = FxHashMap::default();
        (0..limit).map(move |place| {
            let other = place + self.below(limit - place);
            let here = displaced.remove(&place).unwrap_or(place);
            if other == place { here } else { displaced.insert(other, here).unwrap_or(other) }
        })
    }
}
