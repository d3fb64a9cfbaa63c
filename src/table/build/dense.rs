//! Builds a byte table or a bit table in one process.
//!
//! It uses the engine's **dense** search. That is a breadth-first search that keeps one bit for
//! each board in memory, without compression.

use super::recorder::Recorder;
use crate::{
    Histogram, Resources, Result, TableKind,
    engine::{InstructionSet, state_space::StateSpace},
    resources::Buffer,
};

/// The result of building a byte table or a bit table.
pub(super) struct Built {
    pub histogram: Histogram,
    /// The entries, in index order.
    pub entries: Buffer,
}

/// Returns the bytes of memory that [`build`] needs for the search and the entries together.
pub(super) fn build_bytes(space: StateSpace, kind: TableKind) -> u128 {
    space.dense_search_bytes() + entry_bytes(space, kind)
}

/// Returns the memory that the entries of a whole table take while they are recorded.
pub(super) fn entry_bytes(space: StateSpace, kind: TableKind) -> u128 {
    Recorder::bytes(space.layout(), kind, space.class.shape.cells())
}

/// Searches the whole `space`, and records a table of this `kind`. The caller must have checked
/// that enough memory is available; [`build_bytes`] gives the amount. `task` describes the work in
/// progress reports and errors.
pub(super) fn build(
    space: StateSpace,
    kind: TableKind,
    instructions: InstructionSet,
    task: &str,
    resources: &Resources,
) -> Result<Built> {
    let puzzle = space.dense_graph();
    let mut entries = Buffer::zeroed(task, entry_bytes(space, kind) as usize, resources)?;
    let groups = puzzle.cell_planes.chunks(1).collect();
    let mut recorder =
        Recorder::new(space.layout(), kind, groups, entries.bytes_mut(), instructions);
    let rows = space
        .dense_search(&puzzle, instructions, task, resources, |search| recorder.record(search))?;
    recorder.finish(space.passes_per_move());
    Ok(Built { histogram: Histogram(rows), entries })
}
