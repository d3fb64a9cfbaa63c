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
//!
//! A push of several tiles is a rotation for each, on places that do not overlap. So they may go
//! in any order: first those that gather words from other blocks, and then the rest.

use std::mem::swap;

use super::{Layout, kernels, lanes::Lanes};
use crate::{
    index::{FACTORIAL, swap_digits},
    platform::prefetch,
};

/// One tile moves from one place of the order to another; those between close up behind it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation {
    pub from: usize,
    pub to: usize,
    /// How many tiles do so. Each further one takes the next places on the side of `from`.
    pub repeats: usize,
    /// Whether the orders of the source plane are odd.
    pub odd: bool,
}

/// A rotation, ready to apply to blocks.
pub(super) enum Compiled {
    /// Each target block comes from the same block of the source, through these stages.
    Within(Vec<Stage>),
    /// Runs of words come from other blocks, and then go through any stages.
    Across(Runs, Vec<Stage>),
    /// Whole blocks come from other pieces. Whoever holds those must bring them.
    Far(Far),
}

/// The block and the word that each run of `len` words comes from. It repeats every `span` blocks.
pub(super) struct Runs {
    len: usize,
    span: usize,
    sources: Vec<(u32, u16)>,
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
    /// Every tile stays.
    pub const NONE: Self = Self { from: 0, to: 0, repeats: 1, odd: false };

    /// Each tile's swaps. A swap is named by the tiles from its first place to the end.
    fn chains(self, tiles: usize) -> impl Iterator<Item = Vec<usize>> {
        let Self { from, to, repeats, .. } = self;
        (0..repeats).map(move |repeat| {
            let shift = repeat * (from.abs_diff(to) + 1);
            if from > to {
                (to + shift..from + shift).rev().map(|place| tiles - place).collect()
            } else {
                (from - shift..to - shift).map(|place| tiles - place).collect()
            }
        })
    }

    /// A tile that leaves its block passes at most three others, so it moves only whole words.
    pub(super) fn compile(self, layout: Layout, piece_tiles: usize) -> Compiled {
        let leaves_block = |swaps: &Vec<usize>| swaps.iter().any(|&it| it > Layout::BLOCK_TILES);
        let (moving, staying): (Vec<_>, Vec<_>) = self.chains(layout.tiles).partition(leaves_block);
        let (moving, staying) = (moving.concat(), staying.concat());
        let fewest = moving.iter().copied().min().unwrap_or(0);
        if moving.iter().any(|&tiles| tiles > piece_tiles) {
            assert!(
                staying.is_empty() && fewest >= Layout::BLOCK_TILES + 2,
                "far blocks move whole"
            );
            let run = FACTORIAL[fewest - 2] / FACTORIAL[Layout::BLOCK_TILES];
            return Compiled::Far(Far { swaps: moving, run: run as usize });
        }
        let stage = |(earlier, tiles): (usize, usize)| match tiles {
            2 => None,
            3 => Some(Stage::FirstOfThree { odd: self.odd ^ (earlier % 2 == 1) }),
            4 => Some(Stage::FirstOfFour),
            5 => Some(Stage::FirstOfFive),
            6 => Some(Stage::Fifths),
            7 => Some(Stage::FirstOfSeven),
            _ => Some(Stage::FirstOfEight),
        };
        let stages = (moving.len()..).zip(staying).filter_map(stage).collect();
        if moving.is_empty() {
            return Compiled::Within(stages);
        }
        assert!(fewest > Layout::WORD_TILES + 1, "no full table has a board five cells wide");
        Compiled::Across(Runs::new(&moving, layout), stages)
    }
}

impl Runs {
    fn new(swaps: &[usize], layout: Layout) -> Self {
        let words = |tiles: usize| (FACTORIAL[tiles] / FACTORIAL[Layout::WORD_TILES]) as usize;
        let (fewest, most, block) = (swaps.iter().min(), swaps.iter().max(), layout.block_words);
        let len = fewest.map_or(1, |tiles| words(tiles - 2)).min(block);
        let span = most.map_or(1, |&tiles| words(tiles) / block);
        let undo = |word: u64, &tiles: &usize| swapped(word, tiles, Layout::WORD_TILES);
        let source = |word: usize| {
            let word = swaps.iter().rev().fold(word as u64, undo) as usize;
            ((word / block) as u32, (word % block) as u16)
        };
        Self { len, span, sources: (0..span * block).step_by(len).map(source).collect() }
    }

    /// ORs the runs of one block into `target`. Returns whether any source was fresh.
    #[inline(always)]
    fn gather<V: Lanes>(
        &self,
        lanes: V,
        source: Source<'_>,
        (plane, block): (usize, usize),
        target: &mut [u64],
    ) -> bool {
        let (len, phase) = (self.len, block % self.span);
        let (sources, mut touched) = (&self.sources[phase * (target.len() / len)..], false);
        for (run, &(from, word)) in target.chunks_exact_mut(len).zip(sources) {
            if let Some(words) = source.fresh(plane, block - phase + from as usize) {
                let words = &words[usize::from(word)..];
                match len {
                    1 => kernels::copy_run::<1, true>(words, run),
                    6 => kernels::copy_run::<6, true>(words, run),
                    _ => kernels::copy::<V, true>(lanes, &words[..len], run),
                }
                touched = true;
            }
        }
        touched
    }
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
        let Self::Across(Runs { len: len @ 7.., span, sources }, _) = self else { return };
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
        let [done, next] = &mut scratch.0;
        let (mut done, mut next) = (&mut done[..target.len()], &mut next[..target.len()]);
        // The first stage reads the source itself, or else what was gathered in `done`.
        let (stages, mut words) = match self {
            Self::Within(stages) => match source.fresh(plane, block) {
                None => return false,
                words => (stages, words),
            },
            Self::Across(runs, stages) => {
                let room = if stages.is_empty() {
                    &mut *target
                } else {
                    done.fill(0);
                    &mut *done
                };
                match runs.gather(lanes, source, (plane, block), room) {
                    true if !stages.is_empty() => (stages, None),
                    touched => return touched,
                }
            }
            Self::Far(_) => return false,
        };
        let Some((last, earlier)) = stages.split_last() else {
            kernels::copy::<V, true>(lanes, words.unwrap_or(done), target);
            return true;
        };
        for stage in earlier {
            stage.apply::<V, false>(lanes, words.take().unwrap_or(done), block, next);
            swap(&mut done, &mut next);
        }
        last.apply::<V, true>(lanes, words.unwrap_or(done), block, target);
        true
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
