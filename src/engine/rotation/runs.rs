//! Carries out the swaps of a rotation that move words from one block to another.
//!
//! A run is some consecutive words that move together. A table, made once, says where each run of a
//! target block comes from.

use super::{source::Source, swaps::Swap};
use crate::{
    engine::{kernels, lanes::Lanes, layout::Layout},
    index::FACTORIAL,
    platform::prefetch,
};

/// Runs of fewer words than this are not prefetched.
const MIN_PREFETCHED_WORDS: usize = 7;

/// The table of where each run comes from, for one chain of swaps.
pub(crate) struct Runs {
    /// The number of words in a run.
    run_words: usize,
    /// The pattern repeats after this many blocks, and no run leaves its own period.
    period: usize,
    /// The origin of each run in one period, in the order of the targets.
    origins: Vec<Origin>,
}

/// The place from which a run is copied.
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
        // The tiles after the last swap stay in place, so all their orders move together.
        let run_words = fewest_tiles.map_or(1, |tiles| words_for(tiles - 2)).min(block_words);
        // The tiles before the first swap stay in place too, so the pattern repeats for each order
        // of them.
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

    /// ORs into `target` the runs of the source `plane` that move to the block numbered `block`.
    ///
    /// Source blocks that did not grow are skipped. Returns whether any run was read.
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

    /// Starts to load into the cache what [`gather`](Self::gather) will read for `block`.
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
