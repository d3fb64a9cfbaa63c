//! The set of states that a blind search has seen.

use bitvec::prelude::*;
use rustc_hash::FxHashSet;

use super::{meter::hashed, state::State};
use crate::Shape;

/// Up to here, a bit for every arrangement fits in a processor's cache.
const MAX_DENSE_CELLS: usize = 9;

pub(super) enum Visited<S> {
    Dense { cells: usize, bits: BitVec },
    Hashed(FxHashSet<S>),
}

impl<S: State> Visited<S> {
    pub fn new(shape: Shape) -> Self {
        match shape.cells() {
            cells @ ..=MAX_DENSE_CELLS => {
                Self::Dense { cells, bits: bitvec![0; (1..=cells).product()] }
            }
            _ => Self::Hashed(FxHashSet::default()),
        }
    }

    /// The memory that each further state takes.
    pub fn bytes_each(&self, state: &S) -> usize {
        if let Self::Hashed(_) = self { hashed::<S>() + state.heap_bytes() } else { 0 }
    }

    /// Adds `state`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &S) -> bool {
        match self {
            Self::Hashed(states) => states.insert(state.clone()),
            Self::Dense { cells, bits } => {
                // A Lehmer rank of its own, blank and all. Nibble `t` counts the unused tiles below `t`.
                let (mut rank, mut unused) = (0, 0xfedc_ba98_7654_3210u64);
                for cell in 0..*cells - 1 {
                    let shift = 4 * state.tile(cell);
                    rank = rank * (*cells - cell) + (unused >> shift & 15) as usize;
                    unused -= 0x1111_1111_1111_1110 << shift;
                }
                !bits.replace(rank, true)
            }
        }
    }
}
