//! Tests whether a shuffler gives the same board again more often than chance allows.
//!
//! A shuffler with a small seed, or with a fixed list of boards, can have the right distances and
//! still reach only a few of the boards.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use super::by_distances::ShuffleCheck;
use crate::{Puzzle, Shape};

/// Only this many boards are compared, so that the test takes little memory. That is enough to
/// expose a shuffler whose seed has 32 bits.
const MAX_BOARDS: u64 = 1 << 18;

/// The number of a shuffler's boards that repeat an earlier board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repeats {
    /// The number of solvable boards that were compared. Only the first 262,144 are.
    pub boards: u64,
    /// The number of those boards that are the same as an earlier one.
    pub found: u64,
    /// The number of all solvable boards.
    states: f64,
    /// The hash of each board so far.
    seen: HashSet<u64>,
}

impl Repeats {
    pub(super) fn new(shape: Shape) -> Self {
        let states = (3..=shape.cells()).map(|factor| factor as f64).product();
        Self { boards: 0, found: 0, states, seen: HashSet::new() }
    }

    pub(super) fn add(&mut self, puzzle: &Puzzle) {
        if self.boards == MAX_BOARDS || !puzzle.is_solvable() {
            return;
        }
        let mut hasher = DefaultHasher::new();
        puzzle.hash(&mut hasher);
        self.boards += 1;
        self.found += u64::from(!self.seen.insert(hasher.finish()));
    }

    /// Returns the mean number of repeats in as many boards from a uniform shuffle.
    pub fn expected(&self) -> f64 {
        let boards = self.boards as f64;
        let expected_pairs = boards * (boards - 1.0).max(0.0) / 2.0 / self.states;
        // If repeats are very rare, the exact formula loses all its digits. Each repeat is then one
        // pair of equal boards.
        if boards < 1e-4 * self.states {
            return expected_pairs;
        }
        let distinct = -self.states * (boards * (-1.0 / self.states).ln_1p()).exp_m1();
        boards - distinct
    }

    /// Returns whether a uniform shuffle is very unlikely to repeat so many boards. See
    /// [`ShuffleCheck::SIGNIFICANCE`].
    pub fn are_too_many(&self) -> bool {
        let found = self.found as f64;
        let expected = self.expected();
        // This is the logarithm of Chernoff's upper bound on the chance of `found` repeats or more.
        let log_chance = found - expected + found * (expected / found).ln();
        found > expected && log_chance < ShuffleCheck::SIGNIFICANCE.ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, Oracle, SampleRequest};

    /// Counts the repeats in `count` boards of a shuffler that knows only `choices` boards. Each of
    /// those is drawn uniformly.
    fn repeats_of(size: &str, choices: u64, count: usize) -> Repeats {
        let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
        let mut puzzles = Vec::new();
        for seed in 0..choices {
            let (board, _) = SampleRequest::new(&goal, 1, seed)
                .draw(&Oracle::default())
                .unwrap()
                .next()
                .unwrap();
            puzzles.push(Puzzle::from_same_shape(board, goal.clone()));
        }
        let mut repeats = Repeats::new(goal.shape());
        for puzzle in puzzles.iter().cycle().take(count) {
            repeats.add(puzzle);
        }
        repeats
    }

    #[test]
    fn a_uniform_shuffle_repeats_about_as_often_as_expected() {
        // 500 draws from 360 boards give 360 (1 - (359/360)^500) = 270.4 different boards on
        // average.
        let repeats = repeats_of("2x3", 500, 500);
        assert!((repeats.expected() - 229.6).abs() < 0.1, "{}", repeats.expected());
        assert!(repeats.found.abs_diff(230) < 25, "{}", repeats.found);
        assert!(!repeats.are_too_many());
    }

    #[test]
    fn a_shuffler_with_few_boards_repeats_too_often() {
        assert!(repeats_of("3x3", 100, 120).are_too_many());
    }

    #[test]
    fn one_repeat_is_too_many_on_a_large_board_and_none_is_not() {
        for size in ["4x4", "16x16"] {
            assert!(repeats_of(size, 20, 21).are_too_many(), "{size}");
            assert!(!repeats_of(size, 20, 20).are_too_many(), "{size}");
        }
    }
}
