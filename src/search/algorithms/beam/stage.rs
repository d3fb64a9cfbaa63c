//! One stage of the beam search, which brings one group of tiles to their goal cells.
//!
//! The search goes one depth at a time. It scores all successors of the current *layer* of states,
//! and keeps the best `width` of those that are new as the next layer.
//!
//! Two states count as the same if the blank and the group's tiles are in the same cells. That
//! makes the space small, so the beam cannot go round in circles.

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
    /// For each cell and direction, the neighbouring cell, unless that is off the board or holds a
    /// tile that an earlier stage has placed.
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
/// [`Link`] in the lower 32. So sorting these numbers puts the best successor first.
type Candidate = u64;

impl<'a> Stage<'a> {
    /// Returns the stage that places `group`, and moves the blank only through the cells for which
    /// `is_free` is true.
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
    /// of this width fails, because it runs out of new states or goes on for too long.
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
        // For each layer after the first, this has the link of each of its states.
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

    /// Returns the depth at which the beam gives up. Moving the tiles one at a time, at five moves
    /// for each step of a tile, would finish sooner than this.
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
        // A state in a layer has a whole board too, so it counts as several seen states.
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

    /// Replaces the contents of `next_layer` with the first `width` of the sorted `candidates` that
    /// have not been seen, and adds those to `seen`. Returns their links.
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
