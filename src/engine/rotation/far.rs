//! This file computes where a block of boards goes, for the moves that leave the contents of each
//! block unchanged.
//!
//! - An **order** is the list of a board's tiles, read row by row, without the blank.
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **piece** is a group of boards that the sharded search handles together. It covers the same
//!   range of blocks in every plane.
//! - A **swap** exchanges two tiles that are next to each other in an order. A vertical move is a
//!   chain of swaps.
//! - A **far rotation** is the effect of a move that leads from one piece to another piece. It
//!   copies whole blocks to other positions, and does not change the bits inside them.

use super::swaps::Swap;
use crate::{engine::layout::Layout, index::FACTORIAL};

/// A rotation that moves whole blocks between pieces.
///
/// The positions of the blocks are computed when they are needed, because a lookup table of all
/// positions could take gigabytes.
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
        // No swap changes the tiles at the end of the order. Blocks that differ only in those tiles
        // move together.
        let run_blocks = FACTORIAL[fewest_tiles - 2] / FACTORIAL[Layout::BLOCK_TILES];
        Self { swaps, run_blocks: run_blocks as usize }
    }

    /// Takes the position of a `target` block in its plane. Returns the position of the block that
    /// moves there.
    pub fn source(&self, target: usize) -> usize {
        let mut block = target as u64;
        for swap in self.swaps.iter().rev() {
            block = swap.apply(block, Layout::BLOCK_TILES);
        }
        block as usize
    }

    /// Takes the position of a `source` block in its plane. Returns the position to which that
    /// block moves.
    pub fn target(&self, source: usize) -> usize {
        let mut block = source as u64;
        for swap in &self.swaps {
            block = swap.apply(block, Layout::BLOCK_TILES);
        }
        block as usize
    }
}
