//! Builds a byte or bit table in one process, by the engine's dense search.

use super::recorder::Recorder;
use crate::{
    Histogram, Resources, Result, TableKind,
    engine::{InstructionSet, state_space::StateSpace},
    resources::Buffer,
};

/// What the search for a full table produces.
pub(super) struct Built {
    pub histogram: Histogram,
    /// The entries, in index order.
    pub entries: Buffer,
}

/// Returns the memory that [`build`] takes: the search and the entries.
pub(super) fn build_bytes(space: StateSpace, kind: TableKind) -> u128 {
    space.dense_search_bytes() + entry_bytes(space, kind)
}

/// Returns the memory that the entries of a whole table take while they are recorded.
pub(super) fn entry_bytes(space: StateSpace, kind: TableKind) -> u128 {
    Recorder::bytes(space.layout(), kind, space.class.shape.cells())
}

/// Searches the whole `space`, and records a table of this `kind`. The caller must have checked
/// that [`build_bytes`] fit. `task` names the work in progress reports and errors.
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
