//! Which rank makes which piece.
//!
//! A piece with a lower number is nearer the goal, and has its work in earlier passes. With one
//! range each, ranks would wait for each other in every pass. So the pieces are cut into
//! **stripes**, which are dealt there and back: `0 1 2 2 1 0`. More stripes mean more traffic.

use std::ops::Range;

/// The stripes of one rank.
const STRIPES: usize = 2;

#[derive(Clone, Copy)]
pub(crate) struct Deal {
    pub pieces: usize,
    pub ranks: usize,
}

impl Deal {
    /// A rank's pieces, in order.
    pub fn stripes(self, rank: usize) -> [Range<usize>; STRIPES] {
        let start = |stripe: usize| {
            (self.pieces as u128 * stripe as u128).div_ceil((STRIPES * self.ranks) as u128) as usize
        };
        std::array::from_fn(|round| {
            let stripe = round * self.ranks + self.seat(round, rank);
            start(stripe)..start(stripe + 1)
        })
    }

    pub fn owner(self, piece: usize) -> usize {
        let stripe =
            (piece as u128 * (STRIPES * self.ranks) as u128 / self.pieces as u128) as usize;
        self.seat(stripe / self.ranks, stripe % self.ranks)
    }

    /// The most of `bytes`, spread evenly over the pieces, that one rank can have.
    pub fn most_of(self, bytes: u128) -> u128 {
        let pieces = STRIPES * self.pieces.div_ceil(STRIPES * self.ranks);
        bytes * pieces.min(self.pieces) as u128 / self.pieces as u128
    }

    fn seat(self, round: usize, rank: usize) -> usize {
        if round.is_multiple_of(2) { rank } else { self.ranks - 1 - rank }
    }
}
