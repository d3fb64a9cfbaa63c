//! Turns the engine's passes into a table's entries.
//!
//! Writing a byte for each new state would touch the whole table in every pass. Instead each
//! block counts, for all its states at once, the passes that have *not yet* reached them. The
//! counters are bit planes in Gray code, in which a step flips just one plane. They live in the
//! block's own share of the table, and are unpacked there once, at the end.
//!
//! A bit table keeps only the lowest bit of that counter, which every step flips.

use bitvec::prelude::*;
use rayon::prelude::*;

use super::TableKind;
use crate::engine::{Frontier, InstructionSet, Lanes, Layout, Plane, Work};

/// Seven planes fit in a block's share. They count 127 passes of one side: a distance of 254.
pub(crate) const COUNTER_BITS: usize = 7;

/// A search between two passes.
pub(crate) trait Explored: Sync {
    fn distance(&self) -> usize;

    fn is_large(&self) -> bool;

    /// The states reached in one block, unless there are none. They may be put in `room`.
    fn block<'a>(&'a self, plane: Plane, block: usize, room: &'a mut [u64]) -> Option<&'a [u64]>;
}

impl Explored for Frontier<'_> {
    fn distance(&self) -> usize {
        self.distance()
    }

    fn is_large(&self) -> bool {
        self.is_large()
    }

    #[inline]
    fn block<'a>(&'a self, plane: Plane, block: usize, _: &'a mut [u64]) -> Option<&'a [u64]> {
        self.reached(plane, block)
    }
}

/// The entries of a table while the search runs.
pub(crate) struct Ledger<'a> {
    layout: Layout,
    kind: TableKind,
    /// The planes behind each plane of the table. An entry is the least of their distances.
    groups: Vec<&'a [Plane]>,
    entries: &'a mut [u8],
    tallies: Vec<Tally>,
    instructions: InstructionSet,
    large: bool,
}

/// How one block's counters stand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// The pass that first entered the block.
    first: u8,
    /// The passes since then that left some state out.
    steps: u8,
    pub is_complete: bool,
}

impl Tally {
    pub fn is_entered(self) -> bool {
        self.is_complete || self.steps > 0
    }

    /// Notes a pass that found the block entered. Gives the plane to flip for the states it lacks.
    #[inline]
    pub fn step(&mut self, distance: usize, is_complete: bool) -> Option<usize> {
        if self.steps == 0 {
            self.first = distance as u8;
        }
        self.is_complete = is_complete;
        self.steps += u8::from(!is_complete);
        (!is_complete).then(|| self.steps.trailing_zeros() as usize)
    }

    fn planes(self) -> usize {
        (u8::BITS - self.steps.leading_zeros()) as usize
    }
}

impl<'a> Ledger<'a> {
    /// The room that `entries` needs for this many groups.
    pub fn bytes(layout: Layout, kind: TableKind, groups: usize) -> u128 {
        groups as u128 * layout.blocks as u128 * share(layout, kind) as u128
    }

    pub fn new(
        layout: Layout,
        kind: TableKind,
        groups: Vec<&'a [Plane]>,
        entries: &'a mut [u8],
        instructions: InstructionSet,
    ) -> Self {
        let tallies = vec![Tally::default(); groups.len() * layout.blocks];
        Self { layout, kind, groups, entries, tallies, instructions, large: false }
    }

    /// Notes the pass that `frontier` has just made.
    pub fn record(&mut self, frontier: &impl Explored) {
        self.large = frontier.is_large();
        let (layout, kind, instructions) = (self.layout, self.kind, self.instructions);
        let (groups, side) = (std::mem::take(&mut self.groups), frontier.distance() % 2);
        self.for_each_block(|number, tally, share, scratch| {
            let (group, block) = (groups[number / layout.blocks], number % layout.blocks);
            if tally.is_complete || group[0].side != side {
                return;
            }
            let (union, room) = scratch[..2 * layout.block_words].split_at_mut(layout.block_words);
            let reached = match group {
                [plane] => frontier.block(*plane, block, room),
                _ => unite(frontier, group, block, union, room),
            };
            if let Some(reached) = reached {
                let (distance, mask) = (frontier.distance(), layout.word_mask());
                instructions.run(Recording { kind, distance, mask, reached, tally, share });
            }
        });
        self.groups = groups;
    }

    /// Leaves the entries in order at the front of their room.
    pub fn finish(mut self, passes_per_move: usize) {
        let (layout, instructions) = (self.layout, self.instructions);
        let mut used = layout.block_states;
        if self.kind != TableKind::Bit {
            self.for_each_block(|_, tally, share, scratch| {
                let counters = &mut scratch[..tally.planes() * layout.block_words];
                let words = counters.iter_mut().zip(share.as_chunks().0);
                words.for_each(|(word, bytes)| *word = u64::from_le_bytes(*bytes));
                unpack(instructions, *tally, passes_per_move, counters, share);
            });
            used *= 8;
        }
        // Small planes do not fill their share.
        let (share, blocks) = (8 * share(layout, self.kind), self.tallies.len());
        if share > used {
            let bits = self.entries.view_bits_mut::<Lsb0>();
            (1..blocks).for_each(|block| {
                bits.copy_within(block * share..block * share + used, block * used);
            });
            bits[blocks * used..].fill(false);
        }
    }

    fn for_each_block(&mut self, visit: impl Fn(usize, &mut Tally, &mut [u8], &mut [u64]) + Sync) {
        const TASK_BLOCKS: usize = 128;
        let (share, scratch_words) =
            (share(self.layout, self.kind), COUNTER_BITS * self.layout.block_words);
        let run = |(task, (tallies, entries)): (usize, (&mut [Tally], &mut [u8]))| {
            let mut scratch = vec![0; scratch_words];
            for (i, (tally, share)) in tallies.iter_mut().zip(entries.chunks_mut(share)).enumerate()
            {
                visit(task * TASK_BLOCKS + i, tally, share, &mut scratch);
            }
        };
        if self.large {
            let shares = self.entries.par_chunks_mut(TASK_BLOCKS * share);
            let tasks = self.tallies.par_chunks_mut(TASK_BLOCKS).zip(shares);
            tasks.enumerate().with_max_len(4).for_each(run);
        } else {
            run((0, (&mut self.tallies, self.entries)));
        }
    }
}

/// The bytes of the table that one block has to itself.
fn share(layout: Layout, kind: TableKind) -> usize {
    match kind {
        TableKind::Bit => layout.block_words.div_ceil(16) * 15 * 8,
        _ => layout.block_words * Layout::WORD_STATES,
    }
}

/// The states that any plane of a group has reached in one block, unless there are none.
fn unite<'a>(
    frontier: &impl Explored,
    group: &[Plane],
    block: usize,
    union: &'a mut [u64],
    room: &mut [u64],
) -> Option<&'a [u64]> {
    let mut is_any = false;
    for &plane in group {
        let Some(words) = frontier.block(plane, block, room) else { continue };
        if std::mem::replace(&mut is_any, true) {
            union.iter_mut().zip(words).for_each(|(all, word)| *all |= word);
        } else {
            union.copy_from_slice(words);
        }
    }
    is_any.then_some(union)
}

/// One pass, for one block that it has entered.
struct Recording<'a> {
    kind: TableKind,
    distance: usize,
    mask: u64,
    reached: &'a [u64],
    tally: &'a mut Tally,
    share: &'a mut [u8],
}

impl Work for Recording<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Lanes) {
        let Self { kind, distance, mask, reached, tally, share } = self;
        if kind == TableKind::Bit && !tally.is_entered() && distance & 2 != 0 {
            flip_packed(share, &[0; Layout::BLOCK_WORDS][..reached.len()], mask);
        }
        // A block that is not complete mostly shows it in its first words.
        let is_full = |words: &[u64]| words.iter().fold(mask, |all, word| all & word) == mask;
        match (tally.step(distance, reached.chunks(48).all(is_full)), kind) {
            (None, _) => {}
            (Some(_), TableKind::Bit) => flip_packed(share, reached, mask),
            (Some(plane), _) => flip(&mut share[plane * 8 * reached.len()..], reached, mask),
        }
    }
}

/// Flips the bits of `mask` that are not `reached`.
#[inline(always)]
fn flip(plane: &mut [u8], reached: &[u64], mask: u64) {
    for (bytes, reached) in plane.as_chunks_mut().0.iter_mut().zip(reached) {
        *bytes = (u64::from_le_bytes(*bytes) ^ reached ^ mask).to_le_bytes();
    }
}

/// The same, where they are stored without padding: 16 words of 60 states in 15 of 64.
#[inline(always)]
fn flip_packed(share: &mut [u8], reached: &[u64], mask: u64) {
    let (whole, rest) = reached.as_chunks::<16>();
    let last = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(mask));
    for (bytes, words) in share.chunks_exact_mut(15 * 8).zip(whole.iter().chain([&last])) {
        let mut packed = [0; 15];
        for (i, packed) in packed.iter_mut().enumerate() {
            *packed = (words[i] ^ mask) >> (4 * i) | (words[i + 1] ^ mask) << (60 - 4 * i);
        }
        flip(bytes, &packed, 0);
    }
}

/// Turns a block's `counters`, plane after plane, into its distances. A state was reached by
/// pass `first + 2 * counter`.
pub(crate) fn unpack(
    instructions: InstructionSet,
    tally: Tally,
    passes_per_move: usize,
    counters: &[u64],
    entries: &mut [u8],
) {
    struct Unpacking<'a>(Tally, u8, &'a [u64], &'a mut [u8]);
    impl Work for Unpacking<'_> {
        type Output = ();

        #[inline(always)]
        fn run(self, lanes: impl Lanes) {
            let Self(tally, passes_per_move, counters, entries) = self;
            let (first, stride) = (tally.first / passes_per_move, 2 / passes_per_move);
            let words = entries.len() / Layout::WORD_STATES;
            for (word, entries) in entries.chunks_exact_mut(Layout::WORD_STATES).enumerate() {
                let (mut distances, mut digit) = ([first; 64], 0);
                // A binary digit is the XOR of the Gray digits from the top down to it.
                for plane in (0..tally.planes()).rev() {
                    digit ^= counters[plane * words + word];
                    lanes.add_where(&mut distances, digit, stride << plane);
                }
                entries.copy_from_slice(&distances[..Layout::WORD_STATES]);
            }
        }
    }
    instructions.run(Unpacking(tally, passes_per_move as u8, counters, entries));
}
