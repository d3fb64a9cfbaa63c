//! The rectangle of the board that the beam search has not placed yet, and the choice of the next
//! row or column to place.

use std::ops::Range;

use crate::{
    Board, Metric, Puzzle, Shape,
    search::coordinates::{COLUMN, ROW, other_axis},
};

/// The rows and the columns that have not been placed. Each array here is indexed by an axis,
/// [`ROW`] or [`COLUMN`].
pub(super) struct Window {
    /// The shape of the whole board.
    shape: Shape,
    /// The numbers of the rows and of the columns that are still in the window.
    lines: [Range<usize>; 2],
    /// The numbers of rows and of columns that are left to the oracle.
    final_size: [usize; 2],
    /// The row and the column of the blank in the goal. They always stay in the window.
    goal_blank: [usize; 2],
}

impl Window {
    /// Returns the window that covers the whole board.
    pub fn new(goal: &Board, metric: Metric) -> Self {
        let shape = goal.shape();
        Self {
            shape,
            lines: [0..shape.rows(), 0..shape.cols()],
            final_size: final_size(shape, metric),
            goal_blank: shape.row_and_col(goal.blank()).into(),
        }
    }

    /// Removes the next row or column to place from the window, and returns its cells. Returns
    /// `None` once the window is small enough for the oracle.
    pub fn take_next_line(&mut self) -> Option<Vec<usize>> {
        let axis = self.axis_to_shrink()?;

        // Of the two outer lines, this takes the one that is farther from the goal's blank.
        let lines = &mut self.lines[axis];
        let blank = self.goal_blank[axis];
        let first_is_farther = blank - lines.start >= lines.end - 1 - blank;
        let line = if first_is_farther { lines.next() } else { lines.next_back() }?;

        let columns = self.shape.cols();
        let cell_at = |position| {
            if axis == ROW { line * columns + position } else { position * columns + line }
        };
        Some(self.lines[other_axis(axis)].clone().map(cell_at).collect())
    }

    /// Returns the axis that should lose a line next, or `None` if neither has too many lines. If
    /// both have too many, it is the axis that has more, and in a tie the rows.
    fn axis_to_shrink(&self) -> Option<usize> {
        let rows = self.lines[ROW].len();
        let columns = self.lines[COLUMN].len();
        let has_spare_rows = rows > self.final_size[ROW];
        let has_spare_columns = columns > self.final_size[COLUMN];
        if has_spare_rows && (!has_spare_columns || rows >= columns) {
            Some(ROW)
        } else if has_spare_columns {
            Some(COLUMN)
        } else {
            None
        }
    }

    /// Returns the part of `board` and `goal` that is inside the window, as a puzzle of its own.
    /// Its tiles are renumbered from 0, and keep their relative order.
    pub fn puzzle_inside(&self, board: &Board, goal: &Board) -> Puzzle {
        let shape = Shape::checked(self.lines[ROW].len(), self.lines[COLUMN].len())
            .expect("at least two rows and two columns are left");
        let goal_tiles = self.tiles_inside(goal);
        let new_number = |tile: &u8| goal_tiles.iter().filter(|&other| other < tile).count() as u8;
        let renumbered = |tiles: &[u8]| {
            let tiles: Vec<u8> = tiles.iter().map(new_number).collect();
            Board::from_permutation(shape, &tiles)
        };
        Puzzle::from_same_shape(renumbered(&self.tiles_inside(board)), renumbered(&goal_tiles))
    }

    /// Returns the tiles of `board` that are inside the window, row by row.
    fn tiles_inside(&self, board: &Board) -> Vec<u8> {
        let mut tiles = Vec::new();
        for row in self.lines[ROW].clone() {
            let from_row_start = &board.tiles()[row * self.shape.cols()..];
            tiles.extend_from_slice(&from_row_start[self.lines[COLUMN].clone()]);
        }
        tiles
    }
}

/// Returns the numbers of rows and of columns that are left to the oracle. That is a 4x4, or at
/// most 12 cells on a narrower board or in the multi-tile metric.
fn final_size(shape: Shape, metric: Metric) -> [usize; 2] {
    let narrow_side = shape.rows().min(shape.cols());
    let [short, long] = if narrow_side == 2 {
        [2, 6]
    } else if narrow_side == 3 || metric == Metric::Multi {
        [3, 4]
    } else {
        [4, 4]
    };
    let [rows, columns] = if shape.rows() <= shape.cols() { [short, long] } else { [long, short] };
    [shape.rows().min(rows), shape.cols().min(columns)]
}
