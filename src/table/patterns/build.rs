//! Builds pattern tables.
//!
//! A **pattern** is a group of 2 to 8 tiles. A **partition** divides all tiles into patterns. For
//! each pattern in turn, the engine makes a breadth-first search from the goal, and a [`Recorder`]
//! writes the distances into the pattern's table.

use super::{graph::PatternSpace, partition::Partition};
use crate::{
    Resources, Result, TableKind,
    engine::{DenseSearch, InstructionSet, Layout},
    puzzle::Class,
    resources::Buffer,
    table::Recorder,
};

/// Returns the bytes of memory that [`build`] needs. That is the entries of all patterns, plus the
/// memory for the largest search. Only one search runs at a time.
pub(crate) fn build_bytes(class: Class, partition: Partition) -> u128 {
    let search_bytes = |goal_cells| {
        let space = PatternSpace::new(class, goal_cells);
        DenseSearch::bytes(space.layout, space.planes()) + space.graph_bytes()
    };
    let largest_search = partition.patterns().map(search_bytes).max().unwrap_or(0);
    buffer_bytes(class, partition) as u128 + largest_search
}

/// Builds the table of each pattern in `partition`, and returns their entries one table after
/// another. The buffer may have unused bytes at its end.
///
/// `work` describes the build in progress reports and errors. The build fails if the system refuses
/// to give memory or to start threads, or if it is cancelled.
pub(crate) fn build(
    class: Class,
    partition: Partition,
    instructions: InstructionSet,
    work: &str,
    resources: &Resources,
) -> Result<Buffer> {
    let mut entries = Buffer::zeroed(work, buffer_bytes(class, partition), resources)?;
    let pattern_count = partition.patterns().count();
    for (number, (goal_cells, range)) in (1..).zip(partition.ranges(class.shape)) {
        let space = PatternSpace::new(class, goal_cells);
        let len = recorder_bytes(goal_cells, range.len());
        let table = &mut entries.bytes_mut()[range.start..][..len];
        let work = format!("{work} ({number} of {pattern_count})");
        build_pattern(&space, table, instructions, &work, resources)?;
    }
    Ok(entries)
}

/// Searches the states of one pattern, and leaves its entries at the start of `table`.
fn build_pattern(
    space: &PatternSpace,
    table: &mut [u8],
    instructions: InstructionSet,
    work: &str,
    resources: &Resources,
) -> Result<()> {
    let graph = space.graph();
    let groups = space.groups().collect();
    let mut recorder =
        Recorder::new(space.layout, TableKind::Patterns, groups, table, instructions);
    let search = DenseSearch::start(&graph, space.goal_plane(), instructions, work, resources)?;
    let states = (space.planes() * space.layout.block_states) as u64;
    search.run(states, work, resources, |search| recorder.record(search))?;
    let passes_per_move = 1;
    recorder.finish(passes_per_move);
    Ok(())
}

/// Returns the size of the buffer in which all patterns are built.
///
/// This can be more than the finished tables take, because a pattern of fewer than five tiles needs
/// extra space while it is recorded.
fn buffer_bytes(class: Class, partition: Partition) -> usize {
    let ranges = partition.ranges(class.shape);
    let ends =
        ranges.map(|(goal_cells, range)| range.start + recorder_bytes(goal_cells, range.len()));
    ends.max().unwrap_or(0)
}

/// Returns the bytes that the recorder needs for one pattern. `entries` is the number of entries in
/// the pattern's table.
fn recorder_bytes(goal_cells: u32, entries: usize) -> usize {
    let layout = Layout::new(goal_cells.count_ones() as usize);
    Recorder::bytes(layout, TableKind::Patterns, entries / layout.block_states) as usize
}
