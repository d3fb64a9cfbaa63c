//! One rank's share of the side that a sharded search holds, and the ways to read it.
//!
//! The graph has two sides, and the search holds only the one that its latest pass made. A shard is
//! one plane of one piece of that side, packed. [`pass`](super::pass) replaces the side with the next.

use std::{ops::Range, path::Path, sync::Mutex};

use bitvec::prelude::*;
use rayon::prelude::*;

use super::{
    piece::PieceMaker,
    ranks::{Ownership, Ranks},
    space::ShardedSpace,
    storage::{BlockReader, IndexEntry, Limits, Shard, ShardKey, Shards, Store, packing},
};
use crate::{
    Resources, Result,
    engine::{Graph, InstructionSet, Layout, Plane, lanes::Portable},
    platform::threads,
    resources::Lease,
};

/// The most that a rank sends to each other rank in one round of an exchange.
const MAX_ROUND_BYTES_PER_RANK: u64 = 1 << 20;
/// The most that a rank sends to all other ranks together in one round.
const MAX_ROUND_BYTES: u64 = 64 << 20;
/// How many copies of a round's messages may be in memory at once, going out and coming in.
const ROUND_COPIES: u64 = 4;
/// About how many spill files a side would fill if it were all on disk. They must be small enough
/// to free the disk early, and few enough to keep open.
const SPILL_FILES_PER_SIDE: u64 = 256;

/// The shards that one rank holds of the current side, and what it needs to make the next side.
pub(super) struct Side<'a> {
    pub graph: &'a Graph,
    pub ranks: &'a Ranks,
    ownership: Ownership,
    pub store: Store,
    pub shards: Shards,
    /// The number of the pass that made the shards. They are of side `pass % 2`.
    pub pass: usize,
    /// The working memory of each thread.
    pub piece_makers: Vec<Mutex<PieceMaker<'a>>>,
    /// About the most that this rank sends in one round of an exchange.
    pub round_bytes: usize,
    /// The bytes that this rank has sent to other ranks so far.
    pub sent_bytes: u64,
    /// The share of the memory budget for the piece makers and the messages.
    _lease: Lease,
}

impl<'a> Side<'a> {
    /// Returns an empty side, which may grow into all the memory that `resources` has left. Beyond
    /// that, its shards go to `spill_folder`.
    pub fn new(
        space: &'a ShardedSpace,
        ranks: &'a Ranks,
        spill_folder: Option<&Path>,
        instructions: InstructionSet,
        resources: &Resources,
    ) -> Result<Self> {
        let graph = &space.graph;
        let threads = threads()?.min(graph.pieces());
        let free_bytes = resources.available_memory();
        let max_bytes = resources.held() + free_bytes;

        let other_ranks = ranks.size() as u64 - 1;
        let round_bytes =
            (MAX_ROUND_BYTES_PER_RANK * other_ranks).min(MAX_ROUND_BYTES).min(free_bytes / 32);
        let fixed_bytes = space.working_bytes(threads) + ROUND_COPIES * round_bytes;
        let lease = resources.try_lease("counting from shards", fixed_bytes.into())?;

        // Spilling starts before the memory is full, because the indexes of the spilled shards
        // still grow in memory, and because the allocator wastes some.
        let own_index_bytes = space.index_bytes() / ranks.size() as u128;
        let index_headroom = own_index_bytes.min((free_bytes / 4).into()) as u64;
        let allocator_headroom = free_bytes / 6;
        let own_side_bytes =
            graph.layout.blocks * graph.planes(0) * packing::MAX_BYTES / ranks.size();
        let limits = Limits {
            spill_above: max_bytes.saturating_sub(index_headroom + allocator_headroom),
            fail_above: max_bytes,
            spill_file_bytes: own_side_bytes as u64 / SPILL_FILES_PER_SIDE,
        };

        let piece_makers = (0..threads).map(|_| Mutex::new(PieceMaker::new(graph, instructions)));
        Ok(Self {
            graph,
            ranks,
            ownership: space.ownership(ranks.size()),
            store: Store::new(resources, limits, spill_folder),
            shards: Shards::new(),
            pass: 0,
            piece_makers: piece_makers.collect(),
            round_bytes: round_bytes as usize,
            sent_bytes: 0,
            _lease: lease,
        })
    }

    /// Marks the goal as reached. It is the first state of `plane`, which must be on side 0. All
    /// ranks must call this.
    pub fn insert_goal(&mut self, plane: Plane) -> Result<()> {
        let key = ShardKey { piece: 0, plane: plane.number };
        let shard = if self.owns(key.piece) { self.goal_shard(key).map(Some) } else { Ok(None) };
        if let Some(shard) = self.ranks.agree(shard)? {
            self.shards.insert(key, shard);
        }
        Ok(())
    }

    /// Returns a shard that holds its first state and no other.
    fn goal_shard(&self, key: ShardKey) -> Result<Shard> {
        let layout = self.graph.layout;
        let mut block = vec![0; layout.block_words];
        block[0] = 1;
        let mut words = vec![0; packing::MAX_WORDS];
        let len = packing::pack(Portable, &block, layout.word_mask(), &mut words);
        words.truncate(len + packing::PADDING_WORDS);
        self.store.add(key.plane, vec![IndexEntry::new(0, len)], &words)
    }

    /// Returns the ranges of pieces that this rank owns, in order.
    pub fn own_pieces(&self) -> Vec<Range<usize>> {
        self.ownership.pieces_of(self.ranks.rank()).into()
    }

    /// Returns the rank that makes and holds `piece`.
    pub fn owner(&self, piece: usize) -> usize {
        self.ownership.owner(piece)
    }

    pub fn owns(&self, piece: usize) -> bool {
        self.owner(piece) == self.ranks.rank()
    }

    /// Returns the pieces to which far rotations carry one `block` of the shard `key`. The block is
    /// counted from the start of its piece.
    pub fn far_targets_of_block(&self, key: ShardKey, block: usize) -> impl Iterator<Item = usize> {
        let piece_blocks = self.graph.piece_blocks;
        let block_in_plane = key.piece * piece_blocks + block;
        let rotations = self.graph.far_edges_from(self.plane_of(key));
        rotations.map(move |far| far.target(block_in_plane) / piece_blocks)
    }

    /// Returns the pieces to which far rotations carry any block of a shard, in order and once each.
    pub fn far_targets_of_shard(&self, key: ShardKey, shard: &Shard) -> Vec<usize> {
        let rotations = self.graph.far_edges_from(self.plane_of(key));
        let Some(run_len) = rotations.map(|far| far.run_blocks).min() else {
            return Vec::new();
        };
        // The blocks of a run move together, so one of them can stand for all.
        let runs = shard.index.chunk_by(|a, b| a.block() / run_len == b.block() / run_len);
        let mut targets: Vec<_> =
            runs.flat_map(|run| self.far_targets_of_block(key, run[0].block())).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    fn plane_of(&self, key: ShardKey) -> Plane {
        Plane { side: self.pass % 2, number: key.plane }
    }

    /// Returns a reader of this side's blocks, for one thread.
    pub fn reader(&self) -> BlockReader<'_> {
        BlockReader::new(&self.store, &self.shards, self.graph.piece_blocks)
    }

    /// Puts the states reached in one of this rank's blocks into `words`. If there are none, it
    /// returns false and leaves `words` as it was.
    pub fn read_block(&self, plane: usize, block: usize, words: &mut [u64]) -> Result<bool> {
        let full_word = self.graph.layout.word_mask();
        let mut is_found = false;
        self.reader().for_each_block(plane, block..block + 1, |_, packed| {
            match packed {
                Some(packed) => packing::unpack::<_, false>(Portable, packed, full_word, words),
                None => words.fill(full_word),
            }
            is_found = true;
        })?;
        Ok(is_found)
    }

    /// Returns the position in `plane` of each state that no rank has reached, in order. All ranks
    /// must call this.
    pub fn unreached_states(&self, plane: usize) -> Result<Vec<u64>> {
        let pieces = self.own_pieces().into_par_iter().flatten();
        let lists: Result<Vec<_>> =
            pieces.map(|piece| self.unreached_in_shard(ShardKey { piece, plane })).collect();
        let own = self.ranks.agree(lists)?.concat();
        let mut all = self.ranks.gather(&own).concat();
        all.sort_unstable();
        Ok(all)
    }

    /// Returns the position in its plane of each state that the shard `key` lacks.
    fn unreached_in_shard(&self, key: ShardKey) -> Result<Vec<u64>> {
        let layout = self.graph.layout;
        let piece_blocks = self.graph.piece_blocks;
        let mut is_full = vec![false; piece_blocks];
        if let Some(shard) = self.shards.get(&key) {
            for (block, span) in IndexEntry::spans(&shard.index, 0) {
                is_full[block] = span.is_empty();
            }
        }

        let mut unreached = Vec::new();
        let mut words = vec![0; layout.block_words];
        for block_in_piece in (0..piece_blocks).filter(|&block| !is_full[block]) {
            let block = key.piece * piece_blocks + block_in_piece;
            words.fill(0);
            self.read_block(key.plane, block, &mut words)?;
            for (word_number, &word) in words.iter().enumerate() {
                if word == layout.word_mask() {
                    continue;
                }
                let first_state = block * layout.block_states + word_number * Layout::WORD_STATES;
                let missing = !word & layout.word_mask();
                for bit in missing.view_bits::<Lsb0>().iter_ones() {
                    unreached.push((first_state + bit) as u64);
                }
            }
        }
        Ok(unreached)
    }
}
