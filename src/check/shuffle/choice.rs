//! Chooses between the two tests of whether a shuffler is fair, and gives them one interface.
//!
//! A *shuffler* is any program that makes random boards. It is fair, or *uniform*, if every
//! solvable board is equally likely.

use std::borrow::Borrow;

use super::{
    by_distances::ShuffleCheck, by_means::ShuffleMoments, goal::expect_equivalent_goal,
    repeats::Repeats,
};
use crate::{Board, Error, Oracle, Puzzle, Result};

/// The best available test of whether a shuffler draws its boards uniformly.
///
/// The test compares the boards' distances with the exact distribution, if that distribution can be
/// computed. Otherwise it compares a few averages, such as the average Manhattan distance, with
/// their exact values. It also counts the boards that are unsolvable, and those that repeat.
///
/// ```
/// use tilebase::{Goal, Oracle, Puzzle, SampleRequest, ShuffleTest};
///
/// let oracle = Oracle::default();
/// let goal = Goal::Last.board("6x6".parse()?)?;
/// let mut test = ShuffleTest::new(&oracle, &goal)?;
/// assert!(test.by_means().is_some());
///
/// // Fifty random moves are far too few to shuffle a 6x6.
/// let mut request = SampleRequest::new(&goal, 100, 1);
/// request.scramble = Some(50);
/// for (board, _) in request.draw(&oracle)? {
///     test.add(&oracle, &[Puzzle::new(board, goal.clone())?])?;
/// }
/// assert_eq!(test.is_biased(), Some(true));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ShuffleTest {
    method: Method,
    repeats: Repeats,
}

#[derive(Clone, Debug)]
enum Method {
    /// The boards' distances are compared with the exact number of boards at each distance.
    ByDistances(ShuffleCheck),
    /// The distances are not known, so a few averages are compared with their exact values.
    ByMeans(ShuffleMoments),
}

impl ShuffleTest {
    /// Chooses the test for boards with this `goal`, and starts it with no boards.
    ///
    /// The test uses distances if the oracle has a table of all distances to `goal`. It also uses
    /// distances if the shape is [in reach](Oracle::is_in_reach), and there is enough memory to
    /// count the boards at each distance. This function then counts them.
    ///
    /// Fails if the counting is cancelled. Also fails if the oracle is [restricted to one
    /// table](Oracle::use_table), and that table cannot be used for `goal`.
    pub fn new(oracle: &Oracle, goal: &Board) -> Result<Self> {
        Ok(Self { method: Self::choose_method(oracle, goal)?, repeats: Repeats::new(goal.shape()) })
    }

    fn choose_method(oracle: &Oracle, goal: &Board) -> Result<Method> {
        if oracle.is_in_reach(goal.shape()) || oracle.offers_full_table(goal)? {
            match ShuffleCheck::new(oracle, goal) {
                Ok(check) => return Ok(Method::ByDistances(check)),
                Err(Error::Memory { .. } | Error::TooLarge { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Method::ByMeans(ShuffleMoments::new(goal)))
    }

    /// Returns the test of the boards' distances, if that test was chosen.
    pub fn by_distances(&self) -> Option<&ShuffleCheck> {
        match &self.method {
            Method::ByDistances(check) => Some(check),
            Method::ByMeans(_) => None,
        }
    }

    /// Returns the test of a few averages, if that test was chosen because the distances are not
    /// known.
    pub fn by_means(&self) -> Option<&ShuffleMoments> {
        match &self.method {
            Method::ByDistances(_) => None,
            Method::ByMeans(check) => Some(check),
        }
    }

    /// Returns the count of boards that repeat an earlier board.
    pub fn repeats(&self) -> &Repeats {
        &self.repeats
    }

    /// Returns the goal that the test was started with.
    pub fn goal(&self) -> &Board {
        match &self.method {
            Method::ByDistances(check) => &check.goal,
            Method::ByMeans(check) => &check.goal,
        }
    }

    /// Fails unless `goal` has the same shape as the test's goal, and has its blank in the same
    /// cell.
    ///
    /// [`add`](Self::add) makes this check too. Call `expect_goal` for each puzzle first, if you
    /// need to know which puzzle has the wrong goal.
    pub fn expect_goal(&self, goal: &Board) -> Result<()> {
        expect_equivalent_goal(self.goal(), goal)
    }

    /// Adds the start boards of `puzzles` to the test.
    ///
    /// Fails if [`expect_goal`](Self::expect_goal) refuses a puzzle's goal. A test that uses
    /// distances also fails if the oracle cannot find a distance.
    pub fn add(&mut self, oracle: &Oracle, puzzles: &[impl Borrow<Puzzle>]) -> Result<()> {
        match &mut self.method {
            Method::ByDistances(check) => check.add(oracle, puzzles)?,
            Method::ByMeans(check) => check.add(puzzles)?,
        }
        for puzzle in puzzles {
            self.repeats.add(puzzle.borrow());
        }
        Ok(())
    }

    /// Returns how many of the added boards can reach their goal.
    pub fn solvable(&self) -> u64 {
        match &self.method {
            Method::ByDistances(check) => check.solvable(),
            Method::ByMeans(check) => check.solvable,
        }
    }

    /// Returns how many of the added boards cannot reach their goal.
    pub fn unsolvable(&self) -> u64 {
        match &self.method {
            Method::ByDistances(check) => check.unsolvable,
            Method::ByMeans(check) => check.unsolvable,
        }
    }

    /// Returns whether a uniform shuffle is very unlikely to give the distances or the averages of
    /// the solvable boards. Returns `None` if there are too few boards to decide. See
    /// [`ShuffleCheck::SIGNIFICANCE`].
    pub fn is_biased(&self) -> Option<bool> {
        match &self.method {
            Method::ByDistances(check) => {
                let has_enough_boards = check.exact.p_value(&check.boards).is_some();
                has_enough_boards.then(|| check.is_biased())
            }
            Method::ByMeans(check) => check.is_biased(),
        }
    }

    /// Returns true if no board is unsolvable, no bias was detected, and the boards do not repeat
    /// too often. The test also passes if there are too few boards to detect a bias.
    pub fn passes(&self) -> bool {
        self.unsolvable() == 0 && self.is_biased() != Some(true) && !self.repeats.are_too_many()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, Resources, SampleRequest};

    fn goal(size: &str) -> Board {
        Goal::Last.board(size.parse().unwrap()).unwrap()
    }

    /// Returns the test of the boards that `request` draws.
    fn test_of(request: &SampleRequest) -> ShuffleTest {
        let oracle = Oracle::default();
        let mut test = ShuffleTest::new(&oracle, &request.goal).unwrap();
        for (board, _) in request.draw(&oracle).unwrap() {
            test.add(&oracle, &[Puzzle::from_same_shape(board, request.goal.clone())]).unwrap();
        }
        test
    }

    #[test]
    fn distances_are_used_only_for_shapes_in_reach() {
        let oracle = Oracle::default();
        assert!(ShuffleTest::new(&oracle, &goal("2x3")).unwrap().by_distances().is_some());
        assert!(ShuffleTest::new(&oracle, &goal("5x5")).unwrap().by_means().is_some());
    }

    #[test]
    fn means_are_used_if_the_count_does_not_fit_in_memory() {
        let oracle = Oracle::new(Resources::new().max_memory(1 << 20));
        assert!(ShuffleTest::new(&oracle, &goal("4x4")).unwrap().by_means().is_some());
    }

    #[test]
    fn either_test_passes_uniform_boards_and_fails_short_scrambles() {
        for size in ["2x4", "5x5"] {
            let mut request = SampleRequest::new(&goal(size), 100, 1);
            let uniform = test_of(&request);
            assert_eq!(uniform.solvable(), 100, "{size}");
            assert_eq!(uniform.is_biased(), Some(false), "{size}");
            assert!(uniform.passes(), "{size}");

            request.scramble = Some(15);
            let scrambled = test_of(&request);
            assert_eq!(scrambled.is_biased(), Some(true), "{size}");
            assert!(!scrambled.passes(), "{size}");
        }
    }

    #[test]
    fn a_few_boards_pass_unless_they_are_unsolvable() {
        for size in ["2x4", "5x5"] {
            let mut request = SampleRequest::new(&goal(size), 3, 1);
            let solvable = test_of(&request);
            assert_eq!(solvable.is_biased(), None, "{size}");
            assert!(solvable.passes(), "{size}");

            request.unsolvable = true;
            let unsolvable = test_of(&request);
            assert_eq!(unsolvable.unsolvable(), 3, "{size}");
            assert!(!unsolvable.passes(), "{size}");
        }
    }
}
