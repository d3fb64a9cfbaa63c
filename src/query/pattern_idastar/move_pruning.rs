//! Move pruning: an automaton that rejects the move sequences which the search does not need.
//!
//! ```text
//! . a    D R U L D R      both lead to    c b
//! b c    R D L U R D                      a .
//! ```
//!
//! When two sequences have the same effect, a path can use the shorter one, or else the one that is
//! earlier in the move order. So the first shortest path never contains the other sequence, and the
//! search can *prune* it.
//!
//! A breadth-first search from each cell of the blank finds the sequences to prune. An Aho-Corasick
//! automaton then matches them all at once (Taylor and Korf, 1993).

use rustc_hash::FxHashSet;

use crate::{
    MoveOrder, Shape,
    search::{Slide, State, Tiles},
};

/// The number of bits that hold a cell or a tile. Pattern tables serve at most 25 cells.
const CELL_BITS: usize = 5;

/// The mask for the lowest [`CELL_BITS`] bits.
const CELL_MASK: usize = (1 << CELL_BITS) - 1;

/// The index that stands for a missing child in the tree of sequences. Node 0 is a root, so it is
/// nobody's child.
const NO_CHILD: u32 = 0;

/// The automaton that follows the moves of a path, and says which moves may come next.
///
/// Its first states are the start states, one for each cell of the blank.
#[derive(Debug)]
pub(in crate::query) struct MovePruner {
    /// For each state, the state that each move leads to, in the move order.
    transitions: Vec<[PrunerState; 4]>,
}

/// A state of the automaton, together with the cell of the blank.
#[derive(Clone, Copy, Debug)]
pub(super) struct PrunerState {
    /// The cell is in the lowest [`CELL_BITS`] bits, and the number of the state is above them.
    packed: u32,
}

impl PrunerState {
    /// The result of a move that is pruned, or that would leave the board.
    const REJECTED: Self = Self { packed: u32::MAX };

    const fn new(number: usize, blank: usize) -> Self {
        Self { packed: ((number << CELL_BITS) | blank) as u32 }
    }

    /// Returns the state before any move, when the blank is in the cell `blank`.
    pub const fn start(blank: usize) -> Self {
        Self::new(blank, blank)
    }

    /// Returns whether the search may make the move that leads to this state.
    #[inline(always)]
    pub fn is_allowed(self) -> bool {
        self.packed != Self::REJECTED.packed
    }

    /// Returns the cell of the blank.
    #[inline(always)]
    pub fn blank(self) -> usize {
        self.packed as usize & CELL_MASK
    }
}

impl MovePruner {
    /// Builds the automaton that prunes sequences of up to `max_length` moves. Each further move
    /// doubles the time that this takes.
    pub fn new(shape: Shape, order: MoveOrder, max_length: usize) -> Self {
        let tree = SequenceTree::new(shape, order, max_length);
        let needs_state = tree.prefixes_of_pruned_sequences();

        // Any other sequence behaves like its suffix, which comes earlier in the tree.
        let mut states = Vec::<PrunerState>::with_capacity(tree.nodes.len());
        let mut state_count = 0;
        for (node, &needs_own_state) in tree.nodes.iter().zip(&needs_state) {
            if needs_own_state {
                states.push(PrunerState::new(state_count, node.blank.into()));
                state_count += 1;
            } else {
                states.push(states[node.suffix as usize]);
            }
        }

        let state_of = |child| match child {
            NO_CHILD => PrunerState::REJECTED,
            _ => states[child as usize],
        };
        let mut transitions = Vec::with_capacity(state_count);
        for (node, &needs_own_state) in tree.nodes.iter().zip(&needs_state) {
            if needs_own_state {
                transitions.push(node.children.map(state_of));
            }
        }
        Self { transitions }
    }

    /// Returns the state that each of the four moves leads to from `state`, in the move order.
    #[inline(always)]
    pub(super) fn next_states(&self, state: PrunerState) -> &[PrunerState; 4] {
        &self.transitions[state.packed as usize >> CELL_BITS]
    }
}

/// All move sequences up to some length that are not pruned, as one tree for each start cell.
struct SequenceTree {
    /// The sequences, the shortest first. The first ones are the roots, which have no moves.
    nodes: Vec<Sequence>,
    /// The number of roots, which is the number of cells.
    root_count: usize,
    /// The number of sequences that are shorter than the longest length. Only these have children.
    inner_count: usize,
}

/// One move sequence that is not pruned. It refers to others by their indexes in the tree.
#[derive(Clone, Copy)]
struct Sequence {
    /// The cell of the blank after the moves.
    blank: u8,
    /// For each move in the move order, this sequence followed by that move, or [`NO_CHILD`].
    children: [u32; 4],
    /// This sequence without its first move. A root is its own suffix.
    suffix: u32,
}

impl Sequence {
    /// Returns a sequence that has no children yet.
    fn new(blank: usize, suffix: u32) -> Self {
        Self { blank: blank as u8, children: [NO_CHILD; 4], suffix }
    }
}

impl SequenceTree {
    /// Finds the sequences by a breadth-first search from every cell at once. A sequence is kept if
    /// it is the first to reach its board.
    fn new(shape: Shape, order: MoveOrder, max_length: usize) -> Self {
        let cells = shape.cells();
        let mut nodes: Vec<_> = (0..cells).map(|cell| Sequence::new(cell, cell as u32)).collect();
        // These are the boards of the longest sequences so far, which begin at `layer_start`.
        let mut layer_boards: Vec<_> = (0..cells).map(|blank| start_board(cells, blank)).collect();
        let mut layer_start = 0;
        let mut seen: FxHashSet<_> = layer_boards.iter().copied().collect();

        for _ in 0..max_length {
            let parents = layer_start..nodes.len();
            let parent_boards = std::mem::take(&mut layer_boards);
            layer_start = nodes.len();
            for (parent, board) in parents.zip(parent_boards) {
                let to = usize::from(nodes[parent].blank);
                let parent_suffix = nodes[parent].suffix as usize;
                for (move_index, step) in order.0.into_iter().enumerate() {
                    let Some(from) = shape.neighbour(to, step) else { continue };
                    let next_board = board.after(Slide { tile: board.tile(from), from, to });
                    if !seen.insert(next_board) {
                        continue;
                    }
                    // The suffix of a single move is the root for the cell where that move ends.
                    let parent_is_root = parent == parent_suffix;
                    let suffix = if parent_is_root {
                        from as u32
                    } else {
                        nodes[parent_suffix].children[move_index]
                    };
                    nodes[parent].children[move_index] = nodes.len() as u32;
                    nodes.push(Sequence::new(from, suffix));
                    layer_boards.push(next_board);
                }
            }
        }
        Self { nodes, root_count: cells, inner_count: layer_start }
    }

    /// Returns, for each sequence, whether it is a root or the beginning of a pruned sequence whose
    /// own suffix is not pruned. Only those sequences need a state of their own in the automaton.
    fn prefixes_of_pruned_sequences(&self) -> Vec<bool> {
        let mut is_prefix = vec![false; self.nodes.len()];
        // Going backwards settles the children of a sequence before the sequence itself.
        for (index, node) in self.nodes[..self.inner_count].iter().enumerate().rev() {
            let suffix_children = self.nodes[node.suffix as usize].children;
            let leads_to_pruning = |(child, suffix_child): (u32, u32)| match child {
                // The move is pruned here, though it is allowed after the suffix.
                NO_CHILD => suffix_child != NO_CHILD,
                _ => is_prefix[child as usize],
            };
            let is_root = index < self.root_count;
            is_prefix[index] =
                is_root || node.children.into_iter().zip(suffix_children).any(leads_to_pruning);
        }
        is_prefix
    }
}

/// Returns a packed board that has the blank in the cell `blank`, and tile `c + 1` in each other
/// cell `c`. Each choice of `blank` leaves out a different tile, so the searches from two different
/// cells never reach the same board.
fn start_board(cells: usize, blank: usize) -> u128 {
    let mut board = 0;
    for cell in (0..cells).filter(|&cell| cell != blank) {
        board |= (cell as u128 + 1) << (CELL_BITS * cell);
    }
    board
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Board;

    const MAX_LENGTH: usize = 9;

    /// Up to its longest length, the automaton allows exactly the first sequence to each board.
    #[test]
    fn the_allowed_sequences_are_those_that_breadth_first_search_keeps() {
        for (size, order) in [("2x3", "UDLR"), ("3x3", "RULD"), ("4x5", "LDRU")] {
            let shape: Shape = size.parse().unwrap();
            let order: MoveOrder = order.parse().unwrap();
            let pruner = MovePruner::new(shape, order, MAX_LENGTH);
            for blank in 0..shape.cells() {
                let mut tiles: Vec<_> = (0..shape.cells() as u8).collect();
                tiles.swap(0, blank);
                let start = Board::new(shape, &tiles).unwrap();
                assert_agrees_with_breadth_first_search(&pruner, order, start);
            }
        }
    }

    /// Checks that `pruner` allows a move exactly when a breadth-first search from `start` reaches
    /// a new board by it, and that it then knows the cell of the blank.
    fn assert_agrees_with_breadth_first_search(
        pruner: &MovePruner,
        order: MoveOrder,
        start: Board,
    ) {
        let mut seen = HashSet::from([start.clone()]);
        let start_state = PrunerState::start(start.blank());
        let mut layer = vec![(start, start_state)];
        for _ in 0..MAX_LENGTH {
            for (board, state) in std::mem::take(&mut layer) {
                for (step, &next_state) in order.0.into_iter().zip(pruner.next_states(state)) {
                    match board.after(&[step]) {
                        Ok(next_board) if seen.insert(next_board.clone()) => {
                            assert!(next_state.is_allowed());
                            assert_eq!(next_state.blank(), next_board.blank());
                            layer.push((next_board, next_state));
                        }
                        _ => assert!(!next_state.is_allowed()),
                    }
                }
            }
        }
    }
}
