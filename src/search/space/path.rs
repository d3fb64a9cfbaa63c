//! Stores the path from the start to a search node, in the compact form that the searches use.
//!
//! The path is a list of arrivals. A node's *arrival* is the move that led to the node, together
//! with the cell of the blank after that move.

use super::arrival::Arrival;
use crate::Moves;

/// The moves that lead from the start to a node.
#[derive(Clone, Default)]
pub(in crate::search) struct SearchPath {
    /// The arrival at each node after the start, in order.
    pub arrivals: Vec<Arrival>,
}

impl SearchPath {
    /// Returns the path to the node with the index `end` in a search tree whose root is node 0.
    /// `arrival_and_parent` must give the arrival at a node and the index of the node's parent.
    pub fn from_parents(
        end: usize,
        arrival_and_parent: impl Fn(usize) -> (Arrival, usize),
    ) -> Self {
        // A shortest path of the 3x3 has at most 31 moves, so it fits in this capacity.
        let mut arrivals = Vec::with_capacity(32);
        let mut node = end;
        while node != 0 {
            let (arrival, parent) = arrival_and_parent(node);
            arrivals.push(arrival);
            node = parent;
        }
        arrivals.reverse();
        Self { arrivals }
    }

    /// Changes this path so that it leads to the next node of a depth-first search. That node is at
    /// `depth`, and was reached by `arrival`. The node's parent must be on the current path.
    #[inline]
    pub fn move_to(&mut self, depth: u32, arrival: Arrival) {
        if depth > 0 {
            self.arrivals.truncate(depth as usize - 1);
            self.arrivals.push(arrival);
        }
    }

    /// Returns the path in its public form, which has one move for each tile that slides.
    pub fn to_moves(&self) -> Moves {
        let mut moves = Vec::with_capacity(self.arrivals.len());
        for arrival in &self.arrivals {
            if let Some(push) = arrival.last_move() {
                push.append_to(&mut moves);
            }
        }
        Moves(moves)
    }
}
