//! Expands a batch of IDA* nodes together, so that their reads from the pattern tables overlap.
//!
//! This file uses these terms:
//!
//! - A *pattern* is a group of tiles. Its *pattern table* stores how many moves those tiles need.
//!   The sum of the entries for all patterns is a node's *estimate*.
//! - A *view* is the board itself or its mirror image. If the goal is symmetric, each of the two
//!   views gives an estimate.
//! - A node is *within the bound* if its depth plus its estimate is at most the bound of the
//!   current IDA* iteration. A child is kept only if it is within the bound in every view.
//! - The *move order* is the order in which a search tries the blank's four directions, such as
//!   `UDLR`.
//! - The *move pruner* rejects a move if an earlier sequence of moves leads to the same board.
//!
//! The tables are far larger than the processor's caches, so a textbook search waits for memory at
//! every node. This code takes 32 nodes, and prefetches the table entries of all their children
//! before it reads the first entry:
//!
//! ```text
//! 32 parents -> moves not pruned -> prefetch, then read -> prefetch, then read -> children
//!                                        one view             the other view
//! ```
//!
//! To *prefetch* an entry is to ask the processor to start loading it from memory, without waiting
//! for the result.
//!
//! The processor cannot predict which children are kept. So the loops that filter a list have no
//! branch: they write every element, and increase the list's length only if the element is kept. An
//! index is taken modulo [`MAX_CHILDREN`] where that lets the compiler omit a bounds check.

use super::move_pruning::{MovePruner, PrunerState};
use crate::{
    Board, Move, MoveOrder,
    platform::prefetch,
    table::{PatternLookup, PendingLookup, Placements},
};

/// The maximum number of nodes that are expanded together.
pub(super) const BATCH_SIZE: usize = 32;

/// The maximum number of children of one batch. A node has at most four children.
pub(super) const MAX_CHILDREN: usize = 4 * BATCH_SIZE;

/// The number of moves that a node records. At two bits each, they fill a `u64`.
pub(super) const RECORDED_MOVES: u16 = 32;

/// A node of the search, whose estimate is within the bound.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// For each view, the cells of each pattern's tiles, and the sum of the patterns' table
    /// entries.
    views: [Placements; 2],
    /// The first moves from the root, each as its index in the move order. The first move is in the
    /// lowest two bits.
    packed_path: u64,
    /// The state of the move pruner, which includes the cell of the blank.
    pruner_state: PrunerState,
    /// The number of moves from the root.
    pub depth: u16,
    /// The number of further moves that the bound allows.
    pub moves_left: u16,
    /// Whether the mirrored view has the higher estimate. The view with the higher estimate is read
    /// first, because it is more likely to show that a child is over the bound. The second view
    /// then does not need to be read.
    is_mirror_higher: bool,
}

impl Node {
    /// Returns whether this node is the goal. A node is created only if its estimate is at most
    /// `moves_left`. So a node with no moves left has the estimate 0, which only the goal has.
    #[inline(always)]
    pub fn is_goal(&self) -> bool {
        self.moves_left == 0
    }

    /// Returns the moves from the root to this node, but no more than the first [`RECORDED_MOVES`].
    pub fn recorded_moves(&self, order: MoveOrder) -> impl Iterator<Item = Move> {
        (0..self.depth.min(RECORDED_MOVES)).map(move |depth| {
            let move_index = (self.packed_path >> (2 * depth)) as usize % 4;
            order.0[move_index]
        })
    }
}

/// A child of a node in the batch, before it is known whether the child is within the bound.
#[derive(Clone, Copy)]
pub(super) struct Child<'a> {
    /// The index of the parent in the batch.
    parent: u8,
    /// The index in the move order of the move that leads to the child.
    move_index: u8,
    pruner_state: PrunerState,
    /// For each view, the pattern that the move changed, with a reference to its new table entry.
    changed_patterns: [PendingLookup<'a>; 2],
}

impl Child<'_> {
    /// A value for the unused slots of a list.
    pub const UNUSED: Self = Self {
        parent: 0,
        move_index: 0,
        pruner_state: PrunerState::start(0),
        changed_patterns: [PendingLookup::NONE; 2],
    };
}

/// A table entry that is about to be read for one child.
#[derive(Clone, Copy)]
struct PendingRead<'a> {
    entry: &'a u8,
    /// The child is within the bound only if the entry is less than this.
    too_high: u16,
}

/// The tables that are needed to expand nodes.
pub(super) struct Expander<'a> {
    pub patterns: PatternLookup<'a>,
    pub pruner: &'a MovePruner,
}

impl Expander<'_> {
    /// Returns the root node for `board`. The first bound is the board's estimate.
    pub fn root(&self, board: &Board) -> Node {
        let views = [0, 1].map(|view| self.patterns.look_up(view, |cell| board.tiles()[cell]));
        Node {
            views,
            packed_path: 0,
            pruner_state: PrunerState::start(board.blank()),
            depth: 0,
            moves_left: views[0].moves.max(views[1].moves),
            is_mirror_higher: false,
        }
    }

    /// Expands up to [`BATCH_SIZE`] `parents`, and pushes the children that are within the bound
    /// onto `stack`. Returns the number of children that were generated, whether kept or not.
    ///
    /// In both `parents` and `stack`, the node that comes first in the move order is the last
    /// element. `children` is only temporary storage.
    #[inline(always)]
    pub fn expand<'a>(
        &'a self,
        parents: &[Node],
        children: &mut [Child<'a>; MAX_CHILDREN],
        stack: &mut Vec<Node>,
    ) -> usize {
        let generated = self.list_children(parents, children);
        let mut kept: [u8; MAX_CHILDREN] = std::array::from_fn(|index| index as u8);
        let kept_count = self.keep_children_within_bound(parents, children, &mut kept, generated);
        let is_mirrored = self.patterns.is_mirrored;
        for &index in &kept[..kept_count] {
            let child = &children[usize::from(index) % MAX_CHILDREN];
            self.push_child(parents, child, is_mirrored, stack);
        }
        generated
    }

    /// Lists one child for each move that is not pruned. Writes these children to the front of
    /// `children`, and returns how many there are.
    #[inline(always)]
    fn list_children(&self, parents: &[Node], children: &mut [Child<'_>; MAX_CHILDREN]) -> usize {
        let mut count = 0;
        for (parent_index, parent) in (0..).zip(parents) {
            let next_states = self.pruner.next_states(parent.pruner_state);
            // The first move is listed last, so that it ends on top of the stack.
            for (move_index, &pruner_state) in (0..4).zip(next_states).rev() {
                let child = &mut children[count % MAX_CHILDREN];
                child.parent = parent_index;
                child.move_index = move_index;
                child.pruner_state = pruner_state;
                count += usize::from(pruner_state.is_allowed());
            }
        }
        count
    }

    /// Filters the first `count` elements of `kept`, which are indexes into `children`. If a child
    /// is within the bound in every view, its index moves to the front of `kept`. Returns the
    /// number of such children.
    #[inline(always)]
    fn keep_children_within_bound<'a>(
        &'a self,
        parents: &[Node],
        children: &mut [Child<'a>; MAX_CHILDREN],
        kept: &mut [u8; MAX_CHILDREN],
        mut count: usize,
    ) -> usize {
        let mut reads = [PendingRead { entry: &0, too_high: 0 }; MAX_CHILDREN];
        let view_count = 1 + usize::from(self.patterns.is_mirrored);
        for is_second_view in [false, true].into_iter().take(view_count) {
            // The first step computes the address of each child's table entry.
            for (&index, read) in kept[..count].iter().zip(&mut reads) {
                let child = &mut children[usize::from(index) % MAX_CHILDREN];
                let parent = &parents[usize::from(child.parent)];
                let view = usize::from(is_second_view ^ parent.is_mirror_higher);
                // The tile moves from the child's blank cell into the parent's blank cell.
                let from = child.pruner_state.blank();
                let to = parent.pruner_state.blank();
                let changed = self.patterns.slide(view, &parent.views[view], from, to);
                let too_high = parent.moves_left - changed.other_entries;
                child.changed_patterns[view] = changed;
                *read = PendingRead { entry: changed.entry, too_high };
            }

            // The second step starts all the reads. Because the prefetches are close together, the
            // processor also looks up their memory pages in parallel.
            for read in &reads[..count] {
                prefetch(std::slice::from_ref(read.entry));
            }

            // The third step reads the entries, and keeps the children that are within the bound.
            let started_reads = &reads[..count];
            count = 0;
            for (position, read) in started_reads.iter().enumerate() {
                kept[count % MAX_CHILDREN] = kept[position];
                count += usize::from(u16::from(*read.entry) < read.too_high);
            }
        }
        count
    }

    /// Pushes the node for `child` onto `stack`. The parent is copied onto the stack first, and
    /// then changed in place.
    #[inline(always)]
    fn push_child(
        &self,
        parents: &[Node],
        child: &Child<'_>,
        is_mirrored: bool,
        stack: &mut Vec<Node>,
    ) {
        let Child { parent, move_index, pruner_state, ref changed_patterns } = *child;
        prefetch(self.pruner.next_states(pruner_state));
        let top = stack.len();
        stack.push(parents[usize::from(parent)]);

        let node = &mut stack[top];
        // A move after the first `RECORDED_MOVES` is shifted out, and so is not recorded.
        node.packed_path |= u64::from(move_index).unbounded_shl(2 * u32::from(node.depth));
        node.pruner_state = pruner_state;
        node.depth += 1;
        node.moves_left -= 1;
        node.views[0].update(&changed_patterns[0]);
        node.views[1].update(&changed_patterns[1]);
        node.is_mirror_higher = is_mirrored && node.views[1].moves > node.views[0].moves;
    }
}
