//! This file divides the boards of a puzzle into pieces for the sharded search. It also estimates
//! how much memory and network traffic the search needs with those pieces.
//!
//! - An **order** is the list of a board's tiles, read row by row, without the blank.
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **side** is one of the two groups of planes. Every move leads from one side to the other.
//! - A **piece** is a group of boards whose orders differ only in their last few tiles. It covers
//!   the same range of blocks in every plane. The search works on one piece at a time.
//! - A **shard** is the compressed part of one plane that belongs to one piece.
//! - A **far rotation** is the effect of a move that leads from one piece to another piece. It
//!   copies whole blocks.
//! - An **MPI rank** is one of the processes that share a search.
//!
//! For example, the 4x4 has 15 tiles, and the last 11 of them vary within a piece. So there are
//! `15!/11! = 32760` pieces, and each shard covers `11!/8! = 990` blocks.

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

/// At least this many tiles vary within a piece, unless the board has fewer tiles. A smaller value
/// would give too many pieces.
const MIN_PIECE_TILES: usize = 10;

/// [`ShardedSpace::share_sent`] samples this many blocks of each plane. The value is a prime, so
/// that the sample does not follow the regular patterns in which blocks move.
const SAMPLED_BLOCKS: usize = 1009;

/// All boards that can reach a goal, divided into pieces for a sharded search.
pub(crate) struct ShardedSpace {
    /// The puzzle: its shape, the cell of the goal's blank, and the metric.
    pub whole: StateSpace,
    /// The planes and the moves between them, compiled for the chosen size of a piece.
    pub graph: Graph,
    /// For each cell, the plane of the boards that have the blank in that cell.
    pub cell_planes: Vec<Plane>,
}

impl ShardedSpace {
    /// Chooses the size of a piece, and builds the graph for that size.
    pub fn new(whole: StateSpace) -> Self {
        let shape = whole.class.shape;
        // A far rotation must copy whole blocks, so it must not change the last `BLOCK_TILES`
        // tiles. A vertical move changes `cols` neighbouring tiles of the order. In a far rotation,
        // the first of them lies before the tiles that vary within a piece. So up to `cols - 1` of
        // the varying tiles change, and `BLOCK_TILES` more must follow them.
        let tiles_for_whole_blocks = Layout::BLOCK_TILES - 1 + shape.cols();
        let piece_tiles = tiles_for_whole_blocks.max(MIN_PIECE_TILES).min(shape.cells() - 1);
        let PuzzleGraph { graph, cell_planes } = whole.graph(piece_tiles);
        Self { whole, graph, cell_planes }
    }

    /// Returns a list of integers that identifies a search of this puzzle up to `max_depth`. A
    /// checkpoint stores the list. Only a search with an equal list may resume from that
    /// checkpoint.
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

    /// Returns the assignment of pieces to MPI ranks. `ranks` is the number of MPI ranks.
    pub fn ownership(&self, ranks: usize) -> Ownership {
        Ownership { pieces: self.graph.pieces(), ranks }
    }

    /// Returns the number of planes on the larger side.
    pub fn larger_side_planes(&self) -> usize {
        self.graph.planes(0).max(self.graph.planes(1))
    }

    /// Returns the bytes of working memory that one MPI rank needs if it has `threads` threads.
    /// Each busy thread holds one uncompressed piece. The result does not include the shards.
    pub fn working_bytes(&self, threads: usize) -> u64 {
        let busy_threads = threads.min(self.graph.pieces());
        (busy_threads * PieceMaker::bytes(&self.graph)) as u64
    }

    /// Returns the bytes that the shard indexes of a whole side take. A shard index lists the
    /// blocks in one shard. It stays in memory even when the shard's blocks are on disk.
    pub fn index_bytes(&self) -> u128 {
        let shards = self.larger_side_planes() as u128 * self.graph.pieces() as u128;
        // A block that is on disk also keeps its checksum in memory.
        let block_bytes = size_of::<IndexEntry>() + size_of::<u32>();
        let shard_bytes = SHARD_OVERHEAD_BYTES + block_bytes * self.graph.piece_blocks;
        shards * shard_bytes as u128
    }

    /// Estimates how much data the MPI ranks send to each other in one pass of the search. `ranks`
    /// is the number of MPI ranks.
    ///
    /// The result is a fraction of the size of one side. For example, 0.5 means that one block is
    /// sent for every two blocks of the side. The estimate comes from a sample of the blocks.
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
