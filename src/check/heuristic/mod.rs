//! Is a heuristic admissible? Is it consistent? Asked of every board, since a sample can miss
//! the handful that say no.

mod estimator;
mod some;
mod values;
mod whole;

pub use estimator::Estimator;
pub use values::HeuristicValues;

use crate::{Board, Error, Oracle, Puzzle, Result, error::invalid};

/// Fractional values are forgiven this much rounding.
const TOLERANCE: f64 = 1e-9;

/// How a heuristic compares with the true distances.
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
    /// The boards whose value is above their distance. With none, the heuristic is admissible.
    pub overestimates: u64,
    /// The pairs of neighbours whose values differ by more than one. With none, it is consistent.
    pub inconsistent: u64,
    /// The overestimated board nearest the goal; of several, the first by index, or as given or drawn.
    pub counterexample: Option<Counterexample>,
    /// The pairs of neighbours that were compared. With none, consistency is untested.
    pub pairs: u64,
    /// The most by which a value is above its distance, or 0.
    pub worst_overestimate: f64,
    /// Whether no table fits, so that the boards are a sample. That cannot prove it admissible.
    pub is_sample: bool,
    /// For each distance, the boards and the sum of their values.
    sums: Vec<(u64, f64)>,
    absolute_errors: f64,
    square_errors: f64,
    /// The boards whose moves were judged, and the sum of their chances of an optimal one.
    choices: (u64, f64),
}

/// For each of some boards, the moves to its neighbours of the lowest value.
struct Choices<const N: usize> {
    least: [f64; N],
    /// How many there are, and above 32 bits how many of them are optimal.
    tallies: [u64; N],
}

impl<const N: usize> Choices<N> {
    const NONE: Self = Self { least: [f64::INFINITY; N], tallies: [0; N] };

    /// A further neighbour of each board. With masks for branches, the boards go side by side.
    #[inline(never)]
    fn offer(&mut self, values: &[f64; N], are_nearer: &[bool; N]) {
        let mask = |condition: bool| u64::from(condition).wrapping_neg();
        for at in 0..N {
            let (least, value, tally) =
                (self.least[at], values[at], u64::from(are_nearer[at]) << 32 | 1);
            self.tallies[at] =
                (self.tallies[at] & mask(least <= value)) + (tally & mask(value <= least));
            self.least[at] = if least < value { least } else { value };
        }
    }

    /// For each board, the chance that one of those moves is optimal.
    fn chances(&self) -> impl Iterator<Item = f64> {
        self.tallies.iter().map(|&it| f64::from((it >> 32) as u32) / f64::from(it as u32))
    }
}

/// A board that a heuristic overestimates.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board and its goal.
    pub puzzle: Puzzle,
    /// The heuristic's value.
    pub value: f64,
    /// The true distance.
    pub distance: u32,
    index: u64,
}

impl HeuristicCheck {
    /// Checks it on every board. Where no table fits, it checks up to `count` scrambles of all
    /// lengths instead, as far as a short search tells their distance, and only then asks for a `seed`.
    pub fn of_space(
        oracle: &Oracle,
        goal: &Board,
        estimator: &Estimator<'_>,
        count: u64,
        seed: impl FnOnce() -> u64,
    ) -> Result<Self> {
        let whole = match estimator {
            Estimator::Named(heuristic, blank) => {
                Self::of_heuristic(oracle, goal, heuristic.clone(), *blank)
            }
            Estimator::Batches(_) => Self::of_batches(oracle, goal, estimator),
        };
        match whole {
            Err(Error::Memory { .. } | Error::TooLarge { .. }) => {
                Self::of_sample(oracle, goal, estimator, count, seed())
            }
            whole => whole,
        }
    }

    /// The boards checked.
    pub fn boards(&self) -> u64 {
        self.sums.iter().map(|(boards, _)| boards).sum()
    }

    /// The mean of the distance less the value.
    pub fn mean_error(&self) -> Option<f64> {
        let errors = self
            .by_distance()
            .map(|(distance, boards, value)| (f64::from(distance) - value) * boards as f64);
        (self.boards() > 0).then(|| errors.sum::<f64>() / self.boards() as f64)
    }

    /// The mean of how far the value is from the distance, on either side.
    pub fn mean_absolute_error(&self) -> Option<f64> {
        (self.boards() > 0).then(|| self.absolute_errors / self.boards() as f64)
    }

    /// The root of the mean of that error's square.
    pub fn root_mean_square_error(&self) -> Option<f64> {
        (self.boards() > 0).then(|| (self.square_errors / self.boards() as f64).sqrt())
    }

    /// How often the move to the neighbour of the lowest value is optimal; ties share evenly. It
    /// counts the boards, but for the goal, whose neighbours' values and distances are all known.
    pub fn best_move_accuracy(&self) -> Option<f64> {
        (self.choices.0 > 0).then(|| self.choices.1 / self.choices.0 as f64)
    }

    /// Each distance that has boards, with their number and their mean value.
    pub fn by_distance(&self) -> impl Iterator<Item = (u32, u64, f64)> {
        let rows = (0..).zip(&self.sums).filter(|(_, (boards, _))| *boards > 0);
        rows.map(|(distance, &(boards, sum))| (distance, boards, sum / boards as f64))
    }

    #[inline(always)]
    fn add(
        &mut self,
        (board, goal, index): (&Board, &Board, u64),
        value: f64,
        distance: u32,
    ) -> Result<()> {
        expect_finite(board, value)?;
        self.count(distance as usize, (1, value));
        let excess = value - f64::from(distance);
        self.absolute_errors += excess.abs();
        self.square_errors += excess * excess;
        if excess > TOLERANCE {
            self.overestimates += 1;
            self.worst_overestimate = self.worst_overestimate.max(excess);
            let puzzle = Puzzle::new(board.clone(), goal.clone())?;
            self.offer(Counterexample { puzzle, value, distance, index });
        }
        Ok(())
    }

    /// Takes the values of neighbours.
    #[inline(always)]
    fn add_pairs(&mut self, pairs: impl IntoIterator<Item = (f64, f64)>) {
        let count = |(all, jumps), (a, b): (f64, f64)| {
            (all + 1, jumps + u64::from((a - b).abs() > 1.0 + TOLERANCE))
        };
        (self.pairs, self.inconsistent) =
            pairs.into_iter().fold((self.pairs, self.inconsistent), count);
    }

    #[inline(always)]
    fn add_choices(&mut self, chances: impl IntoIterator<Item = f64>) {
        self.choices = chances.into_iter().fold(self.choices, |(all, sum), it| (all + 1, sum + it));
    }

    fn merge(&mut self, other: Self) {
        self.overestimates += other.overestimates;
        self.inconsistent += other.inconsistent;
        self.pairs += other.pairs;
        self.worst_overestimate = self.worst_overestimate.max(other.worst_overestimate);
        self.absolute_errors += other.absolute_errors;
        self.square_errors += other.square_errors;
        self.choices = (self.choices.0 + other.choices.0, self.choices.1 + other.choices.1);
        other.counterexample.into_iter().for_each(|example| self.offer(example));
        other.sums.into_iter().enumerate().for_each(|(distance, sums)| self.count(distance, sums));
    }

    #[inline]
    fn count(&mut self, distance: usize, (boards, sum): (u64, f64)) {
        if self.sums.len() <= distance {
            self.sums.resize(distance + 1, (0, 0.0));
        }
        self.sums[distance].0 += boards;
        self.sums[distance].1 += sum;
    }

    fn offer(&mut self, new: Counterexample) {
        let key = |example: &Counterexample| (example.distance, example.index);
        if self.counterexample.as_ref().is_none_or(|old| key(&new) < key(old)) {
            self.counterexample = Some(new);
        }
    }
}

#[inline]
fn expect_finite(board: &Board, value: f64) -> Result<()> {
    if value.is_finite() {
        return Ok(());
    }
    Err(invalid!("the heuristic gives {value} for {board}; it must give a finite number"))
}
