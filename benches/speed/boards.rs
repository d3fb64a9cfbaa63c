//! Makes the goals, boards and distance tables that the benchmarks use. Each `size` argument is a
//! text such as `3x4`.

use std::{fs::File, path::Path};

use tilebase::{Board, Goal, Puzzle, ReadOptions, Reader, Resources, Sample, Table, TableKind};

/// The seed of every random sample.
pub const SEED: u64 = 1;

/// Returns the goal that has the tiles in order and the blank last.
pub fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

pub fn build_byte_table(size: &str) -> Table {
    Table::build(&goal(size), TableKind::Byte, &Resources::new()).unwrap()
}

/// Draws solvable boards uniformly. Every run gets the same boards.
pub fn random_boards(size: &str, count: u64) -> Vec<Board> {
    let sample = Sample::solvable(&goal(size), count, SEED, &Resources::new()).unwrap();
    sample.map(|(board, _)| board).collect()
}

/// Pairs each board with the goal that has the blank last.
pub fn to_puzzles(boards: &[Board]) -> Vec<Puzzle> {
    let goal = Goal::Last.board(boards[0].shape()).unwrap();
    boards.iter().map(|board| Puzzle::new(board.clone(), goal.clone()).unwrap()).collect()
}

/// Writes one board on each line, such as `1 2 3/4 5 6/7 8 0`.
pub fn to_lines(boards: &[Board]) -> String {
    boards.iter().map(|board| board.to_string() + "\n").collect()
}

/// Writes one board on each line, without separators, such as `123456780`.
pub fn to_packed_lines(boards: &[Board]) -> String {
    to_lines(boards).replace([' ', '/'], "")
}

/// Reads the files that are named on the command line, and returns their puzzles of this size.
pub fn puzzles_from_arguments(size: &str) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    for path in std::env::args().skip(1).filter(|argument| Path::new(argument).is_file()) {
        for record in Reader::new(File::open(path).unwrap(), ReadOptions::default()) {
            puzzles.push(record.unwrap().puzzle.unwrap());
        }
    }
    puzzles.retain(|puzzle| puzzle.shape().to_string() == size);
    puzzles
}
