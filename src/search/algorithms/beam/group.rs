//! Computes the score by which the beam search chooses the states to keep.
//!
//! The beam search works in *stages*. Each stage brings one *group* of up to eight tiles to their
//! goal cells. A tile is *placed* if it is in its goal cell, and otherwise it is *misplaced*. A
//! *step* is the distance between two neighbouring cells.
//!
//! A lower score is better. The score is the sum of three parts:
//!
//! - 25 for each step between a tile of the group and its goal cell
//! - 12 for each step between any other tile and its goal cell
//! - 10 for each step between the blank and the farthest misplaced tile of the group

use crate::{
    Board, Shape,
    search::coordinates::{COLUMN, Coordinates, Position, ROW},
};

/// The maximum number of tiles in a group. The cells of eight tiles fit in a `u64`, and one
/// "misplaced" bit for each tile fits in a `u8`.
pub(super) const MAX_GROUP_TILES: usize = 8;

/// The score for each step between a tile of the group and its goal cell.
const GROUP_TILE_WEIGHT: u32 = 25;

/// The score for each step between any other tile and its goal cell.
const OTHER_TILE_WEIGHT: u32 = 12;

/// The score for each step between the blank and the farthest misplaced tile of the group.
const BLANK_WEIGHT: u32 = 10;

/// The value in `Group::indexes` for a tile that is not in the group.
const NOT_IN_GROUP: u8 = u8::MAX;

/// The tiles that one stage brings to their goal cells.
pub(super) struct Group<'a> {
    coordinates: &'a Coordinates,
    tile_count: usize,
    /// For each tile of the board, its index in the group, or [`NOT_IN_GROUP`].
    indexes: [u8; 256],
}

/// The data that a stage needs to compute the score of a state, and to compare it with the states
/// that it has already seen.
#[derive(Clone, Copy)]
pub(super) struct GroupState {
    /// The cell of each tile of the group.
    cells: [u8; MAX_GROUP_TILES],
    /// The cell of the blank.
    pub blank: u8,
    /// A bit for each tile of the group, which is set if the tile is not in its goal cell.
    misplaced: u8,
    /// The part of the score that comes from the tiles, and not from the blank.
    tile_score: u32,
}

/// The cells of the group's tiles and of the blank. A stage treats two states with the same key as
/// the same state.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct StateKey {
    cells: u64,
    blank: u8,
}

impl GroupState {
    /// Returns whether every tile of the group is in its goal cell.
    #[inline(always)]
    pub fn is_placed(&self) -> bool {
        self.misplaced == 0
    }

    #[inline(always)]
    pub fn key(&self) -> StateKey {
        StateKey { cells: u64::from_le_bytes(self.cells), blank: self.blank }
    }
}

impl<'a> Group<'a> {
    /// Returns the group that consists of `tiles`. There must be at most [`MAX_GROUP_TILES`] tiles.
    pub fn new(coordinates: &'a Coordinates, tiles: &[u8]) -> Self {
        let mut indexes = [NOT_IN_GROUP; 256];
        for (index, &tile) in tiles.iter().enumerate() {
            indexes[usize::from(tile)] = index as u8;
        }
        Self { coordinates, tile_count: tiles.len(), indexes }
    }

    /// Returns the number of tiles in the group.
    pub fn tile_count(&self) -> usize {
        self.tile_count
    }

    /// Returns the shape of the whole board.
    pub fn shape(&self) -> Shape {
        self.coordinates.shape
    }

    /// Computes the state of `board` by looking at all its tiles.
    pub fn state_of(&self, board: &Board) -> GroupState {
        let blank = board.blank() as u8;
        let mut state =
            GroupState { cells: [0; MAX_GROUP_TILES], blank, misplaced: 0, tile_score: 0 };
        for (cell, &tile) in (0..=u8::MAX).zip(board.tiles()) {
            if cell == blank {
                continue;
            }
            let index = self.indexes[usize::from(tile)];
            let steps = self.steps_to_goal(tile, cell);
            if index == NOT_IN_GROUP {
                state.tile_score += OTHER_TILE_WEIGHT * steps;
            } else {
                state.cells[usize::from(index)] = cell;
                state.misplaced |= u8::from(steps > 0) << index;
                state.tile_score += GROUP_TILE_WEIGHT * steps;
            }
        }
        state
    }

    /// Returns the state after `tile` has moved from the cell `from` into the blank's cell.
    #[inline(always)]
    pub fn state_after(&self, old: &GroupState, tile: u8, from: u8) -> GroupState {
        let mut new = GroupState { blank: from, ..*old };
        let index = self.indexes[usize::from(tile)];
        let old_steps = self.steps_to_goal(tile, from);
        let new_steps = self.steps_to_goal(tile, old.blank);
        let mut weight = OTHER_TILE_WEIGHT;
        // `NOT_IN_GROUP` is not a valid index into `cells`, so `get_mut` succeeds only for a tile
        // of the group.
        if let Some(tile_cell) = new.cells.get_mut(usize::from(index)) {
            *tile_cell = old.blank;
            weight = GROUP_TILE_WEIGHT;
            new.misplaced = (new.misplaced & !(1 << index)) | (u8::from(new_steps > 0) << index);
        }
        new.tile_score = new.tile_score + weight * new_steps - weight * old_steps;
        new
    }

    /// Returns the score of `state`. The beam keeps the states with the lowest scores.
    #[inline(always)]
    pub fn score(&self, state: &GroupState) -> u32 {
        let blank = self.coordinates.position(state.blank.into());
        let mut farthest = 0;
        for (index, &cell) in state.cells.iter().enumerate() {
            let steps = steps_between(self.coordinates.position(cell.into()), blank);
            // Multiplying by this bit leaves out the placed tiles, and needs no branch.
            let misplaced_bit = (state.misplaced >> index) & 1;
            farthest = farthest.max(steps * u32::from(misplaced_bit));
        }
        state.tile_score + BLANK_WEIGHT * farthest
    }

    /// Returns the Manhattan distance from `cell` to the goal cell of `tile`.
    #[inline(always)]
    fn steps_to_goal(&self, tile: u8, cell: u8) -> u32 {
        steps_between(self.coordinates.position(cell.into()), self.coordinates.goal_position(tile))
    }
}

/// Returns the Manhattan distance between two positions.
#[inline(always)]
fn steps_between(a: Position, b: Position) -> u32 {
    u32::from(a[ROW].abs_diff(b[ROW]) + a[COLUMN].abs_diff(b[COLUMN]))
}
