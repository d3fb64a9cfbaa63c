//! Measures the time and the path lengths of beam search, on boards too large to solve optimally.

use tilebase::{Algorithm, Oracle, Search};

use crate::{
    boards::{random_boards, to_puzzles},
    report::{self, duration},
    timing::seconds,
};

pub fn run() {
    let oracle = Oracle::default();
    let search = Search::new(Algorithm::Beam);
    for (size, count) in [("5x5", 1000), ("7x7", 200), ("10x10", 40), ("16x16", 10)] {
        let puzzles = to_puzzles(&random_boards(size, count));
        let mut results = Vec::new();
        let total_time = seconds(|| results = oracle.solve(&puzzles, &search).unwrap());
        let lengths =
            results.into_iter().map(|result| result.outcome.answer.found().unwrap().len());
        let mean_length = lengths.sum::<usize>() as f64 / count as f64;
        report::figure(
            &format!("{count} boards of the {size}"),
            &format!("{mean_length:.1} moves; {} per board", duration(total_time / count as f64)),
        );
    }
}
