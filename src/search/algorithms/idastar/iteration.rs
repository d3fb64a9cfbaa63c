//! One iteration of IDA*: a depth-first search of the nodes whose `f` is within a bound.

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
    /// What the heuristic's evaluator remembers about the state.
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
        /// The lowest `f` that was over the bound, or `u64::MAX` if none was.
        next_bound: u64,
    },
}

/// A depth-first search under one bound.
pub(super) struct Iteration<'a, S, E> {
    pub space: &'a SearchSpace<S>,
    pub evaluator: &'a E,
    /// The highest `f` that a visited node may have.
    pub bound: u64,
}

impl<S: State, E: Evaluator> Iteration<'_, S, E> {
    /// Searches depth first from `root`, which `path` leads to.
    ///
    /// For each node within the bound it calls `visit`, with the path to that node, to decide what
    /// happens next. The test for the goal is left to `visit`.
    pub fn run(
        &self,
        root: &Node<S, E::Memo>,
        mut path: SearchPath,
        monitor: &mut Monitor<'_>,
        mut tracer: Option<&mut Tracer<'_>>,
        mut visit: impl FnMut(&Node<S, E::Memo>, &SearchPath, &mut Monitor<'_>) -> Result<Visit, Abort>,
    ) -> Result<IterationEnd, Abort> {
        let Self { space, evaluator, bound } = *self;
        // Plain iterative deepening knows, without generating them, that the successors of a node
        // at this depth are over the bound.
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
