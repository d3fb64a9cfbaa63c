//! This file makes one **pass** of the sharded search. A pass replaces the current set of reached
//! boards with the set of all their neighbours.
//!
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **side** is one of the two groups of planes. Every move leads from one side to the other.
//! - A **piece** is a group of boards that the sharded search handles together. It covers the same
//!   range of blocks in every plane.
//! - A **shard** is the compressed part of one plane that belongs to one piece.
//! - An **MPI rank** is one of the processes that share a search.
//! - The **sources** are the shards of the current side, which the pass reads.
//! - The **targets** are the pieces of the next side, which the pass makes.
//!
//! The pass makes the targets in increasing order, in batches. It frees a source as soon as it has
//! made the last target that reads that source. So the two sides are never both complete in memory.
//! The pass skips every target that has no source.

use std::{
    collections::BTreeSet,
    sync::{Mutex, PoisonError},
};

use rayon::prelude::*;

use super::{
    piece::PieceMaker,
    side::Side,
    storage::{Shard, ShardKey, Shards},
};
use crate::{Result, error::ByteSize};

/// A pass tries to divide its targets into this many batches. Sources are freed only between
/// batches, so more batches save memory. But some threads are idle at the end of each batch.
const BATCHES_PER_PASS: usize = 128;
/// A batch has at most this many pieces for each thread.
const MAX_BATCH_PIECES_PER_THREAD: usize = 64;

/// Some shards of the next side, and the number of states in them.
#[derive(Default)]
struct NewShards {
    shards: Shards,
    states: u64,
}

impl Side<'_> {
    /// Makes one pass. Returns the number of states in the new side, summed over all MPI ranks. All
    /// MPI ranks must call this method.
    ///
    /// `report` is called before each batch, with a text that gives this process's use of memory
    /// and disk. If `report` returns an error, the pass ends.
    pub fn advance(&mut self, report: impl Fn(&str) -> Result<()>) -> Result<u64> {
        if self.ranks.size() > 1 {
            self.exchange_far_blocks()?;
        }
        let own_states = self.make_next_side(report);
        let own_states = self.ranks.agree(own_states)?;
        Ok(self.ranks.sum(own_states))
    }

    /// Replaces this MPI rank's shards with its shards of the next side. Returns the number of
    /// states in the new shards.
    fn make_next_side(&mut self, report: impl Fn(&str) -> Result<()>) -> Result<u64> {
        self.store.start_new_files();
        let mut schedule = Schedule::new(self);
        let targets = std::mem::take(&mut schedule.targets);
        let threads = self.piece_makers.len();
        let batch_len = (targets.len() / BATCHES_PER_PASS)
            .clamp(threads, MAX_BATCH_PIECES_PER_THREAD * threads);

        let mut next_side = NewShards::default();
        for (number, batch) in targets.chunks(batch_len).enumerate() {
            // Ask the operating system to fetch the sources of this batch and of the next batch.
            // The disk then reads while the threads compute.
            let after_next_batch = targets.get((number + 2) * batch_len).unwrap_or(&usize::MAX);
            for source in schedule.take_disk_reads_before(*after_next_batch) {
                self.shards[&source].read_ahead();
            }
            report(&self.describe_usage())?;
            for made in self.make_pieces(batch)? {
                next_side.shards.extend(made.shards);
                next_side.states += made.states;
            }
            let last_made = batch[batch.len() - 1];
            while let Some(source) = schedule.take_unneeded_source(last_made) {
                self.shards.remove(&source);
            }
        }
        self.shards = next_side.shards;
        self.pass += 1;
        Ok(next_side.states)
    }

    fn describe_usage(&self) -> String {
        let memory = ByteSize::new(self.store.memory_bytes());
        let disk = ByteSize::new(self.store.disk_bytes());
        format!("{memory} memory, {disk} disk")
    }

    /// Makes the target `pieces` on all threads, and returns what each thread made.
    fn make_pieces(&self, pieces: &[usize]) -> Result<Vec<NewShards>> {
        let target_side = 1 - self.pass % 2;
        let queue = Mutex::new(pieces.iter());
        let next_piece = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let run_thread = |maker: &Mutex<PieceMaker>| {
            let mut maker = maker.lock().unwrap_or_else(PoisonError::into_inner);
            let mut reader = self.reader();
            let mut shards = Shards::new();
            let mut states = 0;
            while let Some(&piece) = next_piece() {
                states += maker.make(target_side, piece, &mut reader, |plane, index, words| {
                    shards.insert(ShardKey { piece, plane }, self.store.add(plane, index, words)?);
                    Ok(())
                })?;
            }
            Ok(NewShards { shards, states })
        };
        self.piece_makers.par_iter().map(run_thread).collect()
    }

    /// Returns the target pieces that read the source `shard` and belong to this MPI rank.
    fn readers_of(&self, key: ShardKey, shard: &Shard) -> Vec<usize> {
        let mut pieces = self.far_targets_of_shard(key, shard);
        pieces.push(key.piece);
        pieces.retain(|&piece| self.owns(piece));
        pieces
    }
}

/// The plan of one pass. It lists the targets, and says when to fetch and when to free each source.
struct Schedule {
    /// The pieces to make, in order.
    targets: Vec<usize>,
    /// The disk reads that have not been requested yet. The read that is needed first is at the
    /// end.
    disk_reads: Vec<DiskRead>,
    /// The sources that have not been freed yet. The source to free first is at the end.
    last_uses: Vec<LastUse>,
}

/// Says that the piece `target` reads the shard `source`, which is on disk.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DiskRead {
    target: usize,
    source: ShardKey,
}

/// Says that `target` is the last piece that reads the shard `source`. `target` is `None` if no
/// piece of this MPI rank reads the shard.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct LastUse {
    target: Option<usize>,
    source: ShardKey,
}

impl Schedule {
    fn new(side: &Side) -> Self {
        let sources = side.shards.par_iter();
        let readers: Vec<_> =
            sources.map(|(&key, shard)| (key, side.readers_of(key, shard))).collect();

        let mut targets = Vec::new();
        let mut disk_reads = Vec::new();
        let mut last_uses = Vec::with_capacity(readers.len());
        for (source, pieces) in readers {
            if side.shards[&source].is_on_disk() {
                disk_reads.extend(pieces.iter().map(|&target| DiskRead { target, source }));
            }
            last_uses.push(LastUse { target: pieces.iter().copied().max(), source });
            targets.extend(pieces);
        }
        targets.par_sort_unstable();
        targets.dedup();
        disk_reads.par_sort_unstable_by(|a, b| b.cmp(a));
        last_uses.par_sort_unstable_by(|a, b| b.cmp(a));
        Self { targets, disk_reads, last_uses }
    }

    /// Removes the disk reads of all targets before `piece`, and returns their sources.
    fn take_disk_reads_before(&mut self, piece: usize) -> BTreeSet<ShardKey> {
        let mut sources = BTreeSet::new();
        while let Some(read) = self.disk_reads.pop_if(|read| read.target < piece) {
            sources.insert(read.source);
        }
        sources
    }

    /// Removes and returns one source that is no longer needed after the piece `last_made`. Returns
    /// `None` if all remaining sources are still needed.
    fn take_unneeded_source(&mut self, last_made: usize) -> Option<ShardKey> {
        let is_in_the_past =
            |last_use: &mut LastUse| last_use.target.is_none_or(|target| target <= last_made);
        self.last_uses.pop_if(is_in_the_past).map(|last_use| last_use.source)
    }
}
