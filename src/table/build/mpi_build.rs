//! Builds a byte or bit table on several MPI ranks, and writes it to one file.
//!
//! The ranks run the sharded search together. That search cuts every plane (the boards with their
//! blank in one cell) into the same pieces, and each rank owns some ranges of them. A rank records
//! the entries of its own pieces, and writes them at their places in the file.

use std::ops::Range;

use super::{
    dense::Built,
    plan::Plan,
    recorder::{ReachedStates, Recorder},
};
use crate::{
    Histogram, Ranks, Replacement, Resources, Result, TableKind,
    engine::{
        InstructionSet, Layout, Plane,
        sharded::{ShardedSearch, ShardedSpace},
    },
    resources::Buffer,
    table::file::{Header, SharedFile},
};

/// Builds the table that `plan` describes, and returns the size of its file. All ranks must call
/// this, and only rank 0 passes the `file`.
pub(super) fn build_file(
    plan: &Plan,
    space: &ShardedSpace,
    ranks: &Ranks,
    file: Option<Replacement>,
    resources: &Resources,
) -> Result<u64> {
    let task = plan.task();
    let resources = &ranks.share_memory(resources);
    let fits = plan.forecast(ranks.size()).and_then(|needs| resources.check(&task, needs.memory));
    ranks.agree(fits)?;
    let mut file = SharedFile::open(ranks, file, &plan.header)?;

    let mut search = ShardedSearch::new(space, ranks, None, resources)?;
    let built = record_own_pieces(space, &mut search, ranks, plan.header.kind, &task, resources)?;
    let header = Header { histogram: built.histogram, ..plan.header.clone() };

    let own_pieces = search.own_pieces();
    let entries = built.entries.bytes();
    ranks.agree(write_own_pieces(&mut file, &header, space, &own_pieces, entries, resources))?;
    file.finish(ranks, &header)?;
    Ok(header.file_bytes())
}

/// Runs `search` to its end. Returns the whole histogram, but only the entries of this rank's
/// pieces, plane after plane.
fn record_own_pieces(
    space: &ShardedSpace,
    search: &mut ShardedSearch,
    ranks: &Ranks,
    kind: TableKind,
    task: &str,
    resources: &Resources,
) -> Result<Built> {
    let pieces: Vec<_> = search.own_pieces().into_iter().flatten().collect();
    let piece_blocks = space.graph.piece_blocks;
    let layout = Layout { blocks: pieces.len() * piece_blocks, ..space.graph.layout };
    let bytes = Recorder::bytes(layout, kind, space.cell_planes.len()) as usize;
    let mut entries = ranks.agree(Buffer::zeroed(task, bytes, resources))?;

    let groups = space.cell_planes.chunks(1).collect();
    let mut recorder =
        Recorder::new(layout, kind, groups, entries.bytes_mut(), InstructionSet::best());
    search.run(None, resources, |search| {
        recorder.record(&OwnBlocks { search, pieces: &pieces, piece_blocks });
        Ok(())
    })?;
    recorder.finish(space.whole.passes_per_move());
    Ok(Built { histogram: Histogram(search.boards_by_distance()), entries })
}

/// Writes this rank's `entries`, in one run for each plane and each range of `own_pieces`.
fn write_own_pieces(
    file: &mut SharedFile,
    header: &Header,
    space: &ShardedSpace,
    own_pieces: &[Range<usize>],
    mut entries: &[u8],
    resources: &Resources,
) -> Result<()> {
    let task = format!("writing {}", file.name().display());
    let cells = space.cell_planes.len();
    let plane_bytes = header.payload_bytes() as usize / cells;
    let piece_bytes = plane_bytes / space.graph.pieces();
    for cell in 0..cells {
        for pieces in own_pieces {
            resources.report(&task, cell as u64, Some(cells as u64))?;
            let run = entries.split_off(..pieces.len() * piece_bytes).unwrap_or_default();
            let offset = cell * plane_bytes + pieces.start * piece_bytes;
            file.write_run(header, run, offset as u64)?;
        }
    }
    file.sync()
}

/// Shows the recorder the blocks of this rank's pieces as if they were a whole plane, numbered
/// without gaps.
struct OwnBlocks<'a, 's> {
    search: &'a ShardedSearch<'s>,
    pieces: &'a [usize],
    /// The number of blocks that one plane has in a piece.
    piece_blocks: usize,
}

impl ReachedStates for OwnBlocks<'_, '_> {
    fn latest_pass(&self) -> usize {
        self.search.pass()
    }

    fn should_use_threads(&self) -> bool {
        true
    }

    fn in_block<'a>(
        &'a self,
        plane: Plane,
        block: usize,
        buffer: &'a mut [u64],
    ) -> Option<&'a [u64]> {
        let piece = self.pieces[block / self.piece_blocks];
        let block_in_plane = piece * self.piece_blocks + block % self.piece_blocks;
        let has_states = self
            .search
            .read_block(plane, block_in_plane, buffer)
            .expect("with no work folder, nothing is read from disk");
        has_states.then_some(buffer)
    }
}
