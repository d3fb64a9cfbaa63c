//! Defines a heuristic that always estimates 0. The searches that need no heuristic use it, so that
//! all searches can share the same code for making moves.

use super::evaluator::Evaluator;
use crate::search::state::{Slide, Tiles};

/// The evaluator of BFS, DFS and plain iterative deepening. It does no work.
pub(crate) struct ZeroHeuristic;

impl Evaluator for ZeroHeuristic {
    type Memo = ();

    const SUPPORTS_MULTI_TILE: bool = true;

    fn start(&self, _state: &impl Tiles) {}

    fn slide(&self, _memo: &(), _state: &impl Tiles, _slide: Slide) {}

    fn value(&self, _memo: &()) -> u32 {
        0
    }
}
