//! The distances of a bit table, or of a mirrored one, in index order.
//!
//! Walking to the goal takes microseconds a board; searching the whole space again takes less than
//! a nanosecond. So search again, from shards, and keep the [ledger]'s counters for
//! a **window** of blocks. Only the passes that are wanted count, and a block that they find
//! complete, or never enter, takes no room. When room runs out the window ends sooner, and the
//! next search begins there.

use std::ops::Range;

use rayon::prelude::*;

use super::{
    Census, Distances,
    ledger::{self, COUNTER_BITS, Tally},
    packed::PackedSpace,
    sweep::Band,
};
use crate::{
    Ranks, Resources, Result,
    engine::sharded::Sharded,
    engine::{InstructionSet, Layout},
    resources::Lease,
};

/// A window is not worth a search with less room.
const LEAST_ROOM: u128 = 1 << 20;

pub(super) struct Replay<'a> {
    distances: &'a Distances,
    space: PackedSpace,
    /// The bytes that the pages may take.
    room: usize,
    /// The window: its first block, counted through all planes, and a page for each.
    first: usize,
    pages: Vec<Page>,
    _lease: Lease,
}

#[derive(Clone, Default)]
struct Page {
    tally: Tally,
    counters: Vec<u64>,
}

impl<'a> Replay<'a> {
    /// `None` if the table's entries can be read as they are, or a search does not fit.
    pub fn new(distances: &'a Distances, resources: &Resources) -> Result<Option<Self>> {
        if distances.is_in_index_order() {
            return Ok(None);
        }
        let census = Census { metric: distances.metric(), ..Census::new(distances.goal()) };
        let (space, search) = (census.space()?, census.packed(1)?.memory);
        let room = u128::from(resources.room()).saturating_sub(search + search / 4);
        // It needs no more than the dense planes take.
        let room = room.min(space.engine_bytes().max(LEAST_ROOM));
        Ok((room >= LEAST_ROOM).then(|| Self {
            distances,
            space: PackedSpace::new(space),
            room: room as usize,
            first: 0,
            pages: Vec::new(),
            _lease: resources.lease(room as u64),
        }))
    }

    /// Moves the window to the index `start`, and gives the index at which it ends.
    pub fn search(&mut self, start: u64, band: Band, resources: &Resources) -> Result<u64> {
        let (space, layout, alone) = (&self.space, self.space.graph.layout, Ranks::default());
        self.first = start as usize / layout.block_states;
        let blocks = space.planes.len() * layout.blocks - self.first;
        let mut pages = std::mem::take(&mut self.pages);
        pages.clear();
        pages.resize(blocks.min(self.room / 4 / size_of::<Page>()), Page::default());
        let mut held = size_of_val(&pages[..]);
        let mut search = space.search(&alone, None, resources)?;
        let mut log = space.start(&mut search)?;
        loop {
            // The pass before the first that is wanted, on its side, sets the nearer states apart.
            let is_wanted = |pass| band.has((pass / space.whole.passes_per_move()) as u8);
            if is_wanted(search.distance) || is_wanted(search.distance + 2) {
                self.record(&search, &mut pages, &mut held)?;
            }
            if !space.advance(&mut search, &mut log, Some(band.most.into()), resources)? {
                break;
            }
        }
        if !self
            .distances
            .histogram()
            .states()
            .starts_with(space.whole.histogram(&log.rows).states())
        {
            return Err(self.distances.table().wrong("its histogram is false".into()));
        }
        self.pages = pages;
        Ok(((self.first + self.pages.len()) * layout.block_states) as u64)
    }

    fn record(&self, search: &Sharded, pages: &mut Vec<Page>, held: &mut usize) -> Result<()> {
        let layout = self.space.graph.layout;
        let record_page = |(number, page): (usize, &mut Page)| -> Result<usize> {
            let (plane, before) = (self.space.planes[number / layout.blocks], page.counters.len());
            if page.tally.is_complete || plane.side != search.distance % 2 {
                return Ok(0);
            }
            let words = &mut [0; Layout::BLOCK_WORDS][..layout.block_words];
            if search.reached(plane.number, number % layout.blocks, words)? {
                let is_complete = words.iter().all(|&word| word == layout.word_mask());
                if let Some(bit) = page.tally.step(search.distance, is_complete) {
                    let len = before.max((bit + 1) * words.len());
                    page.counters.reserve_exact(len - before);
                    page.counters.resize(len, 0);
                    let counters = page.counters[bit * words.len()..].iter_mut();
                    counters.zip(words).for_each(|(it, word)| *it ^= !*word & layout.word_mask());
                }
            }
            Ok(8 * (page.counters.len() - before))
        };
        // A page grows by one bit of its counters at most, and a whole wave always fits.
        let growth = 8 * layout.block_words;
        let wave = (self.room / 2 / ((COUNTER_BITS + 1) * growth)).min(1 << 12);
        for start in (0..pages.len()).step_by(wave) {
            while *held + wave * growth > self.room {
                *held -= pages.pop().map_or(0, |page| 8 * page.counters.len());
            }
            let end = pages.len().min(start + wave);
            let numbers = (self.first + start..self.first + end).into_par_iter();
            let pages = numbers.zip(&mut pages[start.min(end)..end]);
            *held += pages.map(record_page).sum::<Result<usize>>()?;
        }
        Ok(())
    }

    /// The entries of some `numbers` in one block, or none if none is wanted. Those that are not
    /// wanted are only known to be so.
    pub fn entries(&self, numbers: Range<u64>) -> Vec<u8> {
        let (layout, start) = (self.space.graph.layout, numbers.start as usize);
        let Page { tally, counters } = &self.pages[start / layout.block_states - self.first];
        if !tally.is_entered() {
            return Vec::new();
        }
        let mut entries = vec![0; layout.block_words * Layout::WORD_STATES];
        let passes_per_move = self.space.whole.passes_per_move();
        ledger::unpack(InstructionSet::best(), *tally, passes_per_move, counters, &mut entries);
        entries.drain(..start % layout.block_states);
        entries.truncate((numbers.end - numbers.start) as usize);
        entries
    }
}
