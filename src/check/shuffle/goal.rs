//! Makes sure that all boards in one test of a shuffler have equivalent goals. Two goals are
//! *equivalent* if they have the same shape, and have the blank in the same cell.

use crate::{Board, Result, error::invalid};

/// Fails unless `goal` is equivalent to `first_goal`. Equivalent goals differ only in the numbers
/// on their tiles, so their boards have the same statistics.
pub(super) fn expect_equivalent_goal(first_goal: &Board, goal: &Board) -> Result<()> {
    if goal.shape() == first_goal.shape() && goal.blank() == first_goal.blank() {
        return Ok(());
    }
    Err(invalid!(
        "the goal is {goal}, but earlier boards had {first_goal}; test one shape and goal at a time"
    ))
}
