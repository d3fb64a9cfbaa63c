//! Turns a rotation (what a move does to the order of the tiles) into steps on blocks of bits, and
//! applies those steps to one block at a time.

use super::{
    far::FarRotation,
    runs::Runs,
    source::Source,
    stage::Stage,
    swaps::{Rotation, Swap},
};
use crate::engine::{kernels, lanes::Lanes, layout::Layout};

/// A rotation that is ready to be applied to blocks.
pub(crate) enum CompiledRotation {
    /// Each target block comes from the source block with the same number, through these stages.
    WithinBlock(Vec<Stage>),
    /// Runs of words are gathered from other blocks, and then go through these stages, if any.
    AcrossBlocks(Runs, Vec<Stage>),
    /// Whole blocks come from other pieces. The sharded search fetches those blocks itself.
    Far(FarRotation),
}

/// Working space for a block between two stages. The stages use the two buffers in turn.
#[repr(align(64))]
pub(crate) struct Scratch {
    buffers: [[u64; Layout::BLOCK_WORDS]; 2],
}

impl Scratch {
    #[inline(always)]
    pub fn new() -> Self {
        Self { buffers: [[0; Layout::BLOCK_WORDS]; 2] }
    }
}

impl CompiledRotation {
    /// Compiles `rotation` for planes with this `layout`. The orders of a piece differ only in
    /// their last `piece_tiles` tiles.
    ///
    /// A tile whose move crosses blocks must pass at most three others, so that only whole words
    /// move. That holds on every board that is at most four cells wide.
    pub fn new(rotation: Rotation, layout: Layout, piece_tiles: usize) -> Self {
        // The chains of different tiles do not overlap, so those that cross blocks can all go
        // first.
        let mut across_blocks = Vec::new();
        let mut within_block = Vec::new();
        for chain in rotation.chains(layout.tiles) {
            if chain.iter().any(|swap| swap.tiles > Layout::BLOCK_TILES) {
                across_blocks.extend(chain);
            } else {
                within_block.extend(chain);
            }
        }

        if across_blocks.iter().any(|swap| swap.tiles > piece_tiles) {
            assert!(within_block.is_empty(), "a far rotation must move whole blocks");
            return Self::Far(FarRotation::new(across_blocks));
        }

        // Every swap flips the parity of the orders.
        let is_odd_after_gathering = rotation.odd ^ (across_blocks.len() % 2 == 1);
        let stages = stages_for(&within_block, is_odd_after_gathering);
        if across_blocks.is_empty() {
            return Self::WithinBlock(stages);
        }
        let moves_whole_words =
            across_blocks.iter().all(|swap| swap.tiles >= Layout::WORD_TILES + 2);
        assert!(moves_whole_words, "no full table has a board five cells wide");
        Self::AcrossBlocks(Runs::new(&across_blocks, layout), stages)
    }

    /// Starts to load into the cache what [`merge`](Self::merge) will read from other blocks, when
    /// it is called for `block`.
    #[inline(always)]
    pub fn prefetch(&self, source: Source<'_>, plane: usize, block: usize) {
        if let Self::AcrossBlocks(runs, _) = self {
            runs.prefetch(source, plane, block);
        }
    }

    /// Computes the block numbered `block` of the rotated source `plane`, and ORs it into `target`.
    ///
    /// Returns `false`, and leaves `target` unchanged, if none of the source blocks that it needs
    /// has grown. A far rotation always does that.
    #[inline(always)]
    pub fn merge<V: Lanes>(
        &self,
        lanes: V,
        source: Source<'_>,
        plane: usize,
        block: usize,
        target: &mut [u64],
        scratch: &mut Scratch,
    ) -> bool {
        let [current, next] = &mut scratch.buffers;
        let mut current = &mut current[..target.len()];
        let mut next = &mut next[..target.len()];

        // The next stage reads `source_block` if that is set, and otherwise `current`.
        let mut source_block = None;
        let stages = match self {
            Self::WithinBlock(stages) => {
                source_block = source.grown_block(plane, block);
                if source_block.is_none() {
                    return false;
                }
                stages
            }
            Self::AcrossBlocks(runs, stages) => {
                let destination = if stages.is_empty() {
                    &mut *target
                } else {
                    current.fill(0);
                    &mut *current
                };
                let has_read = runs.gather(lanes, source, plane, block, destination);
                if !has_read || stages.is_empty() {
                    return has_read;
                }
                stages
            }
            Self::Far(_) => return false,
        };

        // Only the last stage writes to `target`. The earlier ones overwrite the scratch buffers.
        let Some((last_stage, earlier_stages)) = stages.split_last() else {
            kernels::copy::<V, true>(lanes, source_block.unwrap_or(current), target);
            return true;
        };
        for stage in earlier_stages {
            let input = source_block.take().unwrap_or(current);
            stage.apply::<V, false>(lanes, input, block, next);
            std::mem::swap(&mut current, &mut next);
        }
        last_stage.apply::<V, true>(lanes, source_block.unwrap_or(current), block, target);
        true
    }
}

/// Returns the stages for `swaps`, which all stay inside a block. `is_odd` is the parity of the
/// orders before the first of them.
fn stages_for(swaps: &[Swap], mut is_odd: bool) -> Vec<Stage> {
    let mut stages = Vec::new();
    for &swap in swaps {
        stages.extend(Stage::new(swap, is_odd));
        is_odd = !is_odd;
    }
    stages
}
