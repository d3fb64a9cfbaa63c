//! The Manhattan distance, which adds up the rows and columns between each tile and its goal cell.

use super::tile_costs::TileCosts;
use crate::Board;

impl TileCosts {
    /// Returns the Manhattan distance to `goal`. With `count_blank` it counts the blank as a tile,
    /// and can then overestimate.
    pub fn manhattan(goal: &Board, count_blank: bool) -> Self {
        Self::new(goal, count_blank, |cell, goal_cell| goal.shape().steps_between(cell, goal_cell))
    }
}
