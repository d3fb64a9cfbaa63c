//! Stores the last move of a search node in two bytes, and applies the next move to a state.
//!
//! - A node's *arrival* is the move that led to the node, together with the cell of the blank after
//!   that move. The same type also describes a possible next move.
//! - A *push* slides one or more tiles of the blank's row or column together. The multi-tile metric
//!   counts a push as one move.
//! - An *evaluator* is a heuristic that has been prepared for one goal. A *memo* is the data that
//!   an evaluator keeps about one state, so that it can update the estimate quickly after a move.

use crate::{
    Move,
    puzzle::Push,
    search::{
        heuristics::Evaluator,
        state::{Slide, State},
    },
};

/// The direction value of the start node, which has no last move. The real directions are 0 to 3.
const NO_DIRECTION: u8 = 4;

/// The amount that is added to a packed move for each moved tile after the first. It is 8 because
/// the direction uses the lowest three bits. For example, a push of 3 tiles in direction 1 is
/// packed as `1 + 2 * 8`.
const EXTRA_TILE: u8 = 8;

/// How a search arrived at a node: the last move, and the cell where that move left the blank.
/// Every node holds an `Arrival`, so the type is kept small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::search) struct Arrival {
    blank: u8,
    /// The direction of the move, plus [`EXTRA_TILE`] for each tile that it moved after the first.
    packed_move: u8,
}

impl Arrival {
    /// A value for the unused slots of a list.
    pub const UNUSED: Self = Self { blank: 0, packed_move: 0 };

    /// Returns the arrival of a start node whose blank is in the cell `blank`.
    pub fn at_start(blank: usize) -> Self {
        Self { blank: blank as u8, packed_move: NO_DIRECTION }
    }

    /// Returns the arrival by `push`, which leaves the blank in the cell `blank`.
    #[inline]
    pub fn after_push(push: Push, blank: usize) -> Self {
        Self { blank: blank as u8, packed_move: push.step as u8 + EXTRA_TILE * (push.tiles - 1) }
    }

    /// Returns the cell of the blank.
    #[inline(always)]
    pub fn blank(self) -> usize {
        self.blank.into()
    }

    /// Returns the index in [`Move::ALL`] of the last move's direction, or [`NO_DIRECTION`] for the
    /// start node.
    #[inline(always)]
    pub fn direction(self) -> usize {
        usize::from(self.packed_move % EXTRA_TILE)
    }

    /// Returns the last move, or `None` at the start.
    #[inline]
    pub fn last_move(self) -> Option<Push> {
        let step = *Move::ALL.get(self.direction())?;
        Some(Push { step, tiles: self.tile_count() })
    }

    /// Returns the number of tiles that the last move moved.
    #[inline]
    fn tile_count(self) -> u8 {
        self.packed_move / EXTRA_TILE + 1
    }

    /// Returns the move `next` as the slide of one tile, or `None` if it moves several tiles.
    ///
    /// If the evaluator `E` supports only the single-tile metric, the compiler removes the test for
    /// several tiles.
    #[inline(always)]
    fn single_slide<E: Evaluator>(self, state: &impl State, next: Self) -> Option<Slide> {
        let moves_one_tile = !E::SUPPORTS_MULTI_TILE || next.packed_move < EXTRA_TILE;
        if !moves_one_tile {
            return None;
        }
        Some(Slide { tile: state.tile(next.blank()), from: next.blank(), to: self.blank() })
    }

    /// Returns the state after the move `next`, where `self` is the arrival at `state`. `E` is the
    /// evaluator of the search.
    #[inline(always)]
    pub fn state_after<E: Evaluator, S: State>(self, state: &S, next: Self) -> S {
        match self.single_slide::<E>(state, next) {
            Some(slide) => state.after(slide),
            None => self.state_after_long_push(state, next),
        }
    }

    /// Returns the state after a move of several tiles. It is never inlined, so that the inner
    /// loops stay short.
    #[inline(never)]
    fn state_after_long_push<S: State>(self, state: &S, next: Self) -> S {
        state.pushed(self.blank(), next.blank(), next.tile_count())
    }

    /// Returns the evaluator's memo after the move `next`, where `self` is the arrival at `state`
    /// and `memo` belongs to `state`.
    ///
    /// The evaluator may stop early if a part of the estimate already makes `is_too_high` true. The
    /// memo then holds that lower value.
    #[inline(always)]
    pub fn memo_after<E: Evaluator>(
        self,
        evaluator: &E,
        memo: &E::Memo,
        state: &impl State,
        next: Self,
        is_too_high: impl Fn(u32) -> bool,
    ) -> E::Memo {
        if let Some(slide) = self.single_slide::<E>(state, next) {
            return evaluator.slide_with_cutoff(memo, state, slide, is_too_high);
        }
        let slides = Slide::of_push(state, self.blank(), next.blank(), next.tile_count());
        evaluator.push(memo, state, slides)
    }
}
