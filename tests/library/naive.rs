//! The slow and obvious way to do things, and other helpers that the tests share.

use proptest::{prelude::*, test_runner::RngSeed};
use rustc_hash::{FxHashMap, FxHashSet};
use tilebase::{Board, Metric, Move, Puzzle, Resources, Sample, Shape};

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

pub fn distances(goal: &Board) -> FxHashMap<Board, u32> {
    distances_in(goal, Metric::Single).collect()
}

/// Breadth-first search, one state at a time. A state has four bits for each cell.
pub fn distances_in(goal: &Board, metric: Metric) -> impl Iterator<Item = (Board, u32)> + use<> {
    let (shape, reach) = (goal.shape(), if metric == Metric::Single { 1 } else { usize::MAX });
    let (rows, cols) = (shape.rows(), shape.cols());
    let start = goal.tiles().iter().rev().fold(0, |state, &tile| state << 4 | u64::from(tile));
    let (mut seen, mut found) = (FxHashSet::from_iter([start]), vec![(start, goal.blank(), 0)]);
    for next in 0.. {
        let Some(&(state, blank, distance)) = found.get(next) else { break };
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            let (mut state, mut blank) = (state, blank);
            for _ in 0..reach {
                let row = (blank / cols).wrapping_add_signed(down);
                let col = (blank % cols).wrapping_add_signed(right);
                if row >= rows || col >= cols {
                    break;
                }
                let (cell, old) = (row * cols + col, blank);
                let tile = state >> (4 * cell) & 15;
                (state, blank) = (state ^ tile << (4 * cell) ^ tile << (4 * old), cell);
                found.extend(seen.insert(state).then_some((state, blank, distance + 1)));
            }
        }
    }
    found.into_iter().map(move |(state, _, distance)| {
        let tiles: [u8; 16] = std::array::from_fn(|cell| (state >> (4 * cell) & 15) as u8);
        (Board::new(shape, &tiles[..shape.cells()]).unwrap(), distance)
    })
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
