//! A puzzle's state space cut into pieces, and the sizes that follow from the cut.
//!
//! A piece is the orders (boards without their blank) that differ only in their last few tiles.

use std::collections::BTreeSet;

use super::{
    piece::PieceMaker,
    ranks::Ownership,
    storage::{IndexEntry, SHARD_OVERHEAD_BYTES},
};
use crate::{
    Metric,
    engine::{
        Graph, Layout, Plane,
        state_space::{PuzzleGraph, StateSpace},
    },
};

/// The fewest tiles that vary within a piece, if the board has that many. With fewer, there would
/// be too many pieces.
const MIN_PIECE_TILES: usize = 10;

/// The number of blocks of each plane that [`ShardedSpace::share_sent`] looks at. It is a prime.
const SAMPLED_BLOCKS: usize = 1009;

/// A whole state space, with its graph compiled for a sharded search.
pub(crate) struct ShardedSpace {
    pub whole: StateSpace,
    pub graph: Graph,
    /// The plane of the boards whose blank is in each cell.
    pub cell_planes: Vec<Plane>,
}

impl ShardedSpace {
    pub fn new(whole: StateSpace) -> Self {
        let shape = whole.class.shape;
        // With fewer tiles than this in a piece, a far rotation would cut through blocks.
        let tiles_for_whole_blocks = Layout::BLOCK_TILES - 1 + shape.cols();
        let piece_tiles = tiles_for_whole_blocks.max(MIN_PIECE_TILES).min(shape.cells() - 1);
        let PuzzleGraph { graph, cell_planes } = whole.graph(piece_tiles);
        Self { whole, graph, cell_planes }
    }

    /// Returns the numbers that identify a search of this space up to `max_depth`. A checkpoint
    /// stores them, and only a search with the same numbers may resume from it.
    pub fn job_id(&self, max_depth: Option<u32>) -> Vec<u64> {
        let class = self.whole.class;
        let mut id = vec![
            class.shape.rows() as u64,
            class.shape.cols() as u64,
            class.blank as u64,
            self.graph.piece_blocks as u64,
            max_depth.map_or(u64::MAX, u64::from),
        ];
        if self.whole.metric != Metric::Single {
            id.push(self.whole.metric as u64);
        }
        id
    }

    /// Returns how the pieces are divided among this many `ranks`.
    pub fn ownership(&self, ranks: usize) -> Ownership {
        Ownership { pieces: self.graph.pieces(), ranks }
    }

    /// Returns the number of planes on the side that has more of them.
    pub fn larger_side_planes(&self) -> usize {
        self.graph.planes(0).max(self.graph.planes(1))
    }

    /// Returns the memory that a rank with this many `threads` needs for unpacked pieces. That is
    /// what it takes besides its shards.
    pub fn working_bytes(&self, threads: usize) -> u64 {
        let busy_threads = threads.min(self.graph.pieces());
        (busy_threads * PieceMaker::bytes(&self.graph)) as u64
    }

    /// Returns the memory that the shard indexes of a whole side take. They never go to disk.
    pub fn index_bytes(&self) -> u128 {
        let shards = self.larger_side_planes() as u128 * self.graph.pieces() as u128;
        let shard_bytes = SHARD_OVERHEAD_BYTES + size_of::<IndexEntry>() * self.graph.piece_blocks;
        shards * shard_bytes as u128
    }

    /// Estimates what this many `ranks` send each other in one pass, as a share of the side's size.
    /// The estimate comes from a sample of the blocks.
    pub fn share_sent(&self, ranks: usize) -> f64 {
        let graph = &self.graph;
        let ownership = self.ownership(ranks);
        let owner_of = |block: usize| ownership.owner(block / graph.piece_blocks);
        let mut copies_sent = 0;
        for side in 0..2 {
            for number in 0..graph.planes(side) {
                let rotations: Vec<_> = graph.far_edges_from(Plane { side, number }).collect();
                for sample in 0..SAMPLED_BLOCKS {
                    let block = graph.layout.blocks * sample / SAMPLED_BLOCKS;
                    let mut receivers: BTreeSet<_> =
                        rotations.iter().map(|far| owner_of(far.target(block))).collect();
                    receivers.remove(&owner_of(block));
                    copies_sent += receivers.len();
                }
            }
        }
        let sampled = SAMPLED_BLOCKS * (graph.planes(0) + graph.planes(1));
        copies_sent as f64 / sampled as f64
    }
}
