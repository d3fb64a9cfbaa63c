//! What is known of all the shortest paths from a board.

use crate::{MoveOrder, Moves, puzzle::Push};

/// For each direction, a bit for each number of tiles whose push begins a shortest path.
type FirstPushes = [u16; 4];

/// The shortest paths from one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solutions {
    /// How many there are. The goal has one, of no moves.
    pub count: u64,
    /// Each direction in which one begins.
    pub best_moves: Moves,
    first: FirstPushes,
}

impl Solutions {
    pub(crate) fn new(count: u64, first: FirstPushes, order: MoveOrder) -> Self {
        let mut solutions = Self { count, best_moves: Moves::default(), first };
        solutions.set(count, first, order);
        solutions
    }

    #[inline]
    pub(crate) fn set(&mut self, count: u64, first: FirstPushes, order: MoveOrder) {
        (self.count, self.first) = (count, first);
        self.best_moves.0.clear();
        self.best_moves.0.extend(order.0.into_iter().filter(|&step| first[step as usize] != 0));
    }

    /// Each move that begins one, with a letter for each tile that it pushes.
    pub fn first_moves(&self) -> impl Iterator<Item = Moves> {
        self.best_moves.iter().flat_map(move |&step| {
            let sizes = (1..16).filter(move |tiles| self.first[step as usize] >> tiles & 1 == 1);
            sizes.map(move |tiles| Push { step, tiles }.steps().collect())
        })
    }
}
