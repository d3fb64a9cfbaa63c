//! The slow and obvious way to do things, and other helpers that the tests share.

use std::collections::VecDeque;

use proptest::{prelude::*, test_runner::RngSeed};
use rustc_hash::FxHashMap;
use tilebase::{Board, Move, Puzzle, Resources, Sample, Shape};

pub fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn puzzle(start: &Board, goal: &Board) -> Puzzle {
    Puzzle::new(start.clone(), goal.clone()).unwrap()
}

pub fn random_puzzles(goal: &Board, count: u64) -> Vec<Puzzle> {
    let boards = Sample::solvable(goal, count, 1, &Resources::new()).unwrap();
    boards.map(|(board, _)| puzzle(&board, goal)).collect()
}

/// Every shape of up to `cells` cells, both ways round.
pub fn shapes_up_to(cells: usize) -> Vec<Shape> {
    let all = (2..=16).flat_map(|rows| (2..=16).map(move |cols| shape(rows, cols)));
    all.filter(|shape| shape.cells() <= cells).collect()
}

/// A goal with its blank in `cell` and its tiles out of order, so that renaming is tested too.
pub fn goal_with_blank(shape: Shape, cell: usize) -> Board {
    let mut tiles: Vec<_> = (1..shape.cells()).map(|tile| tile as u8).rev().collect();
    tiles.rotate_left(cell / 2);
    tiles.insert(cell, 0);
    Board::new(shape, &tiles).unwrap()
}

/// Breadth-first search, one state at a time.
pub fn distances(goal: &Board) -> FxHashMap<Board, u32> {
    let mut found = FxHashMap::from_iter([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|step| board.moved(step)) {
            found.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    found
}

pub fn replay(start: &Board, moves: &[Move]) -> Board {
    moves.iter().fold(start.clone(), |board, &step| board.moved(step).unwrap())
}

/// The same board with two tiles swapped, which puts it in the other half of the space.
pub fn swapped(board: &Board) -> Board {
    let trade = |&tile: &u8| if tile == 1 || tile == 2 { 3 - tile } else { tile };
    Board::new(board.shape(), &board.tiles().iter().map(trade).collect::<Vec<_>>()).unwrap()
}

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(8);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn board_of(shape: Shape) -> impl Strategy<Value = Board> {
    let tiles: Vec<_> = (0..shape.cells()).map(|tile| tile as u8).collect();
    Just(tiles).prop_shuffle().prop_map(move |tiles| Board::new(shape, &tiles).unwrap())
}

/// A start and a goal, reachable or not, of any shape of up to `cells` cells.
pub fn any_puzzle(cells: usize) -> impl Strategy<Value = Puzzle> {
    let boards = |shape| (board_of(shape), board_of(shape));
    let pairs = prop::sample::select(shapes_up_to(cells)).prop_flat_map(boards);
    pairs.prop_map(|(start, goal)| puzzle(&start, &goal))
}
