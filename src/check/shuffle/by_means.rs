//! Could these boards have been drawn uniformly? Asked where no table knows their distances.
//!
//! Each figure is a sum of one cost for each tile and its cell. Over all arrangements the mean and
//! the variance of such a sum are known exactly (Hoeffding, 1951), and over the solvable half they
//! are the same, since swapping two other tiles changes the half.

use std::borrow::Borrow;

use super::by_distances::expect_alike;
use crate::{Board, Puzzle, Result, ShuffleCheck};

/// A mean of fewer boards is too far from normal.
const LEAST_BOARDS: u64 = 30;

/// From whether a tile is the blank, and its steps from home.
type TileCost = fn(bool, usize) -> usize;

const FIGURES: [(&str, TileCost); 4] = [
    ("manhattan", |is_blank, steps| if is_blank { 0 } else { steps }),
    ("misplaced", |is_blank, steps| usize::from(!is_blank && steps > 0)),
    ("blank_steps", |is_blank, steps| if is_blank { steps } else { 0 }),
    ("blank_parity", |is_blank, steps| if is_blank { steps % 2 } else { 0 }),
];

/// A shuffler's boards beside what is known exactly of a uniform shuffle, on any shape.
///
/// ```
/// use tilebase::{Goal, Puzzle, Resources, Sample, ShuffleMoments};
///
/// let goal = Goal::Last.board("6x6".parse()?)?;
/// let mut check = ShuffleMoments::new(&goal);
/// for (board, _) in Sample::solvable(&goal, 100, 1, &Resources::new())? {
///     check.add(&[Puzzle::new(board, goal.clone())?])?;
/// }
/// assert_eq!(check.is_biased(), Some(false));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShuffleMoments {
    /// The goal.
    pub goal: Board,
    /// The shuffler's boards that can reach it.
    pub solvable: u64,
    /// Those that cannot.
    pub unsolvable: u64,
    sums: [u64; FIGURES.len()],
}

/// One figure of a shuffler's solvable boards.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Moment {
    /// `manhattan`, `misplaced`, `blank_steps` (from its goal cell) or `blank_parity` (of those).
    pub name: &'static str,
    /// Its mean over the boards.
    pub mean: f64,
    /// Its exact mean under a uniform shuffle.
    pub expected: f64,
    /// The difference, in standard errors.
    pub z: f64,
}

impl ShuffleMoments {
    /// A check with no boards yet.
    pub fn new(goal: &Board) -> Self {
        Self { goal: goal.clone(), solvable: 0, unsolvable: 0, sums: Default::default() }
    }

    /// Counts more boards. Fails unless their goal is its own, but for the names of the tiles.
    pub fn add(&mut self, puzzles: &[impl Borrow<Puzzle>]) -> Result<()> {
        for puzzle in puzzles.iter().map(Borrow::borrow) {
            expect_alike(&self.goal, puzzle.goal())?;
            if !puzzle.is_solvable() {
                self.unsolvable += 1;
                continue;
            }
            self.solvable += 1;
            let mut homes = [0; 256];
            (0..).zip(puzzle.goal().tiles()).for_each(|(cell, &it)| homes[usize::from(it)] = cell);
            for (cell, &tile) in puzzle.start().tiles().iter().enumerate() {
                let steps = puzzle.shape().steps_between(cell, homes[usize::from(tile)]);
                for (sum, (_, cost)) in self.sums.iter_mut().zip(FIGURES) {
                    *sum += cost(tile == 0, steps) as u64;
                }
            }
        }
        Ok(())
    }

    /// Each figure, if any board is solvable.
    pub fn moments(&self) -> impl Iterator<Item = Moment> {
        let boards = self.solvable as f64;
        let moment = move |((name, cost), sum): ((_, TileCost), u64)| {
            let ((expected, variance), mean) = (self.exact(cost), sum as f64 / boards);
            Moment { name, mean, expected, z: (mean - expected) / (variance / boards).sqrt() }
        };
        FIGURES.into_iter().zip(self.sums).filter(|_| self.solvable > 0).map(moment)
    }

    /// Whether a fair shuffler would hardly give these figures; `None` if the boards are too few.
    pub fn is_biased(&self) -> Option<bool> {
        // This is above the normal tail, which leaves room for skew; and each figure gets its share.
        let chance = |moment: Moment| (-moment.z.powi(2) / 2.0).exp() * FIGURES.len() as f64;
        let is_biased = self.moments().any(|it| chance(it) < ShuffleCheck::SIGNIFICANCE);
        (self.solvable >= LEAST_BOARDS).then_some(is_biased)
    }

    /// The mean and the variance.
    fn exact(&self, cost: TileCost) -> (f64, f64) {
        let (shape, cells) = (self.goal.shape(), self.goal.shape().cells());
        let cost =
            |home, cell| cost(home == self.goal.blank(), shape.steps_between(home, cell)) as f64;
        let mean = |of: &dyn Fn(usize) -> f64| (0..cells).map(of).sum::<f64>() / cells as f64;
        let by_home: Vec<_> = (0..cells).map(|home| mean(&|cell| cost(home, cell))).collect();
        let by_cell: Vec<_> = (0..cells).map(|cell| mean(&|home| cost(home, cell))).collect();
        let all = mean(&|home| by_home[home]);
        let square = |home, cell| (cost(home, cell) - by_home[home] - by_cell[cell] + all).powi(2);
        let squares = mean(&|home| mean(&|cell| square(home, cell))) * (cells * cells) as f64;
        (all * cells as f64, squares / (cells - 1) as f64)
    }
}
