//! Decides which MPI rank makes and holds each piece of the state space.
//!
//! A piece with a lower number is nearer the goal, so it has most of its work in earlier passes. If
//! each rank owned one range of pieces, the ranks would wait for each other in every pass. So the
//! pieces are cut into twice as many ranges as there are ranks. The first half go to the ranks in
//! order, and the second half in reverse: with three ranks, the owners are `0 1 2 2 1 0`. More
//! ranges would mean more traffic between the ranks.

use std::ops::Range;

/// The number of ranges of pieces that each rank owns.
const RANGES_PER_RANK: usize = 2;

/// The division of some number of pieces among some number of ranks.
#[derive(Clone, Copy)]
pub(crate) struct Ownership {
    pub pieces: usize,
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

    /// Returns the most that one rank can hold of `bytes` that are spread evenly over the pieces.
    pub fn largest_share(self, bytes: u128) -> u128 {
        let most_pieces = RANGES_PER_RANK * self.pieces.div_ceil(self.ranges());
        bytes * most_pieces.min(self.pieces) as u128 / self.pieces as u128
    }

    /// Returns the number of ranges of all ranks together.
    fn ranges(self) -> usize {
        RANGES_PER_RANK * self.ranks
    }

    /// Returns the piece at which the range with this number begins.
    fn first_piece(self, range: usize) -> usize {
        (self.pieces as u128 * range as u128).div_ceil(self.ranges() as u128) as usize
    }

    /// Converts a rank to its position in a round, or a position to its rank. A round gives one
    /// range to every rank.
    fn reverse_in_odd_rounds(self, round: usize, position: usize) -> usize {
        if round.is_multiple_of(2) { position } else { self.ranks - 1 - position }
    }
}
