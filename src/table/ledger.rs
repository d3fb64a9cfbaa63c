//! Turns the engine's passes into a table's entries.
//!
//! Writing a byte for each new state would touch the whole table in every pass. Instead each
//! block counts, for all its states at once, the passes that have *not yet* reached them. The
//! counters are bit planes in Gray code, in which a step flips just one plane. They live in the
//! block's own share of the table, and are unpacked there once, at the end.

use rayon::prelude::*;

use crate::frontier::{Frontier, Layout, Plane};

/// Seven planes fit in a block's share. They count 127 passes of one side: a distance of 254.
const COUNTER_BITS: usize = 7;

/// The entries of a table while the search runs.
pub(super) struct Ledger<'a> {
    layout: Layout,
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
    pub fn bytes(layout: Layout, groups: usize) -> u128 {
        groups as u128 * layout.blocks as u128 * share(layout) as u128
    }

    pub fn new(layout: Layout, groups: Vec<&'a [Plane]>, entries: &'a mut [u8]) -> Self {
        let tallies = vec![Tally::default(); groups.len() * layout.blocks];
        Self { layout, groups, entries, tallies, large: false }
    }

    /// Notes the pass that `frontier` has just made.
    pub fn record(&mut self, frontier: &Frontier<'_>) {
        self.large = frontier.is_large();
        let (layout, distance) = (self.layout, frontier.distance());
        let groups = std::mem::take(&mut self.groups);
        self.for_each_block(|number, tally, share, missing| {
            let (group, block) = (groups[number / layout.blocks], number % layout.blocks);
            if tally.complete || group[0].side != distance % 2 {
                return;
            }
            let mut reached =
                group.iter().filter_map(|&plane| frontier.reached(plane, block)).peekable();
            if reached.peek().is_none() {
                return;
            }
            let missing = &mut missing[..layout.block_words];
            missing.fill(layout.word_mask());
            for words in reached {
                missing.iter_mut().zip(words).for_each(|(missing, word)| *missing &= !word);
            }
            if tally.steps == 0 {
                tally.first = distance as u8;
            }
            tally.complete = missing.iter().fold(0, |any, word| any | word) == 0;
            if !tally.complete {
                tally.steps += 1;
                let plane = tally.steps.trailing_zeros() as usize;
                flip(&mut share[plane * 8 * missing.len()..], missing);
            }
        });
        self.groups = groups;
    }

    /// Leaves the entries in order at the front of their room.
    pub fn finish(mut self) {
        let layout = self.layout;
        self.for_each_block(|_, tally, share, scratch| unpack(layout, *tally, share, scratch));
        let (share, used) = (share(layout), layout.block_states);
        if share > used {
            for block in 1..self.tallies.len() {
                self.entries.copy_within(block * share..block * share + used, block * used);
            }
        }
    }

    fn for_each_block(&mut self, visit: impl Fn(usize, &mut Tally, &mut [u8], &mut [u64]) + Sync) {
        const TASK_BLOCKS: usize = 128;
        let (share, scratch_words) = (share(self.layout), COUNTER_BITS * self.layout.block_words);
        let run = |(task, (tallies, entries)): (usize, (&mut [Tally], &mut [u8]))| {
            let mut scratch = vec![0; scratch_words];
            for (i, (tally, share)) in tallies.iter_mut().zip(entries.chunks_mut(share)).enumerate()
            {
                visit(task * TASK_BLOCKS + i, tally, share, &mut scratch);
            }
        };
        if self.large {
            let shares = self.entries.par_chunks_mut(TASK_BLOCKS * share);
            self.tallies
                .par_chunks_mut(TASK_BLOCKS)
                .zip(shares)
                .enumerate()
                .with_max_len(4)
                .for_each(run);
        } else {
            run((0, (&mut self.tallies, self.entries)));
        }
    }
}

/// The bytes of the table that one block has to itself.
fn share(layout: Layout) -> usize {
    layout.block_words * Layout::WORD_STATES
}

fn flip(plane: &mut [u8], bits: &[u64]) {
    for (bytes, bits) in plane.as_chunks_mut().0.iter_mut().zip(bits) {
        *bytes = (u64::from_ne_bytes(*bytes) ^ bits).to_ne_bytes();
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
            digit ^= u64::from_ne_bytes(gray[plane * words + word]);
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
