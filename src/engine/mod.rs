//! Breadth-first search at 60 states to a word. It knows nothing of boards.
//!
//! A **plane** has one bit for each order of `n` tiles that has a given parity, at the order's
//! halved rank. The orders of the last five tiles fill 60 bits of a **word**, and those of the
//! last eight fill a **block** of 336 words. The input is a [`Graph`] whose nodes are planes and
//! whose edges are [`Rotation`]s, each a fixed permutation of a plane's bits.
//!
//! The graph has two **sides**, and every edge crosses. So a **pass** writes one side while it
//! only reads the other, with no atomics, no queue and no second buffer. After pass `d` that side
//! holds every state within `d` moves. The **frontier** is one flag a block: did it just grow?
//!
//! A side is stored block by block, not plane by plane: block `b` of every plane lies together,
//! so a source that several targets read is fetched from memory once.

mod graph;
mod kernels;
mod lanes;
mod rotation;
pub(crate) mod sharded;
pub(crate) mod state_space;
#[cfg(test)]
mod tests;

use bitvec::prelude::*;
use rayon::prelude::*;

pub(crate) use graph::{Graph, Layout, Plane};
pub(crate) use lanes::{InstructionSet, Lanes, Work};
pub(crate) use rotation::Rotation;
use rotation::{Scratch, Source};

use crate::{
    Resources, Result,
    platform::{Buffer, prefetch, threads},
};

/// A task owns one word of flags, so that tasks share nothing.
const TASK_BLOCKS: usize = 64;

/// How far ahead the source is fetched: as far as the rotations with the shortest runs reach.
const BLOCKS_AHEAD: usize = 9;

/// Below this many words a side, waking other threads costs more than a pass.
pub(crate) const PARALLEL_WORDS: usize = 1 << 15;

/// A search under way.
pub(crate) struct Frontier<'g> {
    graph: &'g Graph,
    instructions: InstructionSet,
    sides: [Side; 2],
    distance: usize,
}

struct Side {
    planes: usize,
    words: Buffer,
    /// The states that each block holds.
    counts: Vec<u16>,
    /// Whether the side's last pass added to each block.
    grew: BitVec<u64>,
}

impl<'g> Frontier<'g> {
    /// The memory that a search over this many planes takes.
    pub fn bytes(layout: Layout, planes: usize) -> u128 {
        planes as u128 * layout.blocks as u128 * (8 * layout.block_words as u128 + 3)
    }

    /// Starts from the sorted order of `origin`, a plane of side 0.
    pub fn start(
        graph: &'g Graph,
        origin: Plane,
        instructions: InstructionSet,
        work: &str,
        resources: &Resources,
    ) -> Result<Self> {
        debug_assert_eq!(origin.side, 0);
        let side = |side| -> Result<Side> {
            let planes = graph.planes(side);
            let blocks = planes * graph.layout.blocks;
            let words = Buffer::zeroed(work, blocks * graph.layout.block_words * 8, resources)?;
            Ok(Side { planes, words, counts: vec![0; blocks], grew: bitvec![u64, Lsb0; 0; blocks] })
        };
        let mut sides = [side(0)?, side(1)?];
        sides[0].words.words_mut()[origin.number * graph.layout.block_words] = 1;
        sides[0].counts[origin.number] = 1;
        sides[0].grew.set(origin.number, true);
        Ok(Self { graph, instructions, sides, distance: 0 })
    }

    /// The distance of the states that the last pass found. They are on side `distance % 2`.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// Whether the work is large enough to share among threads.
    pub fn is_large(&self) -> bool {
        self.sides[0].words.words().len() >= PARALLEL_WORDS
    }

    /// The states reached so far in one block of a plane, unless there are none.
    #[inline]
    pub fn reached(&self, plane: Plane, block: usize) -> Option<&[u64]> {
        let (side, words) = (&self.sides[plane.side], self.graph.layout.block_words);
        let slot = block * side.planes + plane.number;
        (side.counts[slot] > 0).then(|| &side.words.words()[slot * words..][..words])
    }

    /// Searches to the end, and returns how many of the graph's `states` lie at each distance.
    /// `observe` sees the start and each pass.
    pub fn run(
        mut self,
        states: u64,
        work: &str,
        resources: &Resources,
        mut observe: impl FnMut(&Self) + Send,
    ) -> Result<Vec<u64>> {
        let is_large = self.is_large();
        let mut passes = move || {
            let (mut counts, mut found, mut total) = (Vec::new(), 1, 0);
            while found > 0 {
                observe(&self);
                counts.push(found);
                total += found;
                resources.report(work, total, Some(states))?;
                found = self.advance();
            }
            Ok(counts)
        };
        // From inside the pool, a pass starts without putting one thread to sleep and waking another.
        if is_large { threads().and_then(|_| rayon::scope(|_| passes())) } else { passes() }
    }

    /// Makes one pass, and returns how many states it found.
    fn advance(&mut self) -> u64 {
        self.distance += 1;
        let (graph, instructions, large) = (self.graph, self.instructions, self.is_large());
        let side = self.distance % 2;
        let [even, odd] = &mut self.sides;
        let (target, source) = if side == 0 { (even, &*odd) } else { (odd, &*even) };
        let block_words = graph.layout.block_words;
        let source = Source {
            words: source.words.words(),
            grew: source.grew.as_raw_slice(),
            planes: source.planes,
            block_words,
            first: 0,
        };
        let run = |(task, ((words, counts), grew))| {
            let first = task * TASK_BLOCKS;
            instructions.run(Task { graph, side, source, first, words, counts, grew })
        };
        let (words, counts) = (target.words.words_mut(), &mut target.counts);
        let (grew, task_words) = (target.grew.as_raw_mut_slice(), TASK_BLOCKS * block_words);
        if large {
            let blocks = words.par_chunks_mut(task_words).zip(counts.par_chunks_mut(TASK_BLOCKS));
            blocks.zip(grew).enumerate().with_max_len(2).map(run).sum()
        } else {
            let blocks = words.chunks_mut(task_words).zip(counts.chunks_mut(TASK_BLOCKS));
            blocks.zip(grew).enumerate().map(run).sum()
        }
    }
}

/// One thread's share of a pass: consecutive blocks of the target side, from `first`.
struct Task<'a> {
    graph: &'a Graph,
    side: usize,
    source: Source<'a>,
    first: usize,
    words: &'a mut [u64],
    counts: &'a mut [u16],
    grew: &'a mut u64,
}

impl Work for Task<'_> {
    type Output = u64;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> u64 {
        let Self { graph, side, source, first, words, counts, grew } = self;
        let (layout, planes) = (graph.layout, graph.planes(side));
        let grew = grew.view_bits_mut::<Lsb0>();
        grew.fill(false);
        let mut scratch = Scratch::new();
        let mut found = 0;
        let (mut block, mut number) = (first / planes, first % planes);
        let is_open = |count: u16| usize::from(count) < layout.block_states;
        for i in 0..counts.len() {
            // The sides outgrow the caches, and skipping blocks defeats the processor's own guesses.
            if counts.get(i + 2).is_some_and(|&count| count > 0 && is_open(count)) {
                prefetch(&words[(i + 2) * layout.block_words..][..layout.block_words]);
            }
            if block + BLOCKS_AHEAD < layout.blocks && number < source.planes {
                prefetch(source.fresh(number, block + BLOCKS_AHEAD).unwrap_or_default());
            }
            let (target, count) =
                (&mut words[i * layout.block_words..][..layout.block_words], &mut counts[i]);
            if is_open(*count) {
                let mut touched = false;
                for (plane, rotation) in graph.edges(Plane { side, number }) {
                    if block + 1 < layout.blocks {
                        rotation.prefetch(source, plane, block + 1);
                    }
                    touched |= rotation.merge(lanes, source, plane, block, target, &mut scratch);
                }
                let now = if touched { kernels::count(lanes, target) } else { *count };
                if now > *count {
                    found += u64::from(now - *count);
                    *count = now;
                    grew.set(i, true);
                }
            }
            (block, number) =
                if number + 1 == planes { (block + 1, 0) } else { (block, number + 1) };
        }
        found
    }
}
