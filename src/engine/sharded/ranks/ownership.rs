//! This file divides the work of a sharded search among its processes.
//!
//! - A **rank** is one of the MPI processes that share the search.
//! - A **piece** is a group of boards that the search handles together. Pieces are numbered from 0.
//!   The rank that **owns** a piece computes and stores it.
//!
//! Pieces with low numbers are nearer to the goal, so most of their work comes early in the search.
//! If each rank owned one range of pieces, some ranks would always be waiting for the others. So
//! each rank owns two ranges, which are assigned in two **rounds**. Round 0 gives one range to each
//! rank, from the first rank to the last. Round 1 goes from the last rank to the first. With three
//! ranks, the owners of the six ranges are `0 1 2 2 1 0`. More ranges would cause more traffic
//! between the ranks.

use std::ops::Range;

/// The number of ranges of pieces that each rank owns.
const RANGES_PER_RANK: usize = 2;

/// The assignment of pieces to MPI ranks.
#[derive(Clone, Copy)]
pub(crate) struct Ownership {
    /// The total number of pieces.
    pub pieces: usize,
    /// The total number of MPI ranks.
    pub ranks: usize,
}

impl Ownership {
    /// Returns the ranges of pieces that `rank` owns, in order.
    pub fn pieces_of(self, rank: usize) -> [Range<usize>; RANGES_PER_RANK] {
        std::array::from_fn(|round| {
            let range = round * self.ranks + self.reverse_in_odd_rounds(round, rank);
            self.first_piece(range)..self.first_piece(range + 1)
        })
    }

    /// Returns the rank that owns `piece`.
    pub fn owner(self, piece: usize) -> usize {
        let range = (piece as u128 * self.ranges() as u128 / self.pieces as u128) as usize;
        self.reverse_in_odd_rounds(range / self.ranks, range % self.ranks)
    }

    /// Takes data of size `bytes` that is spread evenly over the pieces. Returns an upper bound on
    /// the bytes that one rank holds.
    pub fn largest_share(self, bytes: u128) -> u128 {
        let most_pieces = RANGES_PER_RANK * self.pieces.div_ceil(self.ranges());
        bytes * most_pieces.min(self.pieces) as u128 / self.pieces as u128
    }

    /// Returns the total number of ranges.
    fn ranges(self) -> usize {
        RANGES_PER_RANK * self.ranks
    }

    /// Returns the first piece of a range. Ranges are numbered from 0.
    fn first_piece(self, range: usize) -> usize {
        (self.pieces as u128 * range as u128).div_ceil(self.ranges() as u128) as usize
    }

    /// Converts a rank to the position of its range within `round`. The same calculation also
    /// converts such a position back to the rank.
    fn reverse_in_odd_rounds(self, round: usize, position: usize) -> usize {
        if round.is_multiple_of(2) { position } else { self.ranks - 1 - position }
    }
}
