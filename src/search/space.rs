//! One puzzle as a graph to search: the moves between states.

use super::{
    Algorithm, Guide, Priority, Search,
    state::{Slide, State},
};
use crate::{Metric, Move, Puzzle, Shape, puzzle::Push};

/// Where the blank is, and the move that brought it there. Every node holds one, so it is small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arrival {
    blank: u8,
    /// The direction, or 4 at the start; and above three bits, the tiles beyond the first.
    way: u8,
}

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
    /// For each cell and last direction: the moves onward, in the order asked for, and how many.
    onward: Vec<([Arrival; 31], u16)>,
}

impl<S: State> Space<S> {
    pub fn new(puzzle: &Puzzle, search: &Search) -> Self {
        let (shape, metric) = (puzzle.shape(), search.metric);
        let start_arrival = Arrival { blank: puzzle.start().blank() as u8, way: 4 };
        let mut onward = vec![([Arrival { blank: 0, way: 0 }; 31], 0); 5 * shape.cells()];
        for (cell, lists) in onward.chunks_mut(5).enumerate() {
            metric.pushes(shape, cell, search.order).for_each(|(Push { step, tiles }, end)| {
                for (last, (list, len)) in lists.iter_mut().enumerate() {
                    if Move::ALL.get(last).is_none_or(|&last| metric.may_follow(last, step)) {
                        let way = step as u8 + 8 * (tiles - 1);
                        list[usize::from(*len)] = Arrival { blank: end as u8, way };
                        *len += 1;
                    }
                }
            });
        }
        Self {
            shape,
            metric,
            start: S::of(puzzle.start()),
            start_arrival,
            goal: S::of(puzzle.goal()),
            max_depth: search.limits.depth.unwrap_or(u32::MAX),
            is_admissible: search.promise().is_some(),
            algorithm: search.algorithm,
            priority: Priority::of(search),
            onward,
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
        let (list, len) = &self.onward[5 * usize::from(here.blank) + usize::from(here.way % 8)];
        &list[..usize::from(*len) % 32]
    }

    /// No state has more moves than this.
    pub fn most_onward(&self) -> usize {
        self.onward.iter().map(|(_, len)| usize::from(*len)).fold(4, usize::max)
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
    /// The move, unless this is the start.
    #[inline]
    pub fn by(self) -> Option<Push> {
        let step = *Move::ALL.get(usize::from(self.way % 8))?;
        Some(Push { step, tiles: self.tiles() })
    }

    #[inline]
    fn tiles(self) -> u8 {
        self.way / 8 + 1
    }

    /// What the tile does when the blank goes on to `next`, if that moves just one.
    #[inline(always)]
    fn slide<G: Guide>(self, state: &impl State, next: Self) -> Option<Slide> {
        let (from, to) = (next.blank.into(), self.blank.into());
        (!G::TAKES_PUSHES || next.way < 8).then(|| Slide { tile: state.tile(from), from, to })
    }

    /// The state when the blank has gone on to `next`, in a search with the guide `G`.
    #[inline(always)]
    pub fn after<G: Guide, S: State>(self, state: &S, next: Self) -> S {
        match self.slide::<G>(state, next) {
            Some(slide) => state.after(slide),
            None => self.after_several(state, next),
        }
    }

    #[inline(never)]
    fn after_several<S: State>(self, state: &S, next: Self) -> S {
        state.pushed(self.blank.into(), next.blank.into(), next.tiles())
    }

    /// Its memo, or any lower bound that is already too high.
    #[inline(always)]
    pub fn memo_after<G: Guide>(
        self,
        (guide, memo, state): (&G, &G::Memo, &impl State),
        next: Self,
        too_high: impl Fn(u32) -> bool,
    ) -> G::Memo {
        if let Some(slide) = self.slide::<G>(state, next) {
            return guide.slide_unless(memo, state, slide, too_high);
        }
        guide.push(
            memo,
            state,
            Slide::all(state, self.blank.into(), next.blank.into(), next.tiles()),
        )
    }
}
