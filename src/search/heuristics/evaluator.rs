//! The trait through which a search computes a heuristic.
//!
//! An *evaluator* is a heuristic that has been prepared for one goal. It works incrementally: for
//! each state it makes a small *memo*, and from a state's memo it computes the memo of a successor.
//! That is much faster than looking at the whole board again.

use crate::{
    Board, Result,
    search::state::{Slide, State, Tiles},
};

/// A heuristic that has been prepared for one goal, and that can be updated one move at a time.
pub(crate) trait Evaluator: Sync {
    /// What the evaluator remembers about a state. For simple heuristics it is just the estimate.
    type Memo: Copy + Send + Sync;

    /// Whether searches in the multi-tile metric can use this evaluator. If not, the searches that
    /// use it are compiled without the code for moves of several tiles.
    const SUPPORTS_MULTI_TILE: bool = false;

    /// Computes the memo of `state` from nothing, by looking at all its tiles.
    fn start(&self, state: &impl Tiles) -> Self::Memo;

    /// Returns the memo of a state whose estimate is already known. An evaluator whose memo is just
    /// the estimate overrides this method, and so avoids looking at the tiles.
    fn resume(&self, state: &impl Tiles, _estimate: u32) -> Self::Memo {
        self.start(state)
    }

    /// Returns the memo after one tile has moved. `memo` and `state` are those before the move.
    fn slide(&self, memo: &Self::Memo, state: &impl Tiles, slide: Slide) -> Self::Memo;

    /// Works like [`slide`](Self::slide), but may stop early. If the evaluator has a lower estimate
    /// for which `is_too_high` is already true, it may return a memo with that estimate.
    #[inline(always)]
    fn slide_with_cutoff(
        &self,
        memo: &Self::Memo,
        state: &impl Tiles,
        slide: Slide,
        _is_too_high: impl Fn(u32) -> bool,
    ) -> Self::Memo {
        self.slide(memo, state, slide)
    }

    /// Returns the memo after a push, in which several tiles make the given `slides`. The memo and
    /// the state that are passed in are those before the push.
    fn push(
        &self,
        _memo: &Self::Memo,
        state: &impl State,
        slides: impl Iterator<Item = Slide>,
    ) -> Self::Memo {
        let next_state = slides.fold(state.clone(), |state, slide| state.after(slide));
        self.start(&next_state)
    }

    /// Returns the estimate for the state that `memo` belongs to.
    fn value(&self, memo: &Self::Memo) -> u32;

    /// Returns the estimate for `board`, computed from nothing.
    fn estimate(&self, board: &Board) -> u32 {
        self.value(&self.start(&board.tiles()))
    }

    /// Fails if the evaluator has ever been unable to compute an estimate. All its estimates since
    /// then are meaningless, so a search calls this after each expansion.
    #[inline(always)]
    fn check_for_failure(&self) -> Result<()> {
        Ok(())
    }
}

/// Work that needs an evaluator, and is compiled separately for each type of evaluator.
///
/// This trait takes the place of a closure, because a closure cannot be generic over a type.
pub(crate) trait EvaluatorTask {
    /// The result of the work.
    type Output;

    /// Does the work with `evaluator`.
    fn run_with(self, evaluator: &impl Evaluator) -> Self::Output;
}
