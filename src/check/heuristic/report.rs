//! Defines the result of checking a heuristic. The result stores counts and sums, and computes
//! statistics from them, such as the mean error.

use crate::Puzzle;

/// How a heuristic compares with the true distances.
///
/// Below, a board's *value* is the heuristic's estimate of its distance. Values may have fractions.
/// So an excess of at most 10⁻⁹ is treated as a rounding error, and is not counted as an
/// overestimate or an inconsistency.
///
/// ```
/// use tilebase::{Board, HeuristicCheck, Oracle, Resources};
///
/// let distances = Oracle::default().all_distances(&"123456780".parse()?)?;
/// let blank_row = |board: &Board| 1.5 * (2 - board.blank() / 3) as f64;
/// let check = HeuristicCheck::of_function(&distances, blank_row, &Resources::new())?;
/// assert_eq!(check.counterexample.unwrap().distance, 1);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HeuristicCheck {
    /// The number of boards whose value is above their distance. If this is 0, the heuristic is
    /// admissible on the boards that were checked.
    pub overestimates: u64,
    /// The number of pairs of neighbouring boards whose values differ by more than one. If this is
    /// 0, the heuristic is consistent on the pairs that were compared.
    pub inconsistent: u64,
    /// The overestimated board that is nearest the goal. If several boards are equally near, this
    /// is the board with the lowest index. When a list or a sample is checked, it is the board that
    /// comes first in that list or sample.
    pub counterexample: Option<Counterexample>,
    /// The number of pairs of neighbouring boards that were compared. If this is 0, consistency
    /// was not tested.
    pub pairs: u64,
    /// The largest amount by which a board's value exceeds its distance, or 0 if no board is
    /// overestimated.
    pub worst_overestimate: f64,
    /// True if only a random sample of boards was checked, because a table of all distances does
    /// not fit in memory. A sample cannot prove that the heuristic is admissible.
    pub is_sample: bool,
    /// For each distance, the sum of the values of the boards at that distance.
    pub(super) values_by_distance: Vec<Sum>,
    /// The sum of `|value - distance|` over all boards.
    pub(super) absolute_errors: f64,
    /// The sum of `(value - distance)²` over all boards.
    pub(super) square_errors: f64,
    /// The sum from which the [best move accuracy](Self::best_move_accuracy) is computed. Each
    /// board whose moves could be judged adds a chance from 0 to 1. It is the chance that the move
    /// to a neighbour with the lowest value is optimal.
    pub(super) best_move_chances: Sum,
}

/// A board whose heuristic value is above its true distance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// The heuristic's value for the board.
    pub value: f64,
    /// The board's true distance.
    pub distance: u32,
    /// The board's index, or its position in a list. If two counterexamples are equally near the
    /// goal, the one with the lower `number` is kept.
    pub(super) number: u64,
}

/// A running total, and the number of boards that have added a term to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sum {
    pub boards: u64,
    pub total: f64,
}

impl Sum {
    /// Adds the term of one more board.
    #[inline(always)]
    pub fn add(&mut self, term: f64) {
        self.boards += 1;
        self.total += term;
    }

    /// Adds the sum of some other boards.
    pub fn merge(&mut self, other: Self) {
        self.boards += other.boards;
        self.total += other.total;
    }

    /// Returns the mean of the terms, or `None` if there are no boards.
    fn mean(self) -> Option<f64> {
        (self.boards > 0).then(|| self.total / self.boards as f64)
    }
}

impl HeuristicCheck {
    /// Returns the number of boards that were checked.
    pub fn boards(&self) -> u64 {
        self.values_by_distance.iter().map(|sum| sum.boards).sum()
    }

    /// Returns the mean of `distance - value`, or `None` if no board was checked. It is positive
    /// for a heuristic that underestimates.
    pub fn mean_error(&self) -> Option<f64> {
        let errors = self.by_distance().map(|(distance, boards, mean_value)| {
            (f64::from(distance) - mean_value) * boards as f64
        });
        self.per_board(errors.sum())
    }

    /// Returns the mean of `|distance - value|`, or `None` if no board was checked.
    pub fn mean_absolute_error(&self) -> Option<f64> {
        self.per_board(self.absolute_errors)
    }

    /// Returns the square root of the mean of `(distance - value)²`, or `None` if no board was
    /// checked.
    pub fn root_mean_square_error(&self) -> Option<f64> {
        self.per_board(self.square_errors).map(f64::sqrt)
    }

    /// Returns how often the heuristic chooses an optimal move, as a fraction from 0 to 1. The
    /// heuristic chooses the move to the neighbour with the lowest value. If several neighbours
    /// have that value, each of them is equally likely to be chosen.
    ///
    /// A board counts only if it is not the goal, and the values and distances of its neighbours
    /// are all known. Returns `None` if there is no such board.
    pub fn best_move_accuracy(&self) -> Option<f64> {
        self.best_move_chances.mean()
    }

    /// Returns `(distance, number of boards, their mean value)` for each distance at which a board
    /// was checked. The smallest distance comes first.
    pub fn by_distance(&self) -> impl Iterator<Item = (u32, u64, f64)> {
        let rows = (0..).zip(&self.values_by_distance);
        rows.filter_map(|(distance, sum)| Some((distance, sum.boards, sum.mean()?)))
    }

    /// Divides `total` by the number of boards checked. Returns `None` if there are none.
    fn per_board(&self, total: f64) -> Option<f64> {
        Sum { boards: self.boards(), total }.mean()
    }
}
