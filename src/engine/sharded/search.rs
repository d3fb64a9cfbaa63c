//! This file has the main loop of the sharded breadth-first search. The loop starts at the goal, or
//! resumes from a checkpoint. It makes one pass after another, and calls an observer after each
//! pass.
//!
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **side** is one of the two groups of planes. Every move leads from one side to the other.
//! - A **pass** is one step of the search. Pass `d` finds the neighbours of the reached states, and
//!   those neighbours are on side `d % 2`.
//! - A **piece** is a group of boards that the sharded search handles together. It covers the same
//!   range of blocks in every plane.
//! - A **shard** is the compressed part of one plane that belongs to one piece.
//! - An **MPI rank** is one of the processes that share a search.

use std::{ops::Range, path::Path};

use super::{
    checkpoint::Checkpoints,
    pass_log::{MAX_LISTED_STATES, PassLog},
    ranks::Ranks,
    side::Side,
    space::ShardedSpace,
};
use crate::{
    Resources, Result,
    engine::{InstructionSet, Plane},
    error::{grouped, invalid},
};

/// One MPI rank's share of a sharded breadth-first search.
///
/// All MPI ranks must call [`new`](Self::new), [`resume`](Self::resume), [`save`](Self::save) and
/// [`run`](Self::run) in the same order.
pub(crate) struct ShardedSearch<'a> {
    space: &'a ShardedSpace,
    side: Side<'a>,
    log: PassLog,
}

impl<'a> ShardedSearch<'a> {
    /// Returns a search that has not started. Shards that do not fit in the memory budget will be
    /// written to `spill_folder`. If there is no such folder, the search fails when the budget is
    /// exceeded.
    pub fn new(
        space: &'a ShardedSpace,
        ranks: &'a Ranks,
        spill_folder: Option<&Path>,
        resources: &Resources,
    ) -> Result<Self> {
        let side = Side::new(space, ranks, spill_folder, InstructionSet::best(), resources);
        Ok(Self { space, side: ranks.agree(side)?, log: PassLog::default() })
    }

    /// Loads the checkpoint, if one exists. Returns whether a checkpoint was loaded. Call this
    /// method before [`run`](Self::run).
    pub fn resume(&mut self, checkpoints: &Checkpoints) -> Result<bool> {
        let Some(log) = checkpoints.load(&mut self.side)? else { return Ok(false) };
        self.log = log;
        Ok(true)
    }

    /// Saves the current state of the search. The new checkpoint replaces any earlier checkpoint.
    pub fn save(&self, checkpoints: &Checkpoints) -> Result<()> {
        checkpoints.save(&self.side, &self.log)
    }

    /// Searches until every board is reached. If `max_depth` is given, the search stops after that
    /// many moves.
    ///
    /// `observe` is called once before the first pass that this call makes, and again after each
    /// pass. An error from `observe` ends the search. So with several MPI ranks, `observe` must
    /// fail on all of them or on none of them: see [`Ranks::agree`].
    pub fn run(
        &mut self,
        max_depth: Option<u32>,
        resources: &Resources,
        mut observe: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        if self.log.counts.is_empty() {
            self.side.insert_goal(self.space.cell_planes[self.space.whole.class.blank])?;
            self.log.counts.push(1);
        }
        let passes_per_move = self.space.whole.passes_per_move() as u64;
        let last_pass = max_depth.map(|depth| u64::from(depth) * passes_per_move);
        observe(self)?;
        while !self.is_finished(last_pass) {
            self.make_pass(last_pass, resources)?;
            observe(self)?;
        }
        Ok(())
    }

    /// Returns the number of the latest pass. The start is pass 0.
    pub fn pass(&self) -> usize {
        self.side.pass
    }

    /// Returns the number of boards found at each distance so far.
    pub fn boards_by_distance(&self) -> Vec<u64> {
        self.space.whole.boards_by_distance(&self.log.counts)
    }

    /// Returns the number of boards at each distance that the search has completed. In the
    /// multi-tile metric a distance takes two passes, so the last distance found may be incomplete.
    pub fn complete_distances(&self) -> Vec<u64> {
        let mut boards = self.boards_by_distance();
        boards.truncate(self.log.counts.len().div_ceil(self.space.whole.passes_per_move()));
        boards
    }

    /// Returns the indices of the boards that are farthest from the goal. The search must have
    /// reached every board. Fails if there are more than [`MAX_LISTED_STATES`] such boards.
    pub fn farthest(&self) -> Result<&[u64]> {
        self.log.farthest()
    }

    /// Returns the ranges of pieces that this MPI rank owns, in increasing order.
    pub fn own_pieces(&self) -> Vec<Range<usize>> {
        self.side.own_pieces()
    }

    /// Writes one block of `plane` to `words`, with a bit set for each reached state. If no state
    /// of the block is reached, returns `false` and leaves `words` unchanged.
    ///
    /// The plane must be on the side that the latest pass made. The block must be in a piece that
    /// this MPI rank owns.
    pub fn read_block(&self, plane: Plane, block: usize, words: &mut [u64]) -> Result<bool> {
        self.side.read_block(plane.number, block, words)
    }

    /// Returns how many bytes of shards this MPI rank has written to disk to save memory.
    /// Checkpoints are not included.
    pub fn spilled_bytes(&self) -> u64 {
        self.side.store.spilled_bytes()
    }

    /// Returns how many bytes this MPI rank has sent to other MPI ranks.
    pub fn sent_bytes(&self) -> u64 {
        self.side.sent_bytes
    }

    fn boards_found(&self) -> u64 {
        self.boards_by_distance().iter().sum()
    }

    fn is_finished(&self, last_pass: Option<u64>) -> bool {
        let next_pass = self.log.counts.len() as u64;
        self.boards_found() == self.space.whole.class.states()
            || last_pass.is_some_and(|last| next_pass > last)
    }

    /// Makes the next pass, with progress reports, and adds what it found to the log.
    fn make_pass(&mut self, last_pass: Option<u64>, resources: &Resources) -> Result<()> {
        let pass = self.log.counts.len();
        let found = self.boards_found();
        let total = last_pass.unwrap_or(self.space.whole.class.states());
        let done = if last_pass.is_some() { pass as u64 - 1 } else { found };
        let reached = self.side.advance(|usage| {
            let task = format!("pass {pass}, {} states, {usage}", grouped(found));
            resources.report(&task, done, Some(total))
        })?;

        let side = pass % 2;
        let reached_before = self.log.reached_on_side(side);
        let side_states = self.plane_states() * self.space.graph.planes(side) as u64;
        if reached <= reached_before || reached > side_states {
            let error =
                invalid!("pass {pass} gave an impossible count; test the memory and the disk");
            return self.side.ranks.agree(Err(error));
        }
        self.log.counts.push(reached - reached_before);

        if (1..=MAX_LISTED_STATES).contains(&(side_states - reached)) {
            self.log.unreached[side] = self.unreached_boards(side)?;
        }
        Ok(())
    }

    /// Returns the index of each board on `side` that is not yet reached, collected from all MPI
    /// ranks. `side` must be the side that the latest pass made.
    fn unreached_boards(&self, side: usize) -> Result<Vec<u64>> {
        let mut indices = Vec::new();
        for (cell, plane) in self.space.cell_planes.iter().enumerate() {
            if plane.side == side {
                let first_index = cell as u64 * self.plane_states();
                let offsets = self.side.unreached_states(plane.number)?;
                indices.extend(offsets.iter().map(|offset| first_index + offset));
            }
        }
        Ok(indices)
    }

    /// Returns the number of states in one plane.
    fn plane_states(&self) -> u64 {
        self.space.whole.class.states() / self.space.cell_planes.len() as u64
    }
}
