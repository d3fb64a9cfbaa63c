//! Some path for boards of any size.

use tilebase::{Algorithm, Oracle, Puzzle, Search};

use crate::{
    measure::{alone, seconds, time},
    searches::random_boards,
    tables::goal,
};

pub fn uniform_boards() {
    let (oracle, search) = (Oracle::default(), Search::new(Algorithm::Beam));
    for (size, count) in [("5x5", 1000), ("7x7", 200), ("10x10", 40), ("16x16", 10)] {
        let puzzle = |board| Puzzle::new(board, goal(size)).unwrap();
        let puzzles: Vec<_> = random_boards(size, count).into_iter().map(puzzle).collect();
        let mut results = Vec::new();
        let each = seconds(|| results = oracle.solve(&puzzles, &search).unwrap()) / count as f64;
        let lengths = results.into_iter().map(|it| it.outcome.answer.found().unwrap().len());
        let mean = lengths.sum::<usize>() as f64 / count as f64;
        alone(
            &format!("{count} boards of the {size}"),
            &format!("{mean:.1} moves; {} each", time(each)),
        );
    }
}
