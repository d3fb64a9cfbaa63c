//! Predicts the memory, disk and network traffic of a count or a build, without doing the work.
//!
//! A dense search has an exact size. A sharded search keeps one side of the graph, packed, so its
//! size depends on how well that side packs. The factors here come from measured runs, which
//! `docs/large-counts.md` lists.

use crate::{
    Metric, Result,
    engine::{DenseSearch, sharded::ShardedSpace},
    platform::threads,
};

/// The size of the packed sides of all passes together, for each row of the upright board. The unit
/// is the size of one unpacked side.
const ALL_SIDES_PER_ROW: f64 = 2.33;
/// The most bytes that one state takes. That is near the goal, where it may have a shard to itself.
const LONE_STATE_BYTES: u128 = 300;

/// Returns the size of the largest packed side, as a share of the size of an unpacked side.
fn peak_packed_share(metric: Metric) -> f64 {
    match metric {
        Metric::Single => 0.75,
        Metric::Multi => 0.95,
    }
}

/// The memory, disk and network traffic that a count or a build is expected to need, in bytes.
///
/// It comes from [`Census::forecast`](crate::Census::forecast) or [`Forecast::of_build`]. The
/// figures are estimates for a search of the whole space that packs its states, as one does that
/// has a work folder, several ranks or too little memory. For a count that stops at a given depth,
/// they are upper bounds, except that such a count in the multi-tile metric can need somewhat more
/// memory.
///
/// ```
/// use tilebase::{Census, Resources};
///
/// let census = Census::new(&"123456780".parse()?);
/// let forecast = census.forecast(1, &Resources::new())?;
/// assert_eq!(forecast.states, 181_440);
///
/// // The count succeeds with no more memory than the forecast names.
/// census.run(&Resources::new().max_memory(forecast.memory as u64))?;
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The number of boards that a count will find, or the number of entries in a table.
    pub states: u128,
    /// The most memory that each rank (process) will hold, if nothing spills to disk.
    pub memory: u128,
    /// The part of [`memory`](Self::memory) that cannot spill to a work folder. With less memory
    /// than this, the work is refused.
    pub least_memory: u128,
    /// The memory that the forecast of a count assumed for each rank: the cap on its
    /// [`Resources`](crate::Resources), or else what is free on this machine. For a build it is 0.
    pub allowed: u128,
    /// For a build, the size of the table's file, without the at most 2 KiB of its histogram. For a
    /// count with a work folder, the size of two checkpoints and of all that exceeds the
    /// [`allowed`](Self::allowed) memory.
    pub disk: u128,
    /// The bytes that all ranks together will send each other.
    pub traffic: u128,
}

impl Forecast {
    /// Returns the forecast of a count that has all of its `memory` in one process, and uses no disk.
    pub(super) fn in_memory(states: u128, memory: u128) -> Self {
        Self { states, memory, least_memory: memory, ..Self::default() }
    }

    /// Returns the forecast of a sharded search of the whole `space` on this many `ranks`. Its
    /// `disk` is two checkpoints, because the old one stays until the new one is whole.
    pub(crate) fn of_sharded_search(space: &ShardedSpace, ranks: usize) -> Result<Self> {
        let class = space.whole.class;
        let threads = threads()?;
        let ownership = space.ownership(ranks);
        let share_sent = space.share_sent(ranks);
        let peak_share = peak_packed_share(space.whole.metric);
        let side_bytes = DenseSearch::bytes(space.graph.layout, space.larger_side_planes());
        let sides = |count: f64| (side_bytes as f64 * count) as u128;

        // A pass holds the index of the new side, and what is left of the old side's.
        let index_bytes = ownership.largest_share(space.index_bytes() * 3 / 2);
        let least_memory = u128::from(space.working_bytes(threads)) + index_bytes;
        // A rank holds its own shards, and the blocks that other ranks have sent it.
        let shard_bytes = ownership.largest_share(sides(peak_share * (1.0 + share_sent)));
        // A piece that is being made is held for both sides. That matters where the pieces are few.
        let in_progress_bytes = (2 * threads as u128 * side_bytes / space.graph.pieces() as u128)
            .min(ownership.largest_share(side_bytes));
        Ok(Self {
            states: class.states().into(),
            memory: least_memory + in_progress_bytes + shard_bytes,
            least_memory,
            allowed: 0,
            disk: sides(2.0 * peak_share),
            traffic: sides(ALL_SIDES_PER_ROW * class.shape.rows() as f64 * share_sent),
        })
    }

    /// Returns upper bounds for a sharded search that stops early, with at most `max_states` found.
    pub(super) fn of_partial_sharded_search(
        space: &ShardedSpace,
        ranks: usize,
        max_states: u128,
    ) -> Result<Self> {
        let whole = Self::of_sharded_search(space, ranks)?;
        // The bound is not divided among the ranks: near the goal, one may hold nearly all states.
        let side_bytes = max_states * LONE_STATE_BYTES;
        let bound = u128::from(space.working_bytes(threads()?)) + 2 * side_bytes;
        Ok(Self {
            states: max_states,
            memory: whole.memory.min(bound),
            least_memory: whole.least_memory.min(bound),
            allowed: 0,
            disk: whole.disk.min(bound),
            traffic: whole.traffic.min(bound),
        })
    }
}
