//! This file computes two facts about the boards that can reach a goal: how many there are, and
//! whether their tiles are in an even or an odd permutation.
//!
//! Both facts depend only on the goal's **class**, which is its shape and the cell of its blank. A
//! shape that is wider than it is tall is transposed first.

use super::digits::FACTORIAL;
use crate::puzzle::Class;

impl Class {
    /// Returns the number of boards that can reach the goal.
    pub(crate) fn states(self) -> u64 {
        FACTORIAL[self.shape.cells()] / 2
    }

    /// Takes the solvable boards that have the blank in `cell`. Returns whether their tiles, read
    /// row by row, are an odd permutation of the goal's tiles. An odd permutation is one whose
    /// Lehmer digits have an odd sum.
    ///
    /// A vertical move carries one tile past `cols - 1` other tiles. Each tile that it passes flips
    /// the parity.
    pub(crate) fn is_odd(self, cell: usize) -> bool {
        let (row, _) = self.shape.row_and_col(cell);
        let (goal_row, _) = self.shape.row_and_col(self.blank);
        (self.shape.cols() - 1) * (row + goal_row) % 2 == 1
    }
}
