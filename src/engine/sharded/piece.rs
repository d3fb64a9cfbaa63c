//! One pass over one piece, from packed blocks to packed blocks, on the same kernels.
//!
//! A **piece** is the orders that share all but their last few tiles. A rotation that begins among
//! those tiles stays inside the piece. Any other moves whole blocks, and is called **far**.
//!
//! | A source block is | Its target |
//! |---|---|
//! | empty | gains nothing |
//! | full | is full, whatever else there is |
//! | mixed | gains it: unpacked once and rotated, or if far, unpacked straight into the target |

use std::ops::Range;

use bitvec::prelude::*;

use super::packing::{self, MAX_WORDS, SLACK};
use crate::Result;
use crate::engine::{
    Graph, InstructionSet, Layout, Plane, kernels,
    lanes::{Lanes, Portable, Work},
    rotation::{Compiled, Scratch, Source},
};

/// One plane of one piece: the blocks that are not empty, packed end to end.
pub(crate) struct Packed {
    pub index: Vec<Slot>,
    pub words: Vec<u64>,
}

/// A block's place in its piece, and where its words end. A full block has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub u32);

impl Slot {
    pub fn new(block: usize, end: usize) -> Self {
        Self((block << 20 | end) as u32)
    }

    pub fn block(self) -> usize {
        self.0 as usize >> 20
    }

    pub fn end(self) -> usize {
        self.0 as usize % (1 << 20)
    }

    /// Each block of `index` with the span of its words, the first of which begins at `start`.
    pub fn spans(index: &[Self], start: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        index.iter().scan(start, |start, slot| {
            Some((slot.block(), std::mem::replace(start, slot.end())..slot.end()))
        })
    }
}

/// Where a pass finds the side that it reads.
pub(crate) trait Shelves {
    /// Shows `visit` each of `blocks`, all in one piece of `plane`, that is not empty: its place
    /// among them, and unless it is full its words, with [`Packed::SLACK`] more after them.
    fn visit(
        &mut self,
        plane: usize,
        blocks: Range<usize>,
        visit: impl FnMut(usize, Option<&[u64]>),
    ) -> Result<()>;
}

impl Packed {
    pub const SLACK: usize = SLACK;
    /// The most bytes that a block takes, with its slot.
    pub const BLOCK_BYTES: usize = 8 * MAX_WORDS;

    /// The first order of a piece, and no other.
    pub fn origin(layout: Layout) -> Self {
        let (mut block, mut words) = (vec![0; layout.block_words], vec![0; MAX_WORDS]);
        block[0] = 1;
        let len = packing::pack(Portable, &block, layout.word_mask(), &mut words);
        words.truncate(len + SLACK);
        Self { index: vec![Slot::new(0, len)], words }
    }

    /// One block's states, from its words as [`Shelves::visit`] shows them.
    pub fn unpack(words: Option<&[u64]>, layout: Layout, block: &mut [u64]) {
        match words {
            Some(words) => packing::unpack::<_, false>(Portable, words, layout.word_mask(), block),
            None => block.fill(layout.word_mask()),
        }
    }
}

/// A thread's room for one piece after another.
pub(crate) struct Workbench<'g> {
    graph: &'g Graph,
    instructions: InstructionSet,
    /// The source planes, block by block, and which of those blocks are not empty, and are full.
    sources: Vec<u64>,
    filled: BitVec<u64>,
    full: BitVec<u64>,
    /// What far rotations have brought to one target plane, likewise.
    arrived: Vec<u64>,
    arrived_any: BitVec<u64>,
    arrived_full: BitVec<u64>,
    packed: Vec<u64>,
}

impl<'g> Workbench<'g> {
    pub fn bytes(graph: &Graph) -> usize {
        (graph.planes(0).max(graph.planes(1)) + 3) * graph.piece_blocks * Packed::BLOCK_BYTES
    }

    pub fn new(graph: &'g Graph, instructions: InstructionSet) -> Self {
        let (blocks, words) = (graph.piece_blocks, graph.layout.block_words);
        let slots = graph.planes(0).max(graph.planes(1)) * blocks;
        Self {
            graph,
            instructions,
            sources: vec![0; slots * words],
            filled: bitvec![u64, Lsb0; 0; slots],
            full: bitvec![u64, Lsb0; 0; slots],
            arrived: vec![0; blocks * words],
            arrived_any: bitvec![u64, Lsb0; 0; blocks],
            arrived_full: bitvec![u64, Lsb0; 0; blocks],
            packed: vec![0; blocks * MAX_WORDS],
        }
    }

    /// Makes each plane of `side` in one piece, gives `keep` those that are not empty, and counts
    /// their states.
    pub fn make<S: Shelves>(
        &mut self,
        (side, piece): (usize, usize),
        shelves: &mut S,
        keep: impl FnMut(usize, Vec<Slot>, &[u64]) -> Result<()>,
    ) -> Result<u64> {
        let first = piece * self.graph.piece_blocks;
        self.instructions.run(Making { bench: self, side, first, shelves, keep })
    }

    #[inline(always)]
    fn unpack_sources<S: Shelves>(
        &mut self,
        lanes: impl Lanes,
        side: usize,
        first: usize,
        shelves: &mut S,
    ) -> Result<()> {
        let (layout, planes) = (self.graph.layout, self.graph.planes(1 - side));
        self.filled.fill(false);
        for plane in 0..planes {
            shelves.visit(
                plane,
                first..first + self.graph.piece_blocks,
                #[inline(always)]
                |block, words| {
                    let slot = block * planes + plane;
                    let source =
                        &mut self.sources[slot * layout.block_words..][..layout.block_words];
                    match words {
                        Some(words) => {
                            packing::unpack::<_, false>(lanes, words, layout.word_mask(), source)
                        }
                        // It is often still full from the last piece.
                        None if self.full[slot] => {}
                        None => source.fill(layout.word_mask()),
                    }
                    self.filled.set(slot, true);
                    self.full.set(slot, words.is_none());
                },
            )?;
        }
        Ok(())
    }

    #[inline(always)]
    fn gather_far<S: Shelves>(
        &mut self,
        lanes: impl Lanes,
        target: Plane,
        first: usize,
        shelves: &mut S,
    ) -> Result<()> {
        let layout = self.graph.layout;
        self.arrived_any.fill(false);
        self.arrived_full.fill(false);
        for (plane, far) in self.graph.far_edges(target) {
            let run = far.run.min(self.graph.piece_blocks);
            for start in (0..self.graph.piece_blocks).step_by(run) {
                let from = far.source(first + start);
                shelves.visit(
                    plane,
                    from..from + run,
                    #[inline(always)]
                    |offset, words| {
                        let (at, mask) = (start + offset, layout.word_mask());
                        let block =
                            &mut self.arrived[at * layout.block_words..][..layout.block_words];
                        match (words, self.arrived_any.replace(at, true)) {
                            (Some(words), true) => {
                                packing::unpack::<_, true>(lanes, words, mask, block)
                            }
                            (Some(words), false) => {
                                packing::unpack::<_, false>(lanes, words, mask, block)
                            }
                            (None, _) => self.arrived_full.set(at, true),
                        }
                    },
                )?;
            }
        }
        Ok(())
    }

    /// The index of `target`, whose words are left in `packed`, and its states.
    #[inline(always)]
    fn make_plane(&mut self, lanes: impl Lanes, target: Plane, first: usize) -> (Vec<Slot>, u64) {
        let (graph, layout, planes) =
            (self.graph, self.graph.layout, self.graph.planes(1 - target.side));
        let (grew, block_words) = (self.filled.as_raw_slice(), layout.block_words);
        let source = Source { words: &self.sources, grew, planes, block_words, first };
        let (mut index, mut len, mut states) = (Vec::new(), 0, 0);
        let (mut scratch, mut own) = (Scratch::new(), [0; Layout::BLOCK_WORDS]);
        for at in 0..graph.piece_blocks {
            let is_full = |(plane, rotation): (usize, &Compiled)| {
                let slot = at * planes + plane;
                matches!(rotation, Compiled::Within(_)) && self.filled[slot] && self.full[slot]
            };
            let mut count = layout.block_states;
            if !self.arrived_full[at] && !graph.edges(target).any(is_full) {
                let mut touched = self.arrived_any[at];
                let block = if touched { &mut self.arrived[at * block_words..] } else { &mut own };
                let block = &mut block[..block_words];
                for (plane, rotation) in graph.edges(target) {
                    touched |=
                        rotation.merge(lanes, source, plane, first + at, block, &mut scratch);
                }
                count = if touched { kernels::count(lanes, block).into() } else { 0 };
                if (1..layout.block_states).contains(&count) {
                    len += packing::pack(lanes, block, layout.word_mask(), &mut self.packed[len..]);
                }
                if count > 0 && !self.arrived_any[at] {
                    block.fill(0);
                }
            }
            index.extend((count > 0).then(|| Slot::new(at, len)));
            states += count as u64;
        }
        (index, states)
    }
}

struct Making<'a, 'g, S, K> {
    bench: &'a mut Workbench<'g>,
    side: usize,
    first: usize,
    shelves: &'a mut S,
    keep: K,
}

impl<S: Shelves, K: FnMut(usize, Vec<Slot>, &[u64]) -> Result<()>> Work for Making<'_, '_, S, K> {
    type Output = Result<u64>;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Self::Output {
        let Self { bench, side, first, shelves, mut keep } = self;
        bench.unpack_sources(lanes, side, first, shelves)?;
        let mut total = 0;
        for number in 0..bench.graph.planes(side) {
            bench.gather_far(lanes, Plane { side, number }, first, shelves)?;
            let (index, states) = bench.make_plane(lanes, Plane { side, number }, first);
            if let Some(len) = index.last().map(|slot| slot.end()) {
                bench.packed[len..len + SLACK].fill(0);
                keep(number, index, &bench.packed[..len + SLACK])?;
            }
            total += states;
        }
        Ok(total)
    }
}
