//! This file applies the part of a move that copies 64-bit words from one block of boards to
//! another.
//!
//! - An **order** is the list of a board's tiles, read row by row, without the blank.
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **swap** exchanges two tiles that are next to each other in an order. A vertical move is a
//!   chain of swaps.
//! - A **run** is a sequence of consecutive words that move together.
//! - A **period** is a group of consecutive blocks. Every run stays inside its period, and the runs
//!   move in the same way in every period.
//!
//! A lookup table says where each run of one period comes from. The table is computed only once.

use super::{source::Source, swaps::Swap};
use crate::{
    engine::{kernels, lanes::Lanes, layout::Layout},
    index::FACTORIAL,
    platform::prefetch,
};

/// Runs of fewer words than this are not prefetched.
const MIN_PREFETCHED_WORDS: usize = 7;

/// The lookup table for one chain of swaps. It says where each run comes from.
pub(crate) struct Runs {
    /// The number of words in a run.
    run_words: usize,
    /// The number of blocks in a period.
    period: usize,
    /// The origin of each run in one period, sorted by the position to which the run moves.
    origins: Vec<Origin>,
}

/// The position from which a run is copied.
#[derive(Clone, Copy)]
struct Origin {
    /// The source block, counted from the start of the period.
    block: u32,
    /// The run's first word in that block.
    word: u16,
}

impl Runs {
    /// Makes the table for `swaps`, each of which must move only whole words.
    pub(super) fn new(swaps: &[Swap], layout: Layout) -> Self {
        let block_words = layout.block_words;
        let words_for = |tiles: usize| (FACTORIAL[tiles] / FACTORIAL[Layout::WORD_TILES]) as usize;
        let fewest_tiles = swaps.iter().map(|swap| swap.tiles).min();
        let most_tiles = swaps.iter().map(|swap| swap.tiles).max();
        // No swap changes the tiles at the end of the order. Words that differ only in those tiles
        // move together.
        let run_words = fewest_tiles.map_or(1, |tiles| words_for(tiles - 2)).min(block_words);
        // No swap changes the tiles at the start of the order either. Each arrangement of those
        // tiles is one period.
        let period = most_tiles.map_or(1, |tiles| words_for(tiles) / block_words);

        let origin_of = |target_word: usize| {
            let mut word = target_word as u64;
            for swap in swaps.iter().rev() {
                word = swap.apply(word, Layout::WORD_TILES);
            }
            let word = word as usize;
            Origin { block: (word / block_words) as u32, word: (word % block_words) as u16 }
        };
        let origins = (0..period * block_words).step_by(run_words).map(origin_of).collect();
        Self { run_words, period, origins }
    }

    /// Finds the runs of the source `plane` that move to the block at position `block`, and ORs
    /// them into `target`.
    ///
    /// Skips the source blocks that gained no states in the last pass. Returns whether any run was
    /// read.
    #[inline(always)]
    pub(super) fn gather<V: Lanes>(
        &self,
        lanes: V,
        source: Source<'_>,
        plane: usize,
        block: usize,
        target: &mut [u64],
    ) -> bool {
        let run_words = self.run_words;
        let block_in_period = block % self.period;
        let period_start = block - block_in_period;
        let origins = &self.origins[block_in_period * (target.len() / run_words)..];
        let mut has_read = false;
        for (run, &origin) in target.chunks_exact_mut(run_words).zip(origins) {
            if let Some(words) = source.grown_block(plane, period_start + origin.block as usize) {
                let words = &words[usize::from(origin.word)..];
                match run_words {
                    1 => kernels::copy_run::<1, true>(words, run),
                    6 => kernels::copy_run::<6, true>(words, run),
                    _ => kernels::copy::<V, true>(lanes, &words[..run_words], run),
                }
                has_read = true;
            }
        }
        has_read
    }

    /// Prefetches the words that [`gather`](Self::gather) will read for `block`.
    #[inline(always)]
    pub(super) fn prefetch(&self, source: Source<'_>, plane: usize, block: usize) {
        if self.run_words < MIN_PREFETCHED_WORDS {
            return;
        }
        let runs_per_block = Layout::BLOCK_WORDS / self.run_words;
        let block_in_period = block % self.period;
        let period_start = block - block_in_period;
        for &origin in &self.origins[block_in_period * runs_per_block..][..runs_per_block] {
            if let Some(words) = source.grown_block(plane, period_start + origin.block as usize) {
                prefetch(&words[usize::from(origin.word)..][..self.run_words]);
            }
        }
    }
}
