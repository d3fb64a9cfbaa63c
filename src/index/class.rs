//! Says how many boards can reach a goal, and which parity their orders have.
//!
//! Both depend only on the goal's class: its upright shape, and the cell of its blank.

use super::digits::FACTORIAL;
use crate::puzzle::Class;

impl Class {
    /// Returns the number of boards that can reach the goal.
    pub(crate) fn states(self) -> u64 {
        FACTORIAL[self.shape.cells()] / 2
    }

    /// Returns whether the solvable boards with the blank in `cell` have an odd sum of digits.
    ///
    /// A vertical move carries one tile past `cols - 1` others, and passing a tile flips the
    /// parity.
    pub(crate) fn is_odd(self, cell: usize) -> bool {
        let (row, _) = self.shape.row_and_col(cell);
        let (goal_row, _) = self.shape.row_and_col(self.blank);
        (self.shape.cols() - 1) * (row + goal_row) % 2 == 1
    }
}
