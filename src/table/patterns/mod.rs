//! Additive pattern tables: another graph for the engine.
//!
//! A **pattern** is 2 to 8 tiles. Its table holds, for each way to place them, the moves *of those
//! tiles* that it takes to bring them home. Other tiles move for free, so disjoint patterns add.
//!
//! The blank roams its **region** of free cells at no cost. So the graph has a plane for each set
//! of occupied cells, region, and parity of the tiles' order, and an edge slides one pattern tile
//! into the region. An entry is the least distance over the regions. That is admissible, but one
//! move can change it by more than one.

mod graph;
mod lookup;
mod partition;
mod sets;
#[cfg(test)]
mod tests;

use graph::Placements;
pub(crate) use lookup::{Parts, Patterns, Unread};
pub(super) use partition::Partition;
pub(crate) use partition::Strength;

use super::{TableKind, ledger::Ledger};
use crate::{
    Resources, Result,
    engine::{Frontier, InstructionSet, Layout},
    platform::Buffer,
    puzzle::Class,
};

/// The memory that [`build`] takes: all the entries, and the largest search.
pub(super) fn bytes(class: Class, partition: Partition) -> u128 {
    let search = |home| {
        let placements = Placements::new(class, home);
        Frontier::bytes(placements.layout, placements.planes()) + placements.graph_bytes()
    };
    room(class, partition) as u128 + partition.homes().map(search).max().unwrap_or(0)
}

/// The entries of each pattern in turn.
pub(super) fn build(
    class: Class,
    partition: Partition,
    instructions: InstructionSet,
    work: &str,
    resources: &Resources,
) -> Result<Buffer> {
    let mut entries = Buffer::zeroed(work, room(class, partition), resources)?;
    for (number, (home, range)) in (1..).zip(partition.ranges(class.shape)) {
        let placements = Placements::new(class, home);
        let (layout, (graph, origin)) = (placements.layout, placements.graph());
        let room = &mut entries.bytes_mut()[range.start..][..ledger_bytes(home, range.len())];
        let mut ledger = Ledger::new(
            layout,
            TableKind::Patterns,
            placements.groups().collect(),
            room,
            instructions,
        );
        let work = format!("{work} ({number} of {})", partition.homes().count());
        let frontier = Frontier::start(&graph, origin, instructions, &work, resources)?;
        let states = (placements.planes() * layout.block_states) as u64;
        frontier.run(states, &work, resources, |frontier| ledger.record(frontier))?;
        ledger.finish(1);
    }
    Ok(entries)
}

/// A pattern of fewer than five tiles is built in more room than it ends up in.
fn room(class: Class, partition: Partition) -> usize {
    let end = |(home, range): (u32, std::ops::Range<usize>)| {
        range.start + ledger_bytes(home, range.len())
    };
    partition.ranges(class.shape).map(end).max().unwrap_or(0)
}

fn ledger_bytes(home: u32, entries: usize) -> usize {
    let layout = Layout::new(home.count_ones() as usize);
    Ledger::bytes(layout, TableKind::Patterns, entries / layout.block_states) as usize
}
