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
use crate::frontier::{Frontier, Layout, Plane};

/// Seven planes fit in a block's share. They count 127 passes of one side: a distance of 254.
const COUNTER_BITS: usize = 7;

/// A search between two passes.
pub(super) trait Explored: Sync {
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
pub(super) struct Ledger<'a> {
    layout: Layout,
    kind: TableKind,
    /// The planes behind each plane of the table. An entry is the least of their distances.
    groups: Vec<&'a [Plane]>,
    entries: &'a mut [u8],
    tallies: Vec<Tally>,
    large: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    /// The distance at which the search first entered the block.
    first: u8,
    /// The passes since then that left some state out.
    steps: u8,
    complete: bool,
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
    ) -> Self {
        let tallies = vec![Tally::default(); groups.len() * layout.blocks];
        Self { layout, kind, groups, entries, tallies, large: false }
    }

    /// Notes the pass that `frontier` has just made.
    pub fn record(&mut self, frontier: &impl Explored) {
        self.large = frontier.is_large();
        let (layout, kind, distance) = (self.layout, self.kind, frontier.distance());
        let groups = std::mem::take(&mut self.groups);
        self.for_each_block(|number, tally, share, scratch| {
            let (group, block) = (groups[number / layout.blocks], number % layout.blocks);
            if tally.complete || group[0].side != distance % 2 {
                return;
            }
            let (missing, rest) = scratch.split_at_mut(layout.block_words);
            let (room, mut is_entered) = (&mut rest[..layout.block_words], false);
            for &plane in group {
                let Some(words) = frontier.block(plane, block, room) else { continue };
                if !std::mem::replace(&mut is_entered, true) {
                    missing.fill(layout.word_mask());
                }
                missing.iter_mut().zip(words).for_each(|(missing, word)| *missing &= !word);
            }
            if !is_entered {
                return;
            }
            tally.complete = missing.iter().fold(0, |any, word| any | word) == 0;
            if tally.steps == 0 {
                tally.first = distance as u8;
                if kind == TableKind::Bit && distance & 2 != 0 {
                    flip_packed(share, &[layout.word_mask(); Layout::BLOCK_WORDS][..missing.len()]);
                }
            }
            if !tally.complete {
                tally.steps += 1;
                let plane = tally.steps.trailing_zeros() as usize;
                match kind {
                    TableKind::Bit => flip_packed(share, missing),
                    _ => flip(&mut share[plane * 8 * missing.len()..], missing),
                }
            }
        });
        self.groups = groups;
    }

    /// Leaves the entries in order at the front of their room.
    pub fn finish(mut self) {
        let layout = self.layout;
        let mut used = layout.block_states;
        if self.kind != TableKind::Bit {
            self.for_each_block(|_, tally, share, scratch| unpack(layout, *tally, share, scratch));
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

/// Flips bits that are stored without padding: 16 words of 60 states in 15 of 64.
fn flip_packed(share: &mut [u8], bits: &[u64]) {
    let (whole, rest) = bits.as_chunks::<16>();
    let last = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0));
    for (bytes, words) in share.chunks_exact_mut(15 * 8).zip(whole.iter().chain([&last])) {
        let packed = |i: usize| words[i] >> (4 * i) | words[i + 1] << (60 - 4 * i);
        flip(bytes, &std::array::from_fn::<_, 15, _>(packed));
    }
}

fn flip(plane: &mut [u8], bits: &[u64]) {
    for (bytes, bits) in plane.as_chunks_mut().0.iter_mut().zip(bits) {
        *bytes = (u64::from_le_bytes(*bytes) ^ bits).to_le_bytes();
    }
}

/// Replaces a block's counters with its distances: `first + 2 * counter`.
fn unpack(layout: Layout, tally: Tally, share: &mut [u8], binary: &mut [u64]) {
    /// Each bit of the index, as the low bit of a byte.
    static SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut bits = 1;
        while bits < 256 {
            table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
            bits += 1;
        }
        table
    };
    let (words, planes) = (layout.block_words, (u8::BITS - tally.steps.leading_zeros()) as usize);
    // A binary digit is the XOR of the Gray digits from the top down to it.
    let gray = share.as_chunks().0;
    for (word, digits) in binary.chunks_exact_mut(COUNTER_BITS).enumerate() {
        let mut digit = 0;
        for (i, plane) in (0..planes).rev().enumerate() {
            digit ^= u64::from_le_bytes(gray[plane * words + word]);
            digits[i] = digit;
        }
    }
    let first = u64::from_ne_bytes([tally.first; 8]);
    let entries = share.chunks_exact_mut(Layout::WORD_STATES);
    for (entries, digits) in entries.zip(binary.chunks_exact(COUNTER_BITS)) {
        let mut doubled = [0; 8];
        for digit in &digits[..planes] {
            for (eight, bits) in doubled.iter_mut().zip(digit.to_le_bytes()) {
                *eight = (*eight + SPREAD[usize::from(bits)]) * 2;
            }
        }
        let distances = doubled.map(|eight| (first + eight).to_le_bytes());
        entries.copy_from_slice(&distances.as_flattened()[..Layout::WORD_STATES]);
    }
}
