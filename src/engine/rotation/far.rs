//! Computes where blocks go in a far rotation.
//!
//! The sharded search cuts each plane into pieces, and works on one piece at a time. A rotation is
//! far if it leads from one piece to another. It always moves whole blocks, and leaves their
//! contents unchanged.

use super::swaps::Swap;
use crate::{engine::layout::Layout, index::FACTORIAL};

/// A rotation that moves whole blocks between pieces.
///
/// Addresses are computed when they are needed, because a table of them could take gigabytes.
pub(crate) struct FarRotation {
    swaps: Vec<Swap>,
    /// The number of consecutive blocks that move together.
    pub run_blocks: usize,
}

impl FarRotation {
    /// Creates the rotation for a chain of `swaps`, each of which must move only whole blocks.
    pub(super) fn new(swaps: Vec<Swap>) -> Self {
        let fewest_tiles = swaps.iter().map(|swap| swap.tiles).min().unwrap_or(0);
        assert!(fewest_tiles >= Layout::BLOCK_TILES + 2, "a far rotation must move whole blocks");
        // The tiles after the last swap stay in place, so all their orders move together.
        let run_blocks = FACTORIAL[fewest_tiles - 2] / FACTORIAL[Layout::BLOCK_TILES];
        Self { swaps, run_blocks: run_blocks as usize }
    }

    /// Returns the number of the block that moves to the block `target`.
    pub fn source(&self, target: usize) -> usize {
        let mut block = target as u64;
        for swap in self.swaps.iter().rev() {
            block = swap.apply(block, Layout::BLOCK_TILES);
        }
        block as usize
    }

    /// Returns the number of the block to which the block `source` moves.
    pub fn target(&self, source: usize) -> usize {
        let mut block = source as u64;
        for swap in &self.swaps {
            block = swap.apply(block, Layout::BLOCK_TILES);
        }
        block as usize
    }
}
