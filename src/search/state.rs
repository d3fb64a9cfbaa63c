//! Boards in the form that searches store, and the moves between them.

use std::{hash::Hash, ops::Range};

use super::{Algorithm, Guide, Priority, Search};
use crate::{Board, Metric, Move, Puzzle, Shape, puzzle::Push};

/// Anything that can say which tile is in a cell.
pub(crate) trait Tiles {
    fn tile(&self, cell: usize) -> u8;

    fn board(&self, shape: Shape) -> Board {
        let tiles: [u8; 256] =
            std::array::from_fn(|cell| if cell < shape.cells() { self.tile(cell) } else { 0 });
        Board::from_permutation(shape, &tiles[..shape.cells()])
    }
}

pub(crate) trait State: Tiles + Clone + Eq + Hash + Send + Sync {
    fn of(board: &Board) -> Self;

    fn after(&self, slide: Slide) -> Self;

    /// The state after the blank goes from `old` to `new`, past so many `tiles`.
    #[inline]
    fn pushed(&self, old: usize, new: usize, tiles: u8) -> Self {
        let slide = |from, to| Slide { tile: self.tile(from), from, to };
        if tiles == 1 {
            return self.after(slide(new, old));
        }
        let stride = old.abs_diff(new) / usize::from(tiles);
        let cell = |passed| if new > old { old + passed * stride } else { old - passed * stride };
        let slides = (0..tiles.into()).map(|passed| slide(cell(passed + 1), cell(passed)));
        slides.fold(self.clone(), |state, slide| state.after(slide))
    }

    /// The memory that one state takes outside its own `size_of`.
    fn heap_bytes(&self) -> usize;
}

/// A tile moves from its cell to the blank's.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub tile: u8,
    pub from: usize,
    pub to: usize,
}

impl Tiles for &[u8] {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }
}

/// Up to 16 cells, at four bits each.
impl Tiles for u64 {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        (self >> (4 * cell) & 15) as u8
    }
}

impl State for u64 {
    fn of(board: &Board) -> Self {
        board.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile))
    }

    #[inline]
    fn after(&self, Slide { tile, from, to }: Slide) -> Self {
        self ^ u64::from(tile) << (4 * from) ^ u64::from(tile) << (4 * to)
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Up to 25 cells, at five bits each.
impl Tiles for u128 {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        (self >> (5 * cell) & 31) as u8
    }
}

impl State for u128 {
    fn of(board: &Board) -> Self {
        board.tiles().iter().rev().fold(0, |packed, &tile| packed << 5 | u128::from(tile))
    }

    #[inline]
    fn after(&self, Slide { tile, from, to }: Slide) -> Self {
        self ^ u128::from(tile) << (5 * from) ^ u128::from(tile) << (5 * to)
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Tiles for Box<[u8]> {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }
}

impl State for Box<[u8]> {
    fn of(board: &Board) -> Self {
        board.tiles().into()
    }

    #[inline]
    fn after(&self, Slide { from, to, .. }: Slide) -> Self {
        let mut next = self.clone();
        next.swap(from, to);
        next
    }

    fn heap_bytes(&self) -> usize {
        self.len().next_multiple_of(16) + 16
    }
}

/// Where the blank is, and the move that brought it there.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub blank: u8,
    pub by: Option<Push>,
}

/// One puzzle as a graph to search.
pub(super) struct Space<S> {
    pub shape: Shape,
    metric: Metric,
    pub start: S,
    pub start_arrival: Arrival,
    pub goal: S,
    pub max_depth: u32,
    /// Whether the heuristic never overestimates, and so can rule a state out.
    is_admissible: bool,
    pub algorithm: Algorithm,
    pub priority: Priority,
    /// The moves onward, in the order asked for; and for each cell and last direction, its share.
    onward: Vec<Arrival>,
    shares: Vec<Range<u32>>,
}

impl<S: State> Space<S> {
    pub fn new(puzzle: &Puzzle, search: &Search) -> Self {
        let (shape, metric) = (puzzle.shape(), search.metric);
        let start_arrival = Arrival { blank: puzzle.start().blank() as u8, by: None };
        let (mut onward, mut shares, mut pushes) = (
            Vec::with_capacity(16 * shape.cells()),
            Vec::with_capacity(5 * shape.cells()),
            Vec::new(),
        );
        for cell in 0..shape.cells() {
            pushes.clear();
            pushes.extend(metric.pushes(shape, cell, search.order));
            for last in Move::ALL.map(Some).into_iter().chain([None]) {
                let first = onward.len() as u32;
                for &(push, end) in &pushes {
                    if last.is_none_or(|last| metric.may_follow(last, push.step)) {
                        onward.push(Arrival { blank: end as u8, by: Some(push) });
                    }
                }
                shares.push(first..onward.len() as u32);
            }
        }
        let (start, goal) = (S::of(puzzle.start()), S::of(puzzle.goal()));
        let (max_depth, priority) = (search.limits.depth.unwrap_or(u32::MAX), Priority::of(search));
        Self {
            shape,
            metric,
            start,
            start_arrival,
            goal,
            max_depth,
            is_admissible: search.promise().is_some(),
            algorithm: search.algorithm,
            priority,
            onward,
            shares,
        }
    }

    /// Whether a path through a state other than the goal could keep within the depth limit.
    #[inline]
    pub fn is_in_reach(&self, g: u32, h: u32) -> bool {
        g.saturating_add(if self.is_admissible { h.max(1) } else { 1 }) <= self.max_depth
    }

    /// Every move that a shortest path could make next.
    #[inline]
    pub fn onward(&self, here: Arrival) -> &[Arrival] {
        let last = here.by.map_or(4, |by| by.step as usize);
        let share = &self.shares[5 * usize::from(here.blank) + last];
        &self.onward[share.start as usize..share.end as usize]
    }

    /// The most moves that one state has.
    pub fn most_onward(&self) -> usize {
        self.shares.iter().map(Range::len).fold(4, usize::max)
    }

    /// A depth at which a search has at most some tens of thousands of nodes.
    pub fn shallow_depth(&self) -> u32 {
        match self.metric {
            Metric::Single if self.shape.cells() <= 16 => 12,
            Metric::Single => 8,
            Metric::Multi => {
                let in_two_moves = (self.shape.rows() - 1) * (self.shape.cols() - 1);
                2 * 20_000usize.ilog(in_two_moves.max(2))
            }
        }
    }
}

impl Arrival {
    /// What the tile does when the blank goes on to `next`, if that moves just one.
    #[inline(always)]
    fn slide(self, state: &impl Tiles, next: Self) -> Option<Slide> {
        let (from, to) = (next.blank.into(), self.blank.into());
        next.by.filter(|by| by.tiles == 1).map(|_| Slide { tile: state.tile(from), from, to })
    }

    /// The state when the blank has gone on to `next`.
    #[inline(always)]
    pub fn after<S: State>(self, state: &S, next: Self) -> S {
        match self.slide(state, next) {
            Some(slide) => state.after(slide),
            None => self.after_several(state, next),
        }
    }

    /// Its memo, or any lower bound that is already too high.
    #[inline(always)]
    pub fn memo_after<S: State, G: Guide>(
        self,
        (guide, memo, state): (&G, &G::Memo, &S),
        next: Self,
        too_high: impl Fn(u32) -> bool,
    ) -> G::Memo {
        match self.slide(state, next) {
            Some(slide) => guide.slide_unless(memo, state, slide, too_high),
            None => self.memo_after_several(guide, state, next),
        }
    }

    #[cold]
    fn after_several<S: State>(self, state: &S, next: Self) -> S {
        state.pushed(self.blank.into(), next.blank.into(), next.by.map_or(1, |by| by.tiles))
    }

    #[cold]
    fn memo_after_several<G: Guide>(self, guide: &G, state: &impl State, next: Self) -> G::Memo {
        guide.start(&self.after_several(state, next))
    }
}
