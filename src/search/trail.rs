//! The moves that lead to a node.

use super::space::Arrival;
use crate::Moves;

#[derive(Clone, Default)]
pub(super) struct Trail(pub Vec<Arrival>);

impl Trail {
    /// The way from node 0 of a tree to node `end`, given each node's arrival and its parent.
    pub fn backwards(mut end: usize, link: impl Fn(usize) -> (Arrival, usize)) -> Self {
        let mut arrivals = Vec::with_capacity(32);
        while end != 0 {
            let (arrival, parent) = link(end);
            arrivals.push(arrival);
            end = parent;
        }
        arrivals.reverse();
        Self(arrivals)
    }

    /// Backs up a depth-first search, so that it has made `len` moves and ends in `last`.
    #[inline]
    pub fn branch(&mut self, len: u32, last: Arrival) {
        if len > 0 {
            self.0.truncate(len as usize - 1);
            self.0.push(last);
        }
    }

    pub fn moves(&self) -> Moves {
        let mut moves = Vec::with_capacity(self.0.len());
        self.0
            .iter()
            .filter_map(|arrival| arrival.by())
            .for_each(|push| push.append_to(&mut moves));
        Moves(moves)
    }
}
