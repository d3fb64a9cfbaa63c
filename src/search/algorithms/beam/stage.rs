//! Runs one stage of the beam search. A *stage* brings one *group* of up to eight tiles to their
//! goal cells. This is called *placing* the group.
//!
//! The search goes one depth at a time. The states that it keeps at one depth are a *layer*. The
//! search gives a score to each successor of the current layer, and a lower score is better. It
//! skips the successors that it has seen before. The best `width` of the other successors become
//! the next layer.
//!
//! Two states count as the same if the blank and the group's tiles are in the same cells. So there
//! are few different states. The search never keeps the same state twice, so it cannot move in a
//! cycle.

use rustc_hash::FxHashSet;

use super::group::{Group, GroupState, StateKey};
use crate::{
    Board, Move,
    search::monitor::{Abort, Monitor, hash_entry_bytes},
};

/// The number of directions in which the blank can move. A direction is an index into
/// [`Move::ALL`].
const DIRECTIONS: usize = 4;

/// The search for the moves that place one group.
pub(super) struct Stage<'a> {
    group: Group<'a>,
    /// For each cell and each direction, the neighbouring cell. It is `None` if the move would
    /// leave the board, or would move a tile that an earlier stage has placed.
    neighbours: Vec<[Option<u8>; DIRECTIONS]>,
}

/// The states that the beam keeps at one depth.
#[derive(Default)]
struct Layer {
    states: Vec<GroupState>,
    /// The whole board of each state. The boards lie one after another.
    tiles: Vec<u8>,
}

/// How a state was reached: the index of its parent in the previous layer, and the direction of
/// the move, packed into one number.
#[derive(Clone, Copy)]
struct Link {
    packed: u32,
}

impl Link {
    #[inline(always)]
    fn parent(self) -> usize {
        self.packed as usize / DIRECTIONS
    }

    #[inline(always)]
    fn direction(self) -> usize {
        self.packed as usize % DIRECTIONS
    }
}

/// A successor that may enter the next layer. Its score is in the upper 32 bits, and its packed
/// [`Link`] in the lower 32 bits. So sorting the candidates as integers puts the best successor
/// first.
type Candidate = u64;

impl<'a> Stage<'a> {
    /// Returns the stage that places `group`. The stage moves the blank only through the cells for
    /// which `is_free` is true.
    pub fn new(group: Group<'a>, is_free: &[bool]) -> Self {
        let shape = group.shape();
        let free_neighbour = |cell, step| {
            let neighbour = shape.neighbour(cell, step)?;
            is_free[neighbour].then_some(neighbour as u8)
        };
        let neighbours = (0..shape.cells())
            .map(|cell| Move::ALL.map(|step| free_neighbour(cell, step)))
            .collect();
        Self { group, neighbours }
    }

    /// Returns moves that bring the group from `start` to its goal cells. Returns `None` if a beam
    /// of this width fails, because it finds no new states or reaches its maximum depth.
    pub fn search(
        &self,
        start: &Board,
        width: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<Option<Vec<Move>>, Abort> {
        let root = self.group.state_of(start);
        let mut layer = Layer { states: vec![root], tiles: start.tiles().to_vec() };
        let mut next_layer = Layer::default();
        let mut candidates = Vec::new();
        let mut seen = FxHashSet::from_iter([root.key()]);
        // For each layer after the first, this vector holds the link of each state in that layer.
        let mut links: Vec<Vec<Link>> = Vec::new();

        while links.len() < self.max_depth() {
            if let Some(end) = layer.states.iter().position(GroupState::is_placed) {
                return Ok(Some(path_to(&links, end)));
            }
            let next_layer_size = width.min(DIRECTIONS * layer.states.len());
            self.reserve_memory(seen.len(), next_layer_size, monitor)?;

            let layer_links = links.last().map(Vec::as_slice);
            self.score_successors(&layer, layer_links, &mut candidates, monitor)?;
            candidates.sort_unstable();
            let next_links = self.keep_best(&layer, &candidates, width, &mut seen, &mut next_layer);
            if next_links.is_empty() {
                break;
            }
            monitor.record_open_size(next_links.len());
            links.push(next_links);
            std::mem::swap(&mut layer, &mut next_layer);
        }
        Ok(None)
    }

    /// Returns the depth at which the stage stops and fails.
    ///
    /// A simple method moves one tile at a time, and needs about five moves to bring a tile one
    /// cell further. No tile is more than `rows + cols` cells from its goal cell. The formula
    /// allows eight moves instead of five, and 100 extra moves. So the simple method would finish
    /// before this depth.
    fn max_depth(&self) -> usize {
        let shape = self.group.shape();
        100 + 8 * self.group.tile_count() * (shape.rows() + shape.cols())
    }

    /// Reserves memory for the states that have been seen, and for a layer of `layer_size` states.
    fn reserve_memory(
        &self,
        seen_states: usize,
        layer_size: usize,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Abort> {
        let bytes_per_seen_state = hash_entry_bytes::<StateKey>() + size_of::<Link>();
        // A state in a layer also stores a whole board, so it is counted as several seen states:
        // two, plus enough for four bytes per cell.
        let cells = self.neighbours.len();
        let layer_state_cost = 2 + 4 * cells / bytes_per_seen_state;
        monitor.reserve_memory(seen_states + layer_size * layer_state_cost, bytes_per_seen_state)
    }

    /// Replaces the contents of `candidates` with the successors of every state in `layer`.
    /// `layer_links` says how those states were reached, and is `None` for the first layer.
    #[inline(always)]
    fn score_successors(
        &self,
        layer: &Layer,
        layer_links: Option<&[Link]>,
        candidates: &mut Vec<Candidate>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Abort> {
        candidates.clear();
        let boards = layer.tiles.chunks_exact(self.neighbours.len());
        for (index, (state, tiles)) in layer.states.iter().zip(boards).enumerate() {
            let earlier_candidates = candidates.len();
            let neighbours = &self.neighbours[usize::from(state.blank)];
            for (direction, &neighbour) in neighbours.iter().enumerate() {
                let Some(cell) = neighbour else { continue };
                // Opposite directions differ only in their lowest bit.
                let undoes_last_move =
                    layer_links.is_some_and(|links| links[index].direction() == direction ^ 1);
                if !undoes_last_move {
                    let successor = self.group.state_after(state, tiles[usize::from(cell)], cell);
                    let score = u64::from(self.group.score(&successor));
                    let packed_link = (DIRECTIONS * index + direction) as u64;
                    candidates.push((score << 32) | packed_link);
                }
            }
            monitor.count_expansion(candidates.len() - earlier_candidates)?;
        }
        Ok(())
    }

    /// Replaces the contents of `next_layer` with the best candidates, and returns their links.
    /// `candidates` must be sorted. This method keeps the first `width` candidates that are not in
    /// `seen`, and adds them to `seen`.
    #[inline(always)]
    fn keep_best(
        &self,
        layer: &Layer,
        candidates: &[Candidate],
        width: usize,
        seen: &mut FxHashSet<StateKey>,
        next_layer: &mut Layer,
    ) -> Vec<Link> {
        let cells = self.neighbours.len();
        let mut links = Vec::with_capacity(width.min(candidates.len()));
        next_layer.states.clear();
        next_layer.tiles.clear();
        for &candidate in candidates {
            let link = Link { packed: candidate as u32 };
            let parent = &layer.states[link.parent()];
            let parent_tiles = &layer.tiles[link.parent() * cells..][..cells];
            let old_blank = usize::from(parent.blank);
            // A candidate's move always has a cell to go to, so the fallback is never used.
            let new_blank = self.neighbours[old_blank][link.direction()].unwrap_or(parent.blank);
            let tile = parent_tiles[usize::from(new_blank)];
            let state = self.group.state_after(parent, tile, new_blank);
            if seen.insert(state.key()) {
                let first_cell = next_layer.tiles.len();
                next_layer.tiles.extend_from_slice(parent_tiles);
                next_layer.tiles.swap(first_cell + old_blank, first_cell + usize::from(new_blank));
                next_layer.states.push(state);
                links.push(link);
            }
            if links.len() == width {
                break;
            }
        }
        links
    }
}

/// Returns the moves that lead to the state with the index `end` in the last layer.
fn path_to(links: &[Vec<Link>], end: usize) -> Vec<Move> {
    let mut moves = Vec::with_capacity(links.len());
    let mut index = end;
    for layer_links in links.iter().rev() {
        let link = layer_links[index];
        moves.push(Move::ALL[link.direction()]);
        index = link.parent();
    }
    moves.reverse();
    moves
}
