//! Gets distances in index order by searching the whole space again.
//!
//! A bit table, or a table that was built for a mirror image of the goal, does not hold them in that
//! form. Walking from a board to the goal takes microseconds, but the engine's search takes less
//! than a nanosecond for each board. So a scan runs the sharded search, which needs little memory,
//! and records the same [`counters`] as a build does.
//!
//! There may be too little memory for the counters of all blocks, so a replay records only a
//! **window** of consecutive blocks. It records only the passes that are wanted. A block takes no
//! counters if those passes find it complete or never reach it. When memory runs out, the window is
//! cut short, and the next search begins where it ends.

use std::ops::Range;

use rayon::prelude::*;

use super::{distances::Distances, segment::DistanceFilter};
use crate::{
    Forecast, Ranks, Resources, Result,
    engine::{
        InstructionSet, Layout,
        sharded::{ShardedSearch, ShardedSpace},
        state_space::StateSpace,
    },
    resources::Lease,
    table::build::counters::{self, Counters, MAX_SLICES},
};

/// With less memory than this, a window is too small to be worth a search.
const MIN_WINDOW_BYTES: u128 = 1 << 20;

/// The most blocks that are recorded in parallel between two checks of the memory.
const MAX_BATCH_BLOCKS: usize = 1 << 12;

/// A source of distances in index order, one window of blocks at a time.
pub(super) struct Replay<'a> {
    distances: &'a Distances,
    space: ShardedSpace,
    window: Window,
    _lease: Lease,
}

/// The counters of some consecutive blocks.
struct Window {
    /// The number of the first block. Blocks are numbered through all planes, in index order.
    first_block: usize,
    blocks: Vec<RecordedBlock>,
    /// The memory that the blocks take, and the most that they may take.
    used_bytes: usize,
    max_bytes: usize,
}

/// The counters of one block, with only those bit slices that are in use.
#[derive(Clone, Default)]
struct RecordedBlock {
    counters: Counters,
    slices: Vec<u8>,
}

impl<'a> Replay<'a> {
    /// Returns `None` if the table's entries can be read as they are, or if a search does not fit in
    /// memory.
    pub fn new(distances: &'a Distances, resources: &Resources) -> Result<Option<Self>> {
        if distances.is_in_index_order() {
            return Ok(None);
        }
        let space = ShardedSpace::new(StateSpace::new(distances.goal(), distances.metric())?);
        // The forecast is only an estimate, so the search is left a quarter more.
        let search_bytes = Forecast::of_sharded_search(&space, 1)?.memory;
        let free_bytes = u128::from(resources.available_memory())
            .saturating_sub(search_bytes + search_bytes / 4);
        if free_bytes < MIN_WINDOW_BYTES {
            return Ok(None);
        }
        // The window never takes more memory than a dense search would.
        let useful_bytes = space.whole.dense_search_bytes().max(MIN_WINDOW_BYTES);
        let max_bytes = free_bytes.min(useful_bytes) as usize;
        let window = Window { first_block: 0, blocks: Vec::new(), used_bytes: 0, max_bytes };
        Ok(Some(Self { distances, space, window, _lease: resources.lease(max_bytes as u64) }))
    }

    /// Searches, and records the `wanted` distances in a window that begins at the index `start`.
    /// Returns the index at which the window ends. It fails if the table's histogram turns out to
    /// be false.
    pub fn search_from(
        &mut self,
        start: u64,
        wanted: DistanceFilter,
        resources: &Resources,
    ) -> Result<u64> {
        let Self { space, window, .. } = self;
        let layout = space.graph.layout;
        let all_blocks = space.cell_planes.len() * layout.blocks;
        window.reset(start as usize / layout.block_states..all_blocks);

        let is_wanted = |pass: usize| wanted.matches((pass / space.whole.passes_per_move()) as u8);
        let alone = Ranks::default();
        let mut search = ShardedSearch::new(space, &alone, None, resources)?;
        search.run(Some(wanted.max.into()), resources, |search| {
            // Each side's last pass before the wanted ones is recorded too. Without it, the boards
            // that are too near would look like those of the first wanted pass.
            if is_wanted(search.pass()) || is_wanted(search.pass() + 2) {
                window.record_pass(space, search)?;
            }
            Ok(())
        })?;
        if !self.distances.histogram().states().starts_with(&search.boards_by_distance()) {
            return Err(self.distances.table().contents_error("its histogram is false".into()));
        }
        Ok(((window.first_block + window.blocks.len()) * layout.block_states) as u64)
    }

    /// Returns the distances of the boards with these `indices`, which must lie in one block of the
    /// window. An entry that is not wanted may be false. The list may be empty if none is wanted.
    pub fn entries(&self, indices: Range<u64>) -> Vec<u8> {
        let layout = self.space.graph.layout;
        let start = indices.start as usize;
        let block = &self.window.blocks[start / layout.block_states - self.window.first_block];
        if !block.counters.has_started() {
            return Vec::new();
        }
        let mut entries = vec![0; layout.block_words * Layout::WORD_STATES];
        let passes_per_move = self.space.whole.passes_per_move();
        block.counters.unpack(InstructionSet::best(), passes_per_move, &block.slices, &mut entries);
        entries.drain(..start % layout.block_states);
        entries.truncate((indices.end - indices.start) as usize);
        entries
    }
}

impl Window {
    /// Empties the window, and moves it to the front of these `blocks`. It takes as many of them as
    /// fit, without their slices, in a quarter of its memory.
    fn reset(&mut self, blocks: Range<usize>) {
        let max_blocks = self.max_bytes / 4 / size_of::<RecordedBlock>();
        self.first_block = blocks.start;
        self.blocks.clear();
        self.blocks.resize(blocks.len().min(max_blocks), RecordedBlock::default());
        self.used_bytes = size_of_val(&self.blocks[..]);
    }

    /// Records the pass that `search` has just made. Blocks are dropped from the end of the window
    /// whenever the next batch of blocks might not fit.
    fn record_pass(&mut self, space: &ShardedSpace, search: &ShardedSearch) -> Result<()> {
        // One pass adds at most one slice to a block. A batch is small enough to fit with all its
        // slices, so the window never becomes empty.
        let slice_bytes = size_of::<u64>() * space.graph.layout.block_words;
        let batch_len =
            (self.max_bytes / 2 / ((MAX_SLICES + 1) * slice_bytes)).min(MAX_BATCH_BLOCKS);
        for start in (0..self.blocks.len()).step_by(batch_len) {
            while self.used_bytes + batch_len * slice_bytes > self.max_bytes {
                self.used_bytes -= self.blocks.pop().map_or(0, |block| block.slices.len());
            }
            let end = self.blocks.len().min(start + batch_len);
            let numbers = (self.first_block + start..self.first_block + end).into_par_iter();
            let batch = numbers.zip(&mut self.blocks[start.min(end)..end]);
            let added_bytes = batch.map(|(number, block)| block.record_pass(number, space, search));
            self.used_bytes += added_bytes.sum::<Result<usize>>()?;
        }
        Ok(())
    }
}

impl RecordedBlock {
    /// Records the pass that `search` has just made, in the block with this `number`. Returns the
    /// bytes by which the block's slices grew.
    fn record_pass(
        &mut self,
        number: usize,
        space: &ShardedSpace,
        search: &ShardedSearch,
    ) -> Result<usize> {
        let layout = space.graph.layout;
        let plane = space.cell_planes[number / layout.blocks];
        if self.counters.is_complete() || plane.side != search.pass() % 2 {
            return Ok(0);
        }
        let reached = &mut [0; Layout::BLOCK_WORDS][..layout.block_words];
        if !search.read_block(plane, number % layout.blocks, reached)? {
            return Ok(0);
        }
        let Some(slice) = self.counters.advance(search.pass(), reached, layout.word_mask()) else {
            return Ok(0);
        };
        let slice_bytes = size_of_val(reached);
        let new_len = self.counters.slices() * slice_bytes;
        let added_bytes = new_len - self.slices.len();
        self.slices.reserve_exact(added_bytes);
        self.slices.resize(new_len, 0);
        let slice = &mut self.slices[slice * slice_bytes..];
        counters::flip_unreached(slice, reached, layout.word_mask());
        Ok(added_bytes)
    }
}
