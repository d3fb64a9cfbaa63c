//! One pass of a sharded search, which replaces the current side with all its neighbours.
//!
//! The shards of the current side are the **sources**, and the pieces of the next side are the
//! **targets**. Targets are made in order, a batch at a time. A source is freed as soon as the last
//! target that reads it is made, so the two sides are never both whole in memory. A piece that no
//! source leads to is not visited.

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

/// The number of batches that a pass aims at. Sources are freed only between batches, so more
/// batches save memory. But each batch ends with some threads idle.
const BATCHES_PER_PASS: usize = 128;
/// The most pieces that a batch has for each thread.
const MAX_BATCH_PIECES_PER_THREAD: usize = 64;

/// Some shards of the next side, and the number of states in them.
#[derive(Default)]
struct NewShards {
    shards: Shards,
    states: u64,
}

impl Side<'_> {
    /// Makes one pass, and returns the number of states in the new side on all ranks together. All
    /// ranks must call this.
    ///
    /// `report` is called now and then with this rank's use of memory and disk, in words. An error
    /// from it ends the pass.
    pub fn advance(&mut self, report: impl Fn(&str) -> Result<()>) -> Result<u64> {
        if self.ranks.size() > 1 {
            self.exchange_far_blocks()?;
        }
        let own_states = self.make_next_side(report);
        let own_states = self.ranks.agree(own_states)?;
        Ok(self.ranks.sum(own_states))
    }

    /// Replaces this rank's shards with those of the next side, and returns the states in them.
    fn make_next_side(&mut self, report: impl Fn(&str) -> Result<()>) -> Result<u64> {
        self.store.start_new_files();
        let mut schedule = Schedule::new(self);
        let targets = std::mem::take(&mut schedule.targets);
        let threads = self.piece_makers.len();
        let batch_len = (targets.len() / BATCHES_PER_PASS)
            .clamp(threads, MAX_BATCH_PIECES_PER_THREAD * threads);

        let mut next_side = NewShards::default();
        for (number, batch) in targets.chunks(batch_len).enumerate() {
            // The disk fetches the sources of this batch and the next while the threads work.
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

    /// Returns this rank's target pieces that read a source shard.
    fn readers_of(&self, key: ShardKey, shard: &Shard) -> Vec<usize> {
        let mut pieces = self.far_targets_of_shard(key, shard);
        pieces.push(key.piece);
        pieces.retain(|&piece| self.owns(piece));
        pieces
    }
}

/// The targets of a pass, and when each source must be fetched from disk and may be freed.
struct Schedule {
    /// The pieces to make, in order.
    targets: Vec<usize>,
    /// The reads from disk that are still to be announced. The earliest is at the end.
    disk_reads: Vec<DiskRead>,
    /// The sources that are still held. The first to be freed is at the end.
    last_uses: Vec<LastUse>,
}

/// One target piece's need for a source that lies on disk.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct DiskRead {
    target: usize,
    source: ShardKey,
}

/// The last target piece that reads a source, if any of this rank's does.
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

    /// Removes and returns a source that no target after the piece `last_made` reads, if any is left.
    fn take_unneeded_source(&mut self, last_made: usize) -> Option<ShardKey> {
        let is_over =
            |last_use: &mut LastUse| last_use.target.is_none_or(|target| target <= last_made);
        self.last_uses.pop_if(is_over).map(|last_use| last_use.source)
    }
}
