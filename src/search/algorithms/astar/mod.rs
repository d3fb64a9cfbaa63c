//! A* and greedy best-first search, which differ mainly in their formula for `f`.
//!
//! Both expand the node with the lowest `f`. Among equals they take the deepest node, and then the
//! newest. [`open_list`] keeps the nodes in that order.
//!
//! When A* finds a shorter path to a known state, it gives the state's node a new parent, and
//! reopens the node if it was closed. That keeps A* optimal under a heuristic that is admissible
//! but not consistent, as pattern tables are.

mod open_list;

use std::collections::hash_map::Entry;

use rustc_hash::{FxBuildHasher, FxHashMap};

use self::open_list::{OpenList, Queued};
use crate::search::{
    heuristics::Evaluator,
    monitor::{Abort, Monitor, hash_entry_bytes},
    options::Algorithm,
    outcome::Limit,
    space::{Arrival, SearchPath, SearchSpace},
    state::State,
    trace::{ExpandedNode, Tracer},
};

/// Most 3x3 searches fit in this many nodes, and so never have to grow a collection.
const INITIAL_CAPACITY: usize = 3500;

/// A node of the search tree. Each known state has exactly one, and its *id* is its index in the
/// list of nodes.
struct Node<S> {
    state: S,
    /// The id of the parent on the best known path.
    parent: u32,
    g: u32,
    h: u32,
    arrival: Arrival,
    is_closed: bool,
}

impl<S> Node<S> {
    /// Returns a node that has not been expanded yet.
    fn new(state: S, parent: u32, g: u32, h: u32, arrival: Arrival) -> Self {
        Self { state, parent, g, h, arrival, is_closed: false }
    }
}

/// Runs A* or greedy search, whichever `space` names, and returns the path to the goal.
pub(super) fn search<S: State, E: Evaluator>(
    space: &SearchSpace<S>,
    evaluator: &E,
    monitor: &mut Monitor<'_>,
    mut tracer: Option<Tracer<'_>>,
) -> Result<SearchPath, Abort> {
    let bytes_per_node = bytes_per_node(&space.start);
    // Greedy search has no use for a shorter path, unless a depth limit cut the longer one off.
    let takes_shorter_paths = space.algorithm == Algorithm::AStar || space.has_depth_limit();

    let start_h = evaluator.value(&evaluator.start(&space.start));
    let mut nodes = Vec::with_capacity(INITIAL_CAPACITY);
    nodes.push(Node::new(space.start.clone(), 0, 0, start_h, space.start_arrival));
    let mut ids = FxHashMap::with_capacity_and_hasher(INITIAL_CAPACITY, FxBuildHasher);
    ids.insert(space.start.clone(), 0);
    let mut open = OpenList::with_capacity(INITIAL_CAPACITY);
    open.push(0, space.priority.f(0, start_h), 0);
    monitor.record_open_size(1);
    let mut closed_size = 0;
    let mut highest_f = 0;

    while let Some(Queued { id, f, g }) = open.pop() {
        let node = &mut nodes[id as usize];
        if node.g < g {
            // This entry is stale: the node was queued again when a shorter path to it was found.
            continue;
        }
        if node.state == space.goal {
            return Ok(path_to(&nodes, id));
        }
        if f > highest_f && space.algorithm == Algorithm::AStar {
            highest_f = f;
            monitor.lower_bound = space.lower_bound(f);
        }
        node.is_closed = true;
        closed_size += 1;
        if !space.may_fit_depth_limit(g, node.h) {
            continue;
        }

        let state = node.state.clone();
        let arrival = node.arrival;
        let memo = evaluator.resume(&state, node.h);
        monitor.reserve_memory(nodes.len(), bytes_per_node)?;
        monitor.count_expansion(space.next_moves(arrival).len())?;
        for &next_move in space.next_moves(arrival) {
            let next_g = g + 1;
            match ids.entry(arrival.state_after::<E, _>(&state, next_move)) {
                // The successor is a new state, and gets a new node.
                Entry::Vacant(entry) => {
                    let next_memo =
                        arrival.memo_after(evaluator, &memo, &state, next_move, |_| false);
                    let next_h = evaluator.value(&next_memo);
                    let new_id = nodes.len() as u32;
                    nodes.push(Node::new(entry.key().clone(), id, next_g, next_h, next_move));
                    entry.insert(new_id);
                    open.push(new_id, space.priority.f(next_g, next_h), next_g);
                }
                // The successor is a known state, whose node changes only for a shorter path.
                Entry::Occupied(entry) => {
                    let known_id = *entry.get();
                    let known = &mut nodes[known_id as usize];
                    if takes_shorter_paths && next_g < known.g {
                        closed_size -= usize::from(known.is_closed);
                        known.is_closed = false;
                        known.parent = id;
                        known.g = next_g;
                        known.arrival = next_move;
                        open.push(known_id, space.priority.f(next_g, known.h), next_g);
                    }
                }
            }
        }
        evaluator.check_for_failure()?;
        let open_size = nodes.len() - closed_size;
        monitor.record_open_size(open_size);

        if let Some(tracer) = &mut tracer {
            let expanded = ExpandedNode { state: &state, arrival, g, open_size, closed_size };
            tracer.show(space, &expanded, open_states(&open, &nodes))?;
        }
    }
    Err(Abort::Limit(Limit::Depth))
}

/// Returns the memory to reserve for each node, if its state is like `state`. The state is stored
/// twice: in the node, and as the key of the node's id.
fn bytes_per_node<S: State>(state: &S) -> usize {
    size_of::<Node<S>>()
        + OpenList::BYTES_PER_NODE
        + hash_entry_bytes::<(S, u32)>()
        + 2 * state.heap_bytes()
}

/// Returns the path from the start to the node with the id `end`.
fn path_to<S>(nodes: &[Node<S>], end: u32) -> SearchPath {
    SearchPath::from_parents(end as usize, |id| (nodes[id].arrival, nodes[id].parent as usize))
}

/// Returns the state and the `g` of each node in OPEN, starting with the next to be expanded.
/// Stale entries are left out.
fn open_states<'a, S>(
    open: &'a OpenList,
    nodes: &'a [Node<S>],
) -> impl Iterator<Item = (&'a S, u32)> {
    open.iter().filter_map(|queued| {
        let node = &nodes[queued.id as usize];
        (node.g == queued.g).then_some((&node.state, node.g))
    })
}
