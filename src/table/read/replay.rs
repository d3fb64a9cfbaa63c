//! Lists the distances of all boards by repeating the breadth-first search that built the table.
//! This is called a **replay**.
//!
//! Commands such as `export` need the distance of board 0, board 1, board 2 and so on, where the
//! numbers are the boards' indices. Two kinds of table cannot give that list quickly. A table that
//! was built for a mirror image of the goal has its entries in another order. A bit table has only
//! one bit for each board, so it finds a distance by following a shortest path to the goal, which
//! takes microseconds. The breadth-first search takes less than a nanosecond for each board, so it
//! is faster to search again.
//!
//! A replay uses the sharded search, which compresses its data and needs little memory. Each board
//! has a **counter** of the steps that the search takes before it reaches the board. The module
//! [`counters`] explains how they are stored.
//!
//! This file uses these terms:
//!
//! - A **plane** is an array with one bit for each board that has its blank in one given cell. The
//!   bit is set when the search has reached that board.
//! - A **block** is a part of a plane: 336 64-bit words, each of which holds the bits of 60 boards.
//!   That makes 20,160 boards. Tiny shapes have smaller blocks.
//! - The planes form two groups, called **sides**. Every step of the search leads from one side to
//!   the other.
//! - A **pass** is one step of the search. It reads one side and writes the other. A move takes one
//!   pass, or two passes in the multi-tile metric.
//! - A **slice** holds one bit of every counter in a block. A block gets more slices as its
//!   counters grow.
//! - The **wanted** distances are the distances that the scan is looking for.
//!
//! There may be too little memory for the counters of all blocks. So a replay records only a
//! **window** of consecutive blocks, and only the passes for the wanted distances. A block needs no
//! slices if it is already complete before those passes, or if they never reach it. When memory
//! runs out, blocks are removed from the end of the window. The next search then has a window that
//! begins with the first removed block.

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

/// The minimum memory for a window. A smaller window would record too few blocks to justify a whole
/// search.
const MIN_WINDOW_BYTES: u128 = 1 << 20;

/// The maximum number of blocks that are recorded in parallel between two checks of the memory.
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
    /// The number of the window's first block. The block numbers continue from one plane to the
    /// next, in index order.
    first_block: usize,
    blocks: Vec<RecordedBlock>,
    /// The memory that the blocks take now.
    used_bytes: usize,
    /// The maximum memory that the blocks may take.
    max_bytes: usize,
}

/// The distances that have been recorded for one block of boards. Each distance is held as a binary
/// counter. Only the low bits that some counter needs are stored.
#[derive(Clone, Default)]
struct RecordedBlock {
    counters: Counters,
    slices: Vec<u8>,
}

impl<'a> Replay<'a> {
    /// Prepares a replay. Returns `None` if no replay is needed, because the table already has one
    /// byte for each board in index order. Also returns `None` if the search does not fit in
    /// memory.
    pub fn new(distances: &'a Distances, resources: &Resources) -> Result<Option<Self>> {
        if distances.is_in_index_order() {
            return Ok(None);
        }
        let space = ShardedSpace::new(StateSpace::new(distances.goal(), distances.metric())?);
        // The forecast is only an estimate, so leave the search 25% more memory than it predicts.
        let processes = 1;
        let search_bytes = Forecast::of_sharded_search(&space, processes)?.memory;
        let free_bytes = u128::from(resources.available_memory())
            .saturating_sub(search_bytes + search_bytes / 4);
        if free_bytes < MIN_WINDOW_BYTES {
            return Ok(None);
        }
        // The window never takes more memory than a dense (uncompressed) search would take.
        let useful_bytes = space.whole.dense_search_bytes().max(MIN_WINDOW_BYTES);
        let max_bytes = free_bytes.min(useful_bytes) as usize;
        let window = Window { first_block: 0, blocks: Vec::new(), used_bytes: 0, max_bytes };
        Ok(Some(Self { distances, space, window, _lease: resources.lease(max_bytes as u64) }))
    }

    /// Runs the search, and records the `wanted` distances in a window. The window begins at the
    /// board whose index is `start`. Returns the index of the first board after the window. It
    /// fails if the search shows that the table's histogram is wrong.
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
        let single_process = Ranks::default();
        let mut search = ShardedSearch::new(space, &single_process, None, resources)?;
        search.run(Some(wanted.max.into()), resources, |search| {
            // Recording begins two passes early, which is one pass for each side. Those passes
            // record all the boards that are nearer than the wanted distances. Without them, such
            // boards would seem to have been reached in the first wanted pass.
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

    /// Returns the distances of the boards with these `indices`, which must all lie in one block of
    /// the window. The entry of a board whose distance is not wanted may be wrong. If no board has
    /// a wanted distance, the list may be empty.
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
    /// Empties the window, and makes it begin at the first of these `blocks`. The window gets as
    /// many blocks as fit in a quarter of its memory. The other three quarters are left for the
    /// slices, which are added later.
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
        // One pass adds at most one slice to a block. The blocks are recorded in batches. One batch
        // fits in memory even with all its slices, so the window never becomes empty.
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
    /// Records the latest pass of `search` for this block. `number` is the block's number among the
    /// blocks of all planes. Returns how many bytes were added to the block's slices.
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
        let Some(slice_number) = self.counters.advance(search.pass(), reached, layout.word_mask())
        else {
            return Ok(0);
        };
        let slice_bytes = size_of_val(reached);
        let new_len = self.counters.slices() * slice_bytes;
        let added_bytes = new_len - self.slices.len();
        self.slices.reserve_exact(added_bytes);
        self.slices.resize(new_len, 0);
        let bit_slice = &mut self.slices[slice_number * slice_bytes..];
        counters::flip_unreached(bit_slice, reached, layout.word_mask());
        Ok(added_bytes)
    }
}
