//! Chooses the row or column that the beam search places next. To *place* a row or column is to
//! bring its tiles to their goal cells.
//!
//! A *line* is one row or one column. The *window* is the rectangle of cells that have not been
//! placed yet. It starts as the whole board, and loses one outer line at a time. When the window is
//! small enough, the oracle (tilebase's exact solver) solves the puzzle inside it.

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
    /// The range of rows and the range of columns that are still in the window.
    lines: [Range<usize>; 2],
    /// How many rows and how many columns the window has when the oracle solves it.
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
    /// `None` when the window is small enough for the oracle.
    pub fn take_next_line(&mut self) -> Option<Vec<usize>> {
        let axis = self.axis_to_shrink()?;

        // The window has two outer lines on this axis. Take the line that is farther from the goal
        // cell of the blank.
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

    /// Returns the axis that should lose a line next, or `None` if the window has its final size.
    /// If there are too many rows and also too many columns, it returns the axis that has more
    /// lines. In a tie, it returns [`ROW`].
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

    /// Returns the part of `board` and `goal` that is inside the window, as a separate puzzle. Its
    /// tiles are renumbered from 0, and keep their relative order.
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

/// Returns the size of the puzzle that the oracle solves, as `[rows, columns]`. It is normally a
/// 4x4. It has at most 12 cells if the board has only two or three rows or columns, or if the
/// metric is the multi-tile metric.
fn final_size(shape: Shape, metric: Metric) -> [usize; 2] {
    let shorter_length = shape.rows().min(shape.cols());
    let [short, long] = if shorter_length == 2 {
        [2, 6]
    } else if shorter_length == 3 || metric == Metric::Multi {
        [3, 4]
    } else {
        [4, 4]
    };
    let [rows, columns] = if shape.rows() <= shape.cols() { [short, long] } else { [long, short] };
    [shape.rows().min(rows), shape.cols().min(columns)]
}
