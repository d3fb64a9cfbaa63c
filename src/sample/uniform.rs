//! Draws random solvable boards, or random unsolvable boards. Every such board is equally likely,
//! and no table of distances is needed.
//!
//! For up to 20 cells, each solvable board has an *index*: its position in a numbering from 0. The
//! boards are then drawn as random indices. For larger shapes, the tiles are shuffled.

use rustc_hash::FxHashSet;

use super::{
    iterator::Sample,
    memory::{BYTES_PER_DRAW, bytes_per_board_in_set, reserve_for_boards},
    random::Random,
};
use crate::{Board, Index, Resources, Result, Shape, error::invalid};

/// Draws `count` of the boards that can reach `goal`.
pub(super) fn draw_solvable(
    goal: &Board,
    count: u64,
    seed: u64,
    resources: &Resources,
) -> Result<Sample> {
    let random = Random::new(seed);
    match Index::new(goal) {
        Ok(index) => draw_by_index(goal.shape(), index, count, random, resources),
        // The shape has too many boards for a 64-bit index.
        Err(_) => draw_by_shuffling_tiles(goal, count, random, resources),
    }
}

/// Draws `count` of the boards that cannot reach `goal`.
pub(super) fn draw_unsolvable(
    goal: &Board,
    count: u64,
    seed: u64,
    resources: &Resources,
) -> Result<Sample> {
    draw_solvable(&with_opposite_parity(goal), count, seed, resources)
}

/// Draws distinct random indices, and returns the board with each index.
fn draw_by_index(
    shape: Shape,
    index: Index,
    count: u64,
    random: Random,
    resources: &Resources,
) -> Result<Sample> {
    let states = index.states();
    if count > states {
        return Err(invalid!(
            "the {shape} has only {states} such boards; ask for no more than that"
        ));
    }
    let lease = reserve_for_boards(count, BYTES_PER_DRAW, resources)?;
    let board_indices = random.shuffle(states).take(count as usize);
    let boards = board_indices.map(move |board_index| (index.board(board_index), None));
    Ok(Sample::new(boards, count, lease))
}

/// Draws boards by shuffling the goal's tiles, and skips any board that was drawn before.
fn draw_by_shuffling_tiles(
    goal: &Board,
    count: u64,
    mut random: Random,
    resources: &Resources,
) -> Result<Sample> {
    let lease = reserve_for_boards(count, bytes_per_board_in_set(goal.shape()), resources)?;
    let goal = goal.clone();
    let mut seen = FxHashSet::default();
    let boards = std::iter::repeat_with(move || random_solvable_board(&goal, &mut random))
        .filter(move |board| seen.insert(board.clone()))
        .take(count as usize)
        .map(|board| (board, None));
    Ok(Sample::new(boards, count, lease))
}

/// Returns a uniformly random board that can reach `goal`, by a Fisher-Yates shuffle.
fn random_solvable_board(goal: &Board, random: &mut Random) -> Board {
    let mut tiles = goal.tiles().to_vec();
    for last in (1..tiles.len()).rev() {
        let chosen = random.below(last as u64 + 1) as usize;
        tiles.swap(last, chosen);
    }
    let board = Board::from_permutation(goal.shape(), &tiles);
    // The swap turns each unsolvable board into a different solvable board, so all solvable boards
    // stay equally likely.
    if board.can_reach(goal) { board } else { with_opposite_parity(&board) }
}

/// Returns `board` with tiles 1 and 2 swapped. No sequence of moves leads from `board` to the
/// result.
fn with_opposite_parity(board: &Board) -> Board {
    let swap = |&tile: &u8| match tile {
        1 => 2,
        2 => 1,
        other => other,
    };
    let tiles: Vec<u8> = board.tiles().iter().map(swap).collect();
    Board::from_permutation(board.shape(), &tiles)
}
