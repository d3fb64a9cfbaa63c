//! The linear-conflict heuristic, in its admissible form.
//!
//! Two tiles that are both in their goal row cannot pass each other unless one leaves the row and
//! comes back. That costs two moves which the Manhattan distance does not count. The same holds for
//! columns.
//!
//! One tile that steps aside lets any number of others pass, so adding two moves for each
//! conflicting *pair* would overestimate. Instead, the longest sequence of tiles that are already
//! in the right order may stay in the row, and each of the other tiles adds two moves.

use super::{evaluator::Evaluator, tile_costs::TileCosts};
use crate::{
    Board,
    search::{
        coordinates::{COLUMN, Coordinates, ROW, changed_axis, other_axis},
        state::{Slide, Tiles},
    },
};

/// The evaluator for the Manhattan distance plus linear conflicts.
pub(crate) struct LinearConflict {
    manhattan: TileCosts,
    coordinates: Coordinates,
}

/// One row or one column of the board.
#[derive(Clone, Copy)]
struct Line {
    /// Either [`ROW`] or [`COLUMN`].
    axis: usize,
    /// The number of the row or column, from 0.
    number: usize,
}

impl LinearConflict {
    pub fn new(goal: &Board) -> Self {
        Self { manhattan: TileCosts::manhattan(goal, false), coordinates: Coordinates::new(goal) }
    }

    /// Returns the extra moves that the conflicts in `line` cost. `tile_in` gives the tile in a
    /// cell.
    #[inline]
    fn conflict_moves(&self, line: Line, tile_in: impl Fn(usize) -> u8) -> u32 {
        let rows = self.coordinates.shape.rows();
        let columns = self.coordinates.shape.cols();
        let is_row = line.axis == ROW;
        let first_cell = if is_row { line.number * columns } else { line.number };
        let stride = if is_row { 1 } else { columns };
        let length = if is_row { columns } else { rows };

        // Patience sorting finds the longest increasing sequence. Each tile's key is its goal
        // position along the line. A tile covers the smallest pile top that is larger than its key,
        // or else starts a new pile. The number of piles is the length of the longest sequence, so
        // the number of tiles that cover another is the number that must leave the line.
        //
        // `pile_tops` has a bit for the key on top of each pile. A tile whose goal is in another
        // line gets no bit, and so changes nothing.
        let mut pile_tops = 0u32;
        let mut leaving_tiles = 0;
        for i in 0..length {
            let goal = self.coordinates.goal_position(tile_in(first_cell + i * stride));
            let belongs_in_line = usize::from(goal[line.axis]) == line.number;
            let key_bit = u32::from(belongs_in_line) << (goal[other_axis(line.axis)] % 16);
            let larger_tops = pile_tops & key_bit.wrapping_neg();
            let covered_top = larger_tops & larger_tops.wrapping_neg();
            leaving_tiles += u32::from(larger_tops != 0);
            pile_tops ^= key_bit | covered_top;
        }
        2 * leaving_tiles
    }
}

impl Evaluator for LinearConflict {
    /// The memo is the estimate.
    type Memo = u32;

    fn start(&self, state: &impl Tiles) -> u32 {
        let shape = self.coordinates.shape;
        let rows = (0..shape.rows()).map(|number| Line { axis: ROW, number });
        let columns = (0..shape.cols()).map(|number| Line { axis: COLUMN, number });
        let conflict_moves: u32 = rows
            .chain(columns)
            .map(|line| self.conflict_moves(line, |cell| state.tile(cell)))
            .sum();
        self.manhattan.start(state) + conflict_moves
    }

    fn resume(&self, _state: &impl Tiles, estimate: u32) -> u32 {
        estimate
    }

    /// A slide can change the conflicts of only one line: the tile's own goal row or column, and
    /// only if the tile enters or leaves it.
    #[inline]
    fn slide(&self, estimate: &u32, state: &impl Tiles, slide: Slide) -> u32 {
        let Slide { tile, from, to } = slide;
        let estimate = self.manhattan.slide(estimate, state, slide);

        let axis = changed_axis(from, to);
        let line = Line { axis, number: self.coordinates.goal_position(tile)[axis].into() };
        let is_in_line = |cell| usize::from(self.coordinates.position(cell)[axis]) == line.number;
        if !is_in_line(from) && !is_in_line(to) {
            return estimate;
        }

        // Reading `from` in place of `to`, and the reverse, shows the board after the slide.
        let swapped = |cell| if cell == from || cell == to { from + to - cell } else { cell };
        let moves_after = self.conflict_moves(line, |cell| state.tile(swapped(cell)));
        let moves_before = self.conflict_moves(line, |cell| state.tile(cell));
        estimate + moves_after - moves_before
    }

    fn value(&self, estimate: &u32) -> u32 {
        *estimate
    }
}
