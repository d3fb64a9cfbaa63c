//! A transposition table, with which IDA* remembers the states that it has visited.
//!
//! Ordinary IDA* remembers nothing. But with a large weight, the bound on `f` leaves room for
//! almost endless detours, and the search would visit the same states again and again.

use rustc_hash::FxHashMap;

use crate::search::{
    monitor::{Abort, Monitor, hash_entry_bytes},
    priority::Priority,
    state::State,
};

/// The largest weight at which IDA* runs without a transposition table.
const MAX_WEIGHT_WITHOUT_TABLE: u64 = 5;

/// The states that the iterations of one search have visited.
pub(super) struct TranspositionTable<S> {
    visits: FxHashMap<S, BestVisit>,
}

/// What the table remembers about one state.
struct BestVisit {
    /// The fewest moves in which the search has reached the state.
    g: u32,
    /// The bound of the last iteration that continued from the state.
    bound: u64,
}

impl<S: State> TranspositionTable<S> {
    /// Returns an empty table if a search with this priority needs one, and otherwise `None`.
    pub fn if_needed(priority: Priority) -> Option<Self> {
        let is_needed = priority.has_weight_above(MAX_WEIGHT_WITHOUT_TABLE);
        is_needed.then(|| Self { visits: FxHashMap::default() })
    }

    /// Records that the iteration with the given `bound` has reached `state` in `g` moves, and
    /// returns whether the iteration should continue from there.
    ///
    /// It should not if a shorter path to the state is known, or if this iteration has already
    /// reached the state by an equally short path. Fails if the table outgrows the memory budget.
    #[inline]
    pub fn record_visit(
        &mut self,
        state: &S,
        g: u32,
        bound: u64,
        monitor: &mut Monitor<'_>,
    ) -> Result<bool, Abort> {
        let bytes_per_state = hash_entry_bytes::<(S, BestVisit)>() + state.heap_bytes();
        monitor.reserve_memory(self.visits.len(), bytes_per_state)?;
        let best = self.visits.entry(state.clone()).or_insert(BestVisit { g: u32::MAX, bound: 0 });
        if g > best.g || (g == best.g && bound == best.bound) {
            return Ok(false);
        }
        *best = BestVisit { g, bound };
        Ok(true)
    }
}
