//! A heuristic as the searches see it: made ready for one goal, and updated a move at a time.

use super::state::{Slide, State, Tiles};
use crate::{Board, Shape};

pub(crate) trait Guide: Sync {
    /// What the heuristic remembers of a state, so that a move need not start from nothing.
    type Memo: Copy + Send + Sync;

    fn start(&self, state: &impl Tiles) -> Self::Memo;

    /// The memo of a state whose value is already known.
    fn resume(&self, state: &impl Tiles, _value: u32) -> Self::Memo {
        self.start(state)
    }

    /// The memo after `slide`, from the state and the memo before it.
    fn slide(&self, memo: &Self::Memo, state: &impl State, slide: Slide) -> Self::Memo;

    /// Like [`slide`](Self::slide), but may stop at any lower bound that is already too high.
    #[inline(always)]
    fn slide_unless(
        &self,
        memo: &Self::Memo,
        state: &impl State,
        slide: Slide,
        _too_high: impl Fn(u32) -> bool,
    ) -> Self::Memo {
        self.slide(memo, state, slide)
    }

    fn value(&self, memo: &Self::Memo) -> u32;

    fn estimate(&self, board: &Board) -> u32 {
        self.value(&self.start(&board.tiles()))
    }
}

/// No knowledge at all.
pub(super) struct Blind;

impl Guide for Blind {
    type Memo = ();

    fn start(&self, _: &impl Tiles) {}

    fn slide(&self, (): &(), _: &impl State, _: Slide) {}

    fn value(&self, (): &()) -> u32 {
        0
    }
}

/// A sum of one cost for each tile, which depends only on the tile's cell.
pub(super) struct Tilewise {
    cells: usize,
    /// By tile, then by cell.
    costs: Vec<u8>,
}

impl Tilewise {
    pub fn misplaced(goal: &Board, count_blank: bool) -> Self {
        Self::new(goal, count_blank, |cell, home| usize::from(cell != home))
    }

    pub fn manhattan(goal: &Board, count_blank: bool) -> Self {
        Self::new(goal, count_blank, |cell, home| goal.shape().steps_between(cell, home))
    }

    fn new(goal: &Board, count_blank: bool, cost: impl Fn(usize, usize) -> usize) -> Self {
        let cells = goal.shape().cells();
        let mut costs = vec![0; cells * cells];
        for (home, &tile) in
            goal.tiles().iter().enumerate().filter(|(_, tile)| count_blank || **tile != 0)
        {
            for cell in 0..cells {
                costs[usize::from(tile) * cells + cell] = cost(cell, home) as u8;
            }
        }
        Self { cells, costs }
    }

    #[inline]
    fn cost(&self, tile: u8, cell: usize) -> u32 {
        self.costs[usize::from(tile) * self.cells + cell].into()
    }
}

impl Guide for Tilewise {
    type Memo = u32;

    fn start(&self, state: &impl Tiles) -> u32 {
        (0..self.cells).map(|cell| self.cost(state.tile(cell), cell)).sum()
    }

    fn resume(&self, _: &impl Tiles, value: u32) -> u32 {
        value
    }

    #[inline]
    fn slide(&self, sum: &u32, _: &impl State, Slide { tile, from, to }: Slide) -> u32 {
        sum + self.cost(tile, to) + self.cost(0, from) - self.cost(tile, from) - self.cost(0, to)
    }

    fn value(&self, sum: &u32) -> u32 {
        *sum
    }
}

/// A function of the whole board, called afresh for each state.
pub(super) struct Function<'a> {
    pub shape: Shape,
    pub estimate: &'a (dyn Fn(&Board) -> u32 + Sync),
}

impl Guide for Function<'_> {
    type Memo = u32;

    fn start(&self, state: &impl Tiles) -> u32 {
        (self.estimate)(&state.board(self.shape))
    }

    fn resume(&self, _: &impl Tiles, value: u32) -> u32 {
        value
    }

    fn slide(&self, _: &u32, state: &impl State, slide: Slide) -> u32 {
        self.start(&state.after(slide))
    }

    fn value(&self, value: &u32) -> u32 {
        *value
    }

    fn estimate(&self, board: &Board) -> u32 {
        (self.estimate)(board)
    }
}
