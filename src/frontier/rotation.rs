//! Why a vertical move is a fixed permutation of bits.
//!
//! A sideways move leaves the tiles' order alone. A vertical move carries one tile past those
//! between its two cells, and nothing else:
//!
//! ```text
//! a b c      a . c      order  a b c d e f g h
//! d . e  ->  d b e        ->   a c d b e f g h      b goes from place 1 to place 3
//! f g h      f g h
//! ```
//!
//! That is a chain of swaps of neighbouring places, here (1, 2) and then (2, 3). A swap changes
//! only those two places' digits, and the new digits depend only on the old ones
//! ([`swap_digits`]). A bit's address in its plane *is* its digits. So whatever the tiles are, a
//! swap sends each bit to a fixed address, in a small pattern that repeats across the plane.
//!
//! What moves depends on how many tiles stand from the swap's first place to the end:
//!
//! | Tiles | The two digits choose | What moves |
//! |---|---|---|
//! | 7 or more | words | runs of whole words |
//! | 6 | one of six words, and a fifth of it | 12-bit fifths, among six words |
//! | 5, 4 | bits | bits inside each word |
//! | 3 | one of three bits, and the digit that halving dropped | bits, by the order's parity |
//! | 2 | only the dropped digit | nothing |

use std::mem::swap;

use super::{Layout, kernels, lanes::Lanes};
use crate::{
    index::{FACTORIAL, swap_digits},
    resources::prefetch,
};

/// One tile moves from one place of the order to another; those between close up behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    pub from: usize,
    pub to: usize,
    /// Whether the orders of the source plane are odd.
    pub odd: bool,
}

/// A rotation, ready to apply to blocks.
pub(super) enum Compiled {
    /// Each target block comes from the same block of the source, through these stages.
    Within(Vec<Stage>),
    /// Runs of `len` words come from other blocks, in a pattern that repeats every `span` blocks.
    Across { len: usize, span: usize, sources: Vec<(u32, u16)> },
    /// Whole blocks come from other pieces. Whoever holds those must bring them.
    Far(Far),
}

/// A rotation of whole blocks, whose addresses are computed: a table of them could take gigabytes.
pub(crate) struct Far {
    swaps: Vec<usize>,
    /// The blocks that move together.
    pub run: usize,
}

impl Far {
    pub fn source(&self, target: usize) -> usize {
        self.swaps
            .iter()
            .rev()
            .fold(target as u64, |at, &tiles| swapped(at, tiles, Layout::BLOCK_TILES))
            as usize
    }

    pub fn target(&self, source: usize) -> usize {
        self.swaps.iter().fold(source as u64, |at, &tiles| swapped(at, tiles, Layout::BLOCK_TILES))
            as usize
    }
}

/// The address, counted in the orders of `unit` tiles, after a swap of the first two of the last
/// `tiles`. A swap undoes itself, so a chain run backwards leads from a target to its source.
fn swapped(address: u64, tiles: usize, unit: usize) -> u64 {
    let low = FACTORIAL[tiles - 2] / FACTORIAL[unit];
    let (radix, both) = (tiles as u64 - 1, address / low % (tiles * (tiles - 1)) as u64);
    let (a, b) = swap_digits(both / radix, both % radix);
    address - both * low + (a * radix + b) * low
}

pub(super) enum Stage {
    FirstOfEight,
    FirstOfSeven,
    Fifths,
    FirstOfFive,
    FirstOfFour,
    FirstOfThree { odd: bool },
}

impl Rotation {
    /// A rotation spans at most four places, so it stays in a block or moves only whole words.
    pub(super) fn compile(self, layout: Layout, piece_tiles: usize) -> Compiled {
        let Self { from, to, mut odd } = self;
        // Each swap is named by the tiles from its first place to the end.
        let mut swaps: Vec<_> = (from.min(to)..from.max(to)).map(|p| layout.tiles - p).collect();
        if from > to {
            swaps.reverse();
        }
        if swaps.iter().any(|&tiles| tiles > piece_tiles) {
            let run = FACTORIAL[layout.tiles - from.max(to) - 1] / FACTORIAL[Layout::BLOCK_TILES];
            return Compiled::Far(Far { swaps, run: run as usize });
        }
        let moves_words = |tiles: &usize| *tiles > Layout::WORD_TILES + 1;
        if swaps.iter().any(|&tiles| tiles > Layout::BLOCK_TILES) {
            assert!(swaps.iter().all(moves_words), "no table has a board five cells wide");
            let (len, starts) = run_sources(&swaps, layout);
            let words = layout.block_words;
            let sources = starts.iter().map(|&word| ((word / words) as u32, (word % words) as u16));
            let span = starts.len() * len / words;
            return Compiled::Across { len, span, sources: sources.collect() };
        }
        let mut stages = Vec::new();
        for tiles in swaps {
            stages.extend(match tiles {
                2 => None,
                3 => Some(Stage::FirstOfThree { odd }),
                4 => Some(Stage::FirstOfFour),
                5 => Some(Stage::FirstOfFive),
                6 => Some(Stage::Fifths),
                7 => Some(Stage::FirstOfSeven),
                _ => Some(Stage::FirstOfEight),
            });
            odd = !odd;
        }
        Compiled::Within(stages)
    }
}

/// For swaps that move whole words: the length of a run, and the source word of each run in one
/// repeat of the pattern, which is at least a block.
fn run_sources(swaps: &[usize], layout: Layout) -> (usize, Vec<usize>) {
    let words = |tiles: usize| FACTORIAL[tiles] / FACTORIAL[Layout::WORD_TILES];
    let (fewest, most) = (swaps.iter().min(), swaps.iter().max());
    let len = fewest.map_or(1, |tiles| words(tiles - 2) as usize).min(layout.block_words);
    let span = most.map_or(1, |&tiles| words(tiles)).max(layout.block_words as u64);
    let undo = |word: u64, &tiles: &usize| swapped(word, tiles, Layout::WORD_TILES);
    (len, (0..span).step_by(len).map(|word| swaps.iter().rev().fold(word, undo) as usize).collect())
}

/// The side that a pass reads.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub words: &'a [u64],
    pub grew: &'a [u64],
    pub planes: usize,
    pub block_words: usize,
    /// The block that `words` begins with.
    pub first: usize,
}

impl<'a> Source<'a> {
    /// A block, if it is on the frontier. One that did not grow has nothing new to give.
    #[inline(always)]
    pub fn fresh(self, plane: usize, block: usize) -> Option<&'a [u64]> {
        let slot = (block - self.first) * self.planes + plane;
        if self.grew[slot / 64] >> (slot % 64) & 1 == 0 {
            return None;
        }
        Some(&self.words[slot * self.block_words..][..self.block_words])
    }
}

/// Room for a block between stages.
#[repr(align(64))]
pub(super) struct Scratch([[u64; Layout::BLOCK_WORDS]; 2]);

impl Scratch {
    #[inline(always)]
    pub fn new() -> Self {
        Self([[0; Layout::BLOCK_WORDS]; 2])
    }
}

impl Compiled {
    /// Starts to fetch what [`merge`](Self::merge) will read from afar for `block`.
    #[inline(always)]
    pub fn prefetch(&self, source: Source<'_>, plane: usize, block: usize) {
        let Self::Across { len: len @ 7.., span, sources } = self else { return };
        let (runs, phase) = (Layout::BLOCK_WORDS / len, block % span);
        for &(from, word) in &sources[phase * runs..][..runs] {
            if let Some(words) = source.fresh(plane, block - phase + from as usize) {
                prefetch(&words[usize::from(word)..][..*len]);
            }
        }
    }

    /// ORs one block of the rotated `plane` into `target`. Returns whether any source was fresh.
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
        match self {
            Self::Within(stages) => {
                let Some(words) = source.fresh(plane, block) else { return false };
                let Some((last, earlier)) = stages.split_last() else {
                    kernels::copy::<V, true>(lanes, words, target);
                    return true;
                };
                let [done, next] = &mut scratch.0;
                let (mut done, mut next) = (&mut done[..words.len()], &mut next[..words.len()]);
                for (i, stage) in earlier.iter().enumerate() {
                    stage.apply::<V, false>(lanes, if i == 0 { words } else { done }, block, next);
                    swap(&mut done, &mut next);
                }
                last.apply::<V, true>(
                    lanes,
                    if earlier.is_empty() { words } else { done },
                    block,
                    target,
                );
                true
            }
            Self::Across { len, span, sources } => {
                let (runs, phase) = (target.len() / len, block % span);
                let mut touched = false;
                for (run, &(from, word)) in
                    target.chunks_exact_mut(*len).zip(&sources[phase * runs..])
                {
                    if let Some(words) = source.fresh(plane, block - phase + from as usize) {
                        let words = &words[usize::from(word)..];
                        match len {
                            1 => kernels::copy_run::<1, true>(words, run),
                            6 => kernels::copy_run::<6, true>(words, run),
                            _ => kernels::copy::<V, true>(lanes, &words[..*len], run),
                        }
                        touched = true;
                    }
                }
                touched
            }
            Self::Far(_) => false,
        }
    }
}

impl Stage {
    #[inline(always)]
    fn apply<V: Lanes, const MERGE: bool>(
        &self,
        lanes: V,
        from: &[u64],
        block: usize,
        to: &mut [u64],
    ) {
        match *self {
            Self::FirstOfEight => kernels::swap_runs::<8, 6, MERGE>(from, to),
            Self::FirstOfSeven => kernels::swap_runs::<7, 1, MERGE>(from, to),
            Self::Fifths => kernels::fifths::<V, MERGE>(lanes, from, to),
            Self::FirstOfFive => kernels::swap_in_words::<V, 5, MERGE>(lanes, from, to),
            Self::FirstOfFour => kernels::swap_in_words::<V, 4, MERGE>(lanes, from, to),
            Self::FirstOfThree { odd } => {
                let odd = odd ^ kernels::has_odd_digits(block, Layout::BLOCK_TILES + 1);
                kernels::turn_triples::<V, MERGE>(lanes, from, odd, to);
            }
        }
    }
}
