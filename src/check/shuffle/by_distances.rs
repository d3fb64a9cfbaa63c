//! Could these boards have been drawn uniformly?

use std::borrow::Borrow;

use crate::{Answer, Board, Error, Histogram, Oracle, Puzzle, Result, error::invalid};

/// Pearson's test is sound only for groups that expect at least this many boards.
const LEAST_EXPECTED: f64 = 5.0;

/// A shuffler's boards beside the exact distribution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShuffleCheck {
    /// The goal.
    pub goal: Board,
    /// All its boards at each distance.
    pub exact: Histogram,
    /// The shuffler's boards at each distance.
    pub boards: Vec<u64>,
    /// The shuffler's boards that cannot reach the goal.
    pub unsolvable: u64,
}

impl ShuffleCheck {
    /// A fair shuffler is called biased this often.
    pub const SIGNIFICANCE: f64 = 0.001;

    /// A check with no boards yet. It counts all the states of `goal`.
    pub fn new(oracle: &Oracle, goal: &Board) -> Result<Self> {
        let exact = oracle.histogram(goal)?;
        Ok(Self { goal: goal.clone(), boards: vec![0; exact.states().len()], exact, unsolvable: 0 })
    }

    /// Fails unless `goal` is its own, but for the names of the tiles.
    pub fn expect_goal(&self, goal: &Board) -> Result<()> {
        expect_alike(&self.goal, goal)
    }

    /// Counts more boards.
    pub fn add(&mut self, oracle: &Oracle, puzzles: &[impl Borrow<Puzzle>]) -> Result<()> {
        puzzles.iter().try_for_each(|puzzle| self.expect_goal(puzzle.borrow().goal()))?;
        oracle.distances(puzzles)?.into_iter().try_for_each(|answer| {
            let count = match answer {
                Answer::Found(distance) => self.boards.get_mut(distance as usize),
                Answer::Unreachable => Some(&mut self.unsolvable),
                Answer::Limit(stop) => {
                    let cause = format!("the {} limit ended a search; raise it", stop.limit);
                    return Err(Error::OutOfReach(cause));
                }
            };
            count.map(|count| *count += 1).ok_or_else(|| invalid!("the table is wrong; verify it"))
        })
    }

    /// The boards that can reach the goal.
    pub fn solvable(&self) -> u64 {
        self.boards.iter().sum()
    }

    /// Their mean distance, if there are any.
    pub fn mean(&self) -> Option<f64> {
        (self.solvable() > 0).then(|| Histogram(self.boards.clone()).mean())
    }

    /// Whether a fair shuffler would hardly give their distances.
    pub fn is_biased(&self) -> bool {
        self.exact.p_value(&self.boards).is_some_and(|p| p < Self::SIGNIFICANCE)
    }
}

pub(super) fn expect_alike(first: &Board, goal: &Board) -> Result<()> {
    if (goal.shape(), goal.blank()) == (first.shape(), first.blank()) {
        return Ok(());
    }
    Err(invalid!("the goal is {goal}, after {first}; give one shape and goal a file"))
}

impl Histogram {
    /// How many of `boards` uniform draws lie at each distance, on average.
    pub fn expected(&self, boards: u64) -> Vec<f64> {
        self.states()
            .iter()
            .map(|&states| boards as f64 * states as f64 / self.total() as f64)
            .collect()
    }

    /// The chance that uniform draws stray as far from this histogram as the `observed` counts at
    /// each distance do, by Pearson's chi-squared test. `None` if the boards are too few to tell.
    pub fn p_value(&self, observed: &[u64]) -> Option<f64> {
        // Neighbouring distances are pooled, as (observed, expected), until they expect enough.
        let mut groups: Vec<(f64, f64)> = Vec::new();
        for (distance, expected) in self.expected(observed.iter().sum()).into_iter().enumerate() {
            let boards = observed.get(distance).copied().unwrap_or(0) as f64;
            match groups.last_mut() {
                Some(group) if group.1 < LEAST_EXPECTED => {
                    *group = (group.0 + boards, group.1 + expected)
                }
                _ => groups.push((boards, expected)),
            }
        }
        // An odd number of groups has an even number of degrees of freedom, whose tail is a plain sum.
        while groups.len().is_multiple_of(2) || groups.last()?.1 < LEAST_EXPECTED {
            let (last, group) = (groups.pop()?, groups.last_mut()?);
            *group = (group.0 + last.0, group.1 + last.1);
        }
        let half = groups
            .iter()
            .map(|(boards, expected)| (boards - expected).powi(2) / expected)
            .sum::<f64>()
            / 2.0;
        let terms = (1..=groups.len() / 2)
            .scan((-half).exp(), |term, i| Some(std::mem::replace(term, *term * half / i as f64)));
        (groups.len() > 1).then(|| terms.sum::<f64>().min(1.0))
    }
}
