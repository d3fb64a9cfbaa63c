//! What a job will take, without doing it. `docs/large-counts.md` has the runs behind the factors.

use super::{Census, Method, PackedSpace};
use crate::{
    Board, Layers, Metric, Resources, Result, TableKind,
    engine::Frontier,
    engine::sharded::{Deal, Sharded},
    platform::threads,
    table::{Plan, Strength},
};

/// What the shards take at their largest, as a share of the larger dense side.
fn largest_side(metric: Metric) -> f64 {
    match metric {
        Metric::Single => 0.75,
        Metric::Multi => 0.95,
    }
}

/// The packed sides of all passes together, in dense sides, for each cell of the board's height.
const ALL_SIDES: f64 = 2.33;
/// What a state takes at most, near the goal, where it has a shard to itself.
const LONE_STATE_BYTES: u128 = 300;

/// What a count or a build is expected to take, in bytes. For a whole count from shards these are
/// estimates; for one that stops early, upper bounds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// The states that it finds, or a table's entries.
    pub states: u128,
    /// The memory of each rank at the peak, if nothing spills.
    pub memory: u128,
    /// The part of that which cannot spill to a work folder.
    pub least_memory: u128,
    /// The memory that a count was given to plan with: its cap, or else what is free here.
    pub allowed: u128,
    /// The file of a table; for a count, two checkpoints and what exceeds the memory allowed.
    pub disk: u128,
    /// All that the ranks send each other.
    pub traffic: u128,
}

impl Forecast {
    /// For building a table on this many `ranks`.
    pub fn of_build(goal: &Board, kind: TableKind, metric: Metric, ranks: usize) -> Result<Self> {
        let plan = Plan::building(goal, kind, metric, Strength::Large)?;
        let (class, disk) = (plan.header.class(), plan.header.file_bytes().into());
        let states =
            if kind == TableKind::Patterns { plan.header.payload_bytes() } else { class.states() };
        let (states, mut memory, mut traffic) = (states.into(), plan.bytes, 0);
        if let Some(space) = plan.shared_space(ranks) {
            let packed = packed(&space, ranks)?;
            let entries = space.whole.ledger_bytes(kind);
            memory = packed.memory + Deal { pieces: space.graph.pieces(), ranks }.most_of(entries);
            traffic = packed.traffic;
        }
        Ok(Self { states, memory, least_memory: memory, allowed: 0, disk, traffic })
    }
}

impl Census {
    /// For a run on this many `ranks`, each of which has `resources`.
    pub fn forecast(&self, ranks: usize, resources: &Resources) -> Result<Forecast> {
        let (ranks, allowed) =
            (ranks.max(1), resources.cap().unwrap_or_else(|| resources.room()).into());
        let (states, memory) = match self.method(ranks, resources)? {
            Method::Lists => {
                Layers::bound(&self.goal, self.metric, self.max_depth.unwrap_or(u32::MAX))
            }
            Method::Dense => {
                let space = self.space()?;
                (space.class.states().into(), space.engine_bytes())
            }
            Method::Packed => {
                let mut needs = self.packed(ranks)?;
                let spill = needs.memory.saturating_sub(allowed) * ranks as u128;
                needs.disk = if self.work_dir.is_some() { needs.disk + spill } else { 0 };
                return Ok(Forecast { allowed, ..needs });
            }
        };
        Ok(Forecast { states, memory, least_memory: memory, allowed, ..Forecast::default() })
    }

    pub(crate) fn packed(&self, ranks: usize) -> Result<Forecast> {
        let space = PackedSpace::new(self.space()?);
        let mut needs = packed(&space, ranks)?;
        if let Some(depth) = self.max_depth {
            needs.states = Layers::bound(&self.goal, self.metric, depth).0;
            // Near the goal, one rank may hold nearly all.
            let most = needs.states * LONE_STATE_BYTES;
            let fixed = u128::from(Sharded::fixed_bytes(&space.graph, threads()?));
            for bytes in
                [&mut needs.memory, &mut needs.least_memory, &mut needs.disk, &mut needs.traffic]
            {
                *bytes = (fixed + 2 * most).min(*bytes);
            }
        }
        Ok(needs)
    }
}

/// A whole search from shards. Its `disk` is two checkpoints: the old stays until the new is whole.
fn packed(space: &PackedSpace, ranks: usize) -> Result<Forecast> {
    let (graph, class, largest) =
        (&space.graph, space.whole.class, largest_side(space.whole.metric));
    let side = Frontier::bytes(graph.layout, graph.planes(0).max(graph.planes(1)));
    let times = |factor: f64| (side as f64 * factor) as u128;
    let crossing = Sharded::share_sent(graph, ranks);
    let deal = Deal { pieces: graph.pieces(), ranks };
    let least_memory = u128::from(Sharded::fixed_bytes(graph, threads()?))
        + deal.most_of(Sharded::index_bytes(graph) * 3 / 2);
    // The pieces under way are held twice, which matters where they are few.
    let under_way = deal.most_of(side).min(2 * threads()? as u128 * side / graph.pieces() as u128);
    Ok(Forecast {
        states: class.states().into(),
        memory: least_memory + under_way + deal.most_of(times(largest * (1.0 + crossing))),
        least_memory,
        allowed: 0,
        disk: times(2.0 * largest),
        traffic: times(ALL_SIDES * class.shape.rows() as f64 * crossing),
    })
}
