//! Runs one iteration of IDA*. An *iteration* is a depth-first search that visits only the nodes
//! whose priority `f = g + weight * h` is at most a given *bound*.
//!
//! `g` is the number of moves from the start to a node, and `h` is the heuristic's estimate of the
//! moves from that node to the goal. A node's *arrival* is the move that led to the node, together
//! with the cell of the blank after that move.

use crate::search::{
    heuristics::Evaluator,
    monitor::{Abort, Monitor},
    options::Algorithm,
    priority::Priority,
    space::{Arrival, SearchPath, SearchSpace},
    state::State,
    trace::{ExpandedNode, Tracer},
};

/// A node on the stack of an iteration.
#[derive(Clone)]
pub(super) struct Node<S, M> {
    pub state: S,
    /// The data that the heuristic keeps about the state, to update its estimate after a move.
    pub memo: M,
    pub arrival: Arrival,
    pub g: u32,
}

/// What an iteration should do with a node that is within its bound.
pub(super) enum Visit {
    /// Generate the node's successors.
    Expand,
    /// Go on to the next node without generating successors.
    Skip,
    /// End the iteration at this node.
    Stop,
}

/// The way in which an iteration ended.
pub(super) enum IterationEnd {
    /// The iteration was told to stop at the node that this path leads to.
    Stopped(SearchPath),
    /// The iteration visited every node within its bound.
    Exhausted {
        /// The lowest `f` that was over the bound, or `u64::MAX` if no node was over the bound.
        next_bound: u64,
    },
}

/// One iteration of IDA*: a depth-first search that skips every node whose `f` exceeds a bound.
pub(super) struct Iteration<'a, S, E> {
    pub space: &'a SearchSpace<S>,
    pub evaluator: &'a E,
    /// The highest `f` that a visited node may have.
    pub bound: u64,
}

impl<S: State, E: Evaluator> Iteration<'_, S, E> {
    /// Runs a depth-first search from `root`. `path` must be the path from the start to `root`.
    ///
    /// For each node within the bound, this method calls `visit` with the node and the path to it.
    /// The result of `visit` decides what happens next. This method does not test for the goal, so
    /// `visit` must do that.
    pub fn run(
        &self,
        root: &Node<S, E::Memo>,
        mut path: SearchPath,
        monitor: &mut Monitor<'_>,
        mut tracer: Option<&mut Tracer<'_>>,
        mut visit: impl FnMut(&Node<S, E::Memo>, &SearchPath, &mut Monitor<'_>) -> Result<Visit, Abort>,
    ) -> Result<IterationEnd, Abort> {
        let Self { space, evaluator, bound } = *self;
        // In plain iterative deepening, `f` is just the depth. So the successors of a node at
        // `leaf_depth` are always over the bound, and do not need to be generated.
        let leaf_depth =
            if space.algorithm == Algorithm::Iddfs { bound / Priority::UNIT } else { u64::MAX };
        let mut stack = vec![root.clone()];
        let mut next_bound = u64::MAX;

        while let Some(node) = stack.pop() {
            let Node { ref state, ref memo, arrival, g } = node;
            path.move_to(g, arrival);
            monitor.record_open_size(g as usize + 1);
            match visit(&node, &path, monitor)? {
                Visit::Stop => return Ok(IterationEnd::Stopped(path)),
                Visit::Skip => continue,
                Visit::Expand => {}
            }
            if !space.may_fit_depth_limit(g, evaluator.value(memo)) {
                continue;
            }
            if u64::from(g) == leaf_depth {
                next_bound = bound + Priority::UNIT;
                continue;
            }

            monitor.count_expansion(space.next_moves(arrival).len())?;
            // The first move is pushed last, so that it is popped first.
            for &next_move in space.next_moves(arrival).iter().rev() {
                let is_too_high = |h| space.priority.f(g + 1, h) > bound;
                let next_memo = arrival.memo_after(evaluator, memo, state, next_move, is_too_high);
                let f = space.priority.f(g + 1, evaluator.value(&next_memo));
                if f <= bound {
                    stack.push(Node {
                        state: arrival.state_after::<E, _>(state, next_move),
                        memo: next_memo,
                        arrival: next_move,
                        g: g + 1,
                    });
                } else {
                    next_bound = next_bound.min(f);
                }
            }
            evaluator.check_for_failure()?;

            if let Some(tracer) = &mut tracer {
                let expanded =
                    ExpandedNode { state, arrival, g, open_size: stack.len(), closed_size: 0 };
                let open = stack.iter().rev().map(|node| (&node.state, node.g));
                tracer.show(space, &expanded, open)?;
            }
        }
        Ok(IterationEnd::Exhausted { next_bound })
    }
}
