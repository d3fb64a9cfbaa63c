//! Tests the statistics that detect bias in a user's shuffled boards.
//!
//! One check compares the boards' distances with the exact distribution. The other check uses four
//! **figures** of each board, such as its Manhattan distance, whose means are known exactly.

use std::slice;

use tilebase::{Index, ShuffleMoments};

use crate::support::{full_table, last_goal, puzzle, scrambled_puzzles, spiral_goal};

/// The 2x2 has 1, 2, 2, 2, 2, 2 and 1 states at the distances 0 to 6. The counts in this test give
/// a chi-squared statistic of 13.5, with 6 degrees of freedom. That lies between the critical
/// values for p = 0.05 (12.59) and p = 0.025 (14.45).
#[test]
fn the_p_value_is_the_tail_of_the_chi_squared_distribution() {
    let distances = full_table(&last_goal("2x2"));
    let p_value = distances.histogram().p_value(&[13, 29, 11, 26, 14, 20, 7]).unwrap();
    assert!((p_value - 0.0357).abs() < 1e-3, "{p_value}");
}

#[test]
fn too_few_boards_give_no_p_value() {
    assert_eq!(full_table(&last_goal("2x2")).histogram().p_value(&[1, 2, 1]), None);
}

/// The mean of each figure over all boards must equal its expected mean. To test the expected
/// variance, take the z-score of each single board. The squares of those scores must average 1.
#[test]
fn the_expected_means_and_variances_are_those_of_all_boards() {
    for goal in [last_goal("2x3"), spiral_goal("4x2")] {
        let index = Index::new(&goal).unwrap();
        let mut all_boards = ShuffleMoments::new(&goal);
        let mut squared_z_sums = [0.0; 4];
        for number in 0..index.states() {
            let puzzle = puzzle(&index.unrank(number).unwrap(), &goal);
            all_boards.add(slice::from_ref(&puzzle)).unwrap();
            let mut single_board = ShuffleMoments::new(&goal);
            single_board.add(slice::from_ref(&puzzle)).unwrap();
            for (sum, moment) in squared_z_sums.iter_mut().zip(single_board.moments()) {
                *sum += moment.z * moment.z;
            }
        }
        for moment in all_boards.moments() {
            assert!((moment.mean - moment.expected).abs() < 1e-9, "{moment:?}");
        }
        for sum in squared_z_sums {
            assert!((sum / index.states() as f64 - 1.0).abs() < 1e-9, "{goal}");
        }
    }
}

/// Makes 50 boards of the 5x5, each by `moves` random moves. Asserts that the check finds them
/// biased, and that the mean of `figure` is far too low.
fn check_scrambles_are_biased(moves: u32, figure: &str) {
    let goal = last_goal("5x5");
    let mut check = ShuffleMoments::new(&goal);
    check.add(&scrambled_puzzles(&goal, moves, 50)).unwrap();
    assert_eq!(check.is_biased(), Some(true));
    assert!(check.moments().any(|moment| moment.name == figure && moment.z < -5.0), "{check:?}");
}

#[test]
fn short_scrambles_are_found_biased_by_their_manhattan_distance() {
    check_scrambles_are_biased(101, "manhattan");
}

#[test]
fn scrambles_of_even_length_are_found_biased_by_the_parity_of_the_blank() {
    check_scrambles_are_biased(10_000, "blank_parity");
}
