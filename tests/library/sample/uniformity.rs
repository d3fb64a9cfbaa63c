//! Tests that each 2x3 board is sampled with the same chance.
//!
//! Boards from random walks are known to be biased. The same statistics must reject those boards,
//! which shows that the statistics can detect a bias.

use std::collections::HashMap;

use tilebase::{Board, Resources, Result, Sample};

use crate::support::{full_table, last_goal, neighbours};

const DRAWS: u64 = 18_000;

/// The number of solvable 2x3 boards.
const STATES: u64 = 360;

/// Makes one sample for each seed, and returns the third board of each sample.
fn third_boards(sample_of_seed: &dyn Fn(u64) -> Result<Sample>) -> Vec<Board> {
    let mut boards = Vec::new();
    for seed in 0..DRAWS {
        let (board, _) = sample_of_seed(seed).unwrap().nth(2).unwrap();
        boards.push(board);
    }
    boards
}

/// Returns the last boards of random walks from the goal. The walks alternate between 200 and 201
/// moves.
fn ends_of_random_walks() -> Vec<Board> {
    let goal = last_goal("2x3");
    // This is the state of a linear congruential generator.
    let mut state = 1u64;
    let mut ends = Vec::new();
    for walk in 0..DRAWS {
        let mut board = goal.clone();
        for _ in 0..200 + walk % 2 {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let mut choices = neighbours(&board);
            board = choices.swap_remove((state >> 33) as usize % choices.len());
        }
        ends.push(board);
    }
    ends
}

/// Measures how unevenly `boards` are spread over the `possible` different boards. The result is
/// Pearson's chi-squared statistic, divided by its degrees of freedom. A fair source gives about 1.
fn unevenness(boards: &[Board], possible: u64) -> f64 {
    let mut counts: HashMap<&Board, f64> = HashMap::new();
    for board in boards {
        *counts.entry(board).or_default() += 1.0;
    }
    let total = boards.len() as f64;
    let sum_of_squares: f64 = counts.values().map(|count| count * count).sum();
    let chi_squared = sum_of_squares * possible as f64 / total - total;
    chi_squared / (possible - 1) as f64
}

/// Returns the library's p-value for the distances of these boards.
fn p_value_of_distances(boards: &[Board]) -> f64 {
    let distances = full_table(&last_goal("2x3"));
    let mut counts = vec![0; distances.histogram().states().len()];
    for board in boards {
        counts[distances.get(board).unwrap().unwrap() as usize] += 1;
    }
    distances.histogram().p_value(&counts).unwrap()
}

#[test]
fn solvable_boards_are_drawn_uniformly() {
    let goal = last_goal("2x3");
    let resources = Resources::new();
    let boards = third_boards(&|seed| Sample::solvable(&goal, 3, seed, &resources));
    assert!(unevenness(&boards, STATES) < 1.3);
    assert!(p_value_of_distances(&boards) > 0.01);
}

#[test]
#[ignore = "slow: goes through a table 18,000 times"]
fn boards_in_a_range_of_distances_are_drawn_uniformly() {
    let distances = full_table(&last_goal("2x3"));
    let resources = Resources::new();
    let boards = third_boards(&|seed| Sample::at_distance(&distances, 9..=14, 3, seed, &resources));
    assert!(unevenness(&boards, distances.histogram().within(&(9..=14))) < 1.3);
}

#[test]
fn the_same_measures_reject_a_random_walk() {
    let boards = ends_of_random_walks();
    assert!(unevenness(&boards, STATES) > 2.0);
    assert!(p_value_of_distances(&boards) < 1e-6);
}
