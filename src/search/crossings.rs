//! Crossings: a bound that holds when a push of several tiles is one move.
//!
//! A push takes at most one tile across any border between two rows. So there are at least as many
//! downward pushes as tiles that must cross the busiest border downwards, and likewise in the other
//! three directions. Besides, a shortest path takes turns between rows and columns.

use std::array::from_fn;

use super::{
    guide::Guide,
    state::{Slide, Tiles},
};
use crate::Board;

/// A count for each border between two rows, or two columns.
type Borders = [u8; 16];

/// For each line, a 1 at each border before it.
static BEFORE: [Borders; 16] = {
    let (mut before, mut line) = ([[0; 16]; 16], 1);
    while line < 16 {
        before[line] = before[line - 1];
        (before[line][line - 1], line) = (1, line + 1);
    }
    before
};

pub(crate) struct Crossings {
    /// The row and the column of each cell, and of each tile's goal cell.
    cells: Vec<[u8; 2]>,
    homes: Vec<[u8; 2]>,
}

impl Crossings {
    pub fn new(goal: &Board) -> Self {
        let shape = goal.shape();
        let place = |cell| <[usize; 2]>::from(shape.row_and_col(cell)).map(|line| line as u8);
        let (cells, mut homes): (Vec<_>, _) =
            ((0..shape.cells()).map(place).collect(), vec![[0; 2]; shape.cells()]);
        for (&cell, &tile) in cells.iter().zip(goal.tiles()) {
            homes[usize::from(tile)] = cell;
        }
        Self { cells, homes }
    }

    /// Applies `change` to `counts` and the borders that a tile in `cell` must cross.
    #[inline(always)]
    fn tally(&self, counts: &mut [Borders; 4], tile: u8, cell: usize, change: fn(u8, u8) -> u8) {
        for axis in 0..2 {
            let [here, home] = [self.cells[cell], self.homes[usize::from(tile)]]
                .map(|place| BEFORE[usize::from(place[axis] % 16)]);
            let (on, back) = (counts[2 * axis], counts[2 * axis + 1]);
            counts[2 * axis] = from_fn(|at| change(on[at], home[at] & !here[at]));
            counts[2 * axis + 1] = from_fn(|at| change(back[at], here[at] & !home[at]));
        }
    }
}

impl Guide for Crossings {
    /// The tiles that must cross each border: down, up, right and left.
    type Memo = [Borders; 4];

    #[inline]
    fn start(&self, state: &impl Tiles) -> Self::Memo {
        let mut counts = [[0; 16]; 4];
        for cell in (0..self.cells.len()).filter(|&cell| state.tile(cell) != 0) {
            self.tally(&mut counts, state.tile(cell), cell, u8::wrapping_add);
        }
        counts
    }

    #[inline]
    fn slide(&self, before: &Self::Memo, _: &impl Tiles, slide: Slide) -> Self::Memo {
        let mut counts = *before;
        self.tally(&mut counts, slide.tile, slide.from, u8::wrapping_sub);
        self.tally(&mut counts, slide.tile, slide.to, u8::wrapping_add);
        counts
    }

    #[inline]
    fn value(&self, counts: &Self::Memo) -> u32 {
        let busiest = |way: usize| u32::from(counts[way].iter().copied().fold(0, u8::max));
        let (vertical, sideways) = (busiest(0) + busiest(1), busiest(2) + busiest(3));
        (vertical + sideways).max((2 * vertical.max(sideways)).saturating_sub(1))
    }
}
