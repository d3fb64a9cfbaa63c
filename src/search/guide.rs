//! A heuristic as the searches see it: made ready for one goal, and updated a move at a time.

use std::sync::OnceLock;

use super::state::{Slide, State, Tiles};
use crate::{Board, Error, Result, Shape};

pub(crate) trait Guide: Sync {
    /// What the heuristic remembers of a state, so that a move need not start from nothing.
    type Memo: Copy + Send + Sync;

    /// Whether it can guide in the multi-tile metric. If not, its searches are compiled for single tiles.
    const TAKES_PUSHES: bool = false;

    fn start(&self, state: &impl Tiles) -> Self::Memo;

    /// The memo of a state whose value is already known.
    fn resume(&self, state: &impl Tiles, _value: u32) -> Self::Memo {
        self.start(state)
    }

    /// The memo after `slide`, from the state and the memo before it.
    fn slide(&self, memo: &Self::Memo, state: &impl Tiles, slide: Slide) -> Self::Memo;

    /// Like [`slide`](Self::slide), but may stop at any lower bound that is already too high.
    #[inline(always)]
    fn slide_unless(
        &self,
        memo: &Self::Memo,
        state: &impl Tiles,
        slide: Slide,
        _too_high: impl Fn(u32) -> bool,
    ) -> Self::Memo {
        self.slide(memo, state, slide)
    }

    /// The memo after a push of several tiles, from the state and the memo before it.
    fn push(
        &self,
        _: &Self::Memo,
        state: &impl State,
        slides: impl Iterator<Item = Slide>,
    ) -> Self::Memo {
        self.start(&slides.fold(state.clone(), |state, slide| state.after(slide)))
    }

    fn value(&self, memo: &Self::Memo) -> u32;

    fn estimate(&self, board: &Board) -> u32 {
        self.value(&self.start(&board.tiles()))
    }

    /// Fails once a value could not be had. Those since then mean nothing.
    #[inline(always)]
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Work that is compiled for each kind of guide.
pub(crate) trait Guided {
    type Output;

    fn guided_by(self, guide: &impl Guide) -> Self::Output;
}

/// No knowledge at all.
pub(crate) struct Blind;

impl Guide for Blind {
    type Memo = ();

    const TAKES_PUSHES: bool = true;

    fn start(&self, _: &impl Tiles) {}

    fn slide(&self, (): &(), _: &impl Tiles, _: Slide) {}

    fn value(&self, (): &()) -> u32 {
        0
    }
}

/// A sum of one cost for each tile, which depends only on the tile's cell.
pub(crate) struct Tilewise {
    /// By cell, then by tile.
    costs: Vec<[u8; 256]>,
}

impl Tilewise {
    pub fn misplaced(goal: &Board, count_blank: bool) -> Self {
        Self::new(goal, count_blank, |cell, home| usize::from(cell != home))
    }

    pub fn manhattan(goal: &Board, count_blank: bool) -> Self {
        Self::new(goal, count_blank, |cell, home| goal.shape().steps_between(cell, home))
    }

    fn new(goal: &Board, count_blank: bool, cost: impl Fn(usize, usize) -> usize) -> Self {
        let mut costs = vec![[0; 256]; goal.shape().cells()];
        for (home, &tile) in
            goal.tiles().iter().enumerate().filter(|(_, tile)| count_blank || **tile != 0)
        {
            for (cell, costs) in costs.iter_mut().enumerate() {
                costs[usize::from(tile)] = cost(cell, home) as u8;
            }
        }
        Self { costs }
    }

    #[inline]
    fn cost(&self, tile: u8, cell: usize) -> u32 {
        self.costs[cell][usize::from(tile)].into()
    }
}

impl Guide for Tilewise {
    type Memo = u32;

    fn start(&self, state: &impl Tiles) -> u32 {
        (0..self.costs.len()).map(|cell| self.cost(state.tile(cell), cell)).sum()
    }

    fn resume(&self, _: &impl Tiles, value: u32) -> u32 {
        value
    }

    #[inline]
    fn slide(&self, sum: &u32, _: &impl Tiles, Slide { tile, from, to }: Slide) -> u32 {
        sum + self.cost(tile, to) + self.cost(0, from) - self.cost(tile, from) - self.cost(0, to)
    }

    fn value(&self, sum: &u32) -> u32 {
        *sum
    }
}

/// A function of the whole board, called afresh for each state until it fails.
pub(crate) struct Function<'a> {
    shape: Shape,
    estimate: &'a (dyn Fn(&Board) -> Result<u32> + Sync),
    failure: OnceLock<Error>,
}

impl<'a> Function<'a> {
    /// The output of `task`, unless `estimate` failed on the way.
    pub fn guide<G: Guided>(
        task: G,
        shape: Shape,
        estimate: &'a (dyn Fn(&Board) -> Result<u32> + Sync),
    ) -> Result<G::Output> {
        let function = Self { shape, estimate, failure: OnceLock::new() };
        let output = task.guided_by(&function);
        function.failure.into_inner().map_or(Ok(output), Err)
    }
}

impl Guide for Function<'_> {
    type Memo = u32;

    const TAKES_PUSHES: bool = true;

    fn start(&self, state: &impl Tiles) -> u32 {
        self.estimate(&state.board(self.shape))
    }

    fn resume(&self, _: &impl Tiles, value: u32) -> u32 {
        value
    }

    fn slide(&self, _: &u32, state: &impl Tiles, slide: Slide) -> u32 {
        let mut board = state.board(self.shape);
        board.move_blank(slide.from);
        self.estimate(&board)
    }

    fn value(&self, value: &u32) -> u32 {
        *value
    }

    fn estimate(&self, board: &Board) -> u32 {
        let value = self.check().and_then(|()| (self.estimate)(board));
        value.map_err(|cause| self.failure.set(cause)).unwrap_or(0)
    }

    fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |_| Err(Error::Cancelled))
    }
}
