//! Makes sure that all boards in one shuffle test have equivalent goals.

use crate::{Board, Result, error::invalid};

/// Fails unless `goal` has the same shape as `first_goal`, and its blank in the same cell. Such
/// goals differ only in the names of their tiles, so their boards have the same statistics.
pub(super) fn expect_equivalent_goal(first_goal: &Board, goal: &Board) -> Result<()> {
    if goal.shape() == first_goal.shape() && goal.blank() == first_goal.blank() {
        return Ok(());
    }
    Err(invalid!(
        "the goal is {goal}, but earlier boards had {first_goal}; test one shape and goal at a time"
    ))
}
