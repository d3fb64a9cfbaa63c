//! Makes the shapes, boards, goals and puzzles that tests use. Each function panics on bad input.

use tilebase::{Board, Goal, Metric, Move, Puzzle, Resources, Sample, Shape};

/// Parses a shape such as `3x4`.
pub fn shape(size: &str) -> Shape {
    size.parse().unwrap()
}

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn puzzle(start: &Board, goal: &Board) -> Puzzle {
    Puzzle::new(start.clone(), goal.clone()).unwrap()
}

/// Parses a start board, and returns a puzzle whose goal has the blank last.
pub fn puzzle_to_last(start: &str) -> Puzzle {
    Puzzle::parse(start, "last").unwrap()
}

/// Returns one of the two 3x3 boards that are farthest from the goal. It needs 31 single-tile
/// moves, or 20 multi-tile moves.
pub fn hardest_3x3() -> Puzzle {
    puzzle_to_last("867254301")
}

/// Returns instance 1 of Korf (1985), a 4x4 that takes 57 moves.
pub fn korf_1() -> Puzzle {
    Puzzle::parse("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", "first").unwrap()
}

/// Returns the goal of this size that has its tiles in order and the blank last.
pub fn last_goal(size: &str) -> Board {
    Goal::Last.board(shape(size)).unwrap()
}

pub fn spiral_goal(size: &str) -> Board {
    Goal::Spiral.board(shape(size)).unwrap()
}

/// Returns a goal with its blank in the cell `blank`.
///
/// The goal's tiles are not in numerical order. This tests that the library handles a goal with any
/// numbering of the tiles.
pub fn goal_with_blank(shape: Shape, blank: usize) -> Board {
    let mut tiles: Vec<u8> = (1..shape.cells()).rev().map(|tile| tile as u8).collect();
    tiles.rotate_left(blank / 2);
    tiles.insert(blank, 0);
    Board::new(shape, &tiles).unwrap()
}

/// Returns one goal for each cell that the blank can be in.
pub fn goals_of(shape: Shape) -> Vec<Board> {
    (0..shape.cells()).map(|blank| goal_with_blank(shape, blank)).collect()
}

/// Returns every shape of up to `cells` cells. A 2x3 and a 3x2 count as different shapes.
pub fn shapes_up_to(cells: usize) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for rows in 2..=16 {
        for cols in 2..=16 {
            if rows * cols <= cells {
                shapes.push(Shape::new(rows, cols).unwrap());
            }
        }
    }
    shapes
}

/// Returns the goals of [`goals_of`] for every shape of up to `cells` cells.
pub fn goals_up_to(cells: usize) -> Vec<Board> {
    shapes_up_to(cells).into_iter().flat_map(goals_of).collect()
}

/// Returns `count` distinct solvable puzzles, which are the same in every run.
pub fn random_puzzles(goal: &Board, count: u64) -> Vec<Puzzle> {
    let sample = Sample::solvable(goal, count, 1, &Resources::new()).unwrap();
    puzzles_of(sample, goal)
}

/// Returns `count` distinct puzzles. Each start is made by `moves` random moves from the goal.
pub fn scrambled_puzzles(goal: &Board, moves: u32, count: u64) -> Vec<Puzzle> {
    let sample = Sample::scrambled(goal, Metric::Single, moves, count, 1, &Resources::new());
    puzzles_of(sample.unwrap(), goal)
}

fn puzzles_of(sample: Sample, goal: &Board) -> Vec<Puzzle> {
    sample.map(|(start, _)| puzzle(&start, goal)).collect()
}

/// Returns the board with tiles 1 and 2 swapped. No moves lead from `board` to the result.
pub fn with_two_tiles_swapped(board: &Board) -> Board {
    let mut tiles = board.tiles().to_vec();
    let cell_of_1 = tiles.iter().position(|&tile| tile == 1).unwrap();
    let cell_of_2 = tiles.iter().position(|&tile| tile == 2).unwrap();
    tiles.swap(cell_of_1, cell_of_2);
    Board::new(board.shape(), &tiles).unwrap()
}

/// Returns an unsolvable puzzle with this goal.
pub fn unsolvable_puzzle(goal: &Board) -> Puzzle {
    puzzle(&with_two_tiles_swapped(goal), goal)
}

/// Returns the boards that one single-tile move leads to.
pub fn neighbours(board: &Board) -> Vec<Board> {
    Move::ALL.into_iter().filter_map(|step| board.moved(step)).collect()
}

/// Returns the board that `moves` lead to, making one move at a time.
pub fn replay(start: &Board, moves: &[Move]) -> Board {
    let mut board = start.clone();
    for &step in moves {
        board = board.moved(step).unwrap();
    }
    board
}
