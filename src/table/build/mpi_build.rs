//! Builds a byte table or a bit table in several processes, and writes it to one file.
//!
//! This file uses these terms:
//!
//! - An **MPI rank** is one of the processes that share a job. The ranks are numbered from 0. In
//!   this file, "rank" always means an MPI rank.
//! - A **plane** is an array with one bit for each board that has its blank in one given cell. The
//!   bit is set when the search has reached that board.
//! - A **block** is a part of a plane: 336 64-bit words, each of which holds the bits of 60 boards.
//!   That makes 20,160 boards. Tiny shapes have smaller blocks.
//! - A **piece** is a range of consecutive blocks, taken at the same position in every plane.
//! - The **sharded search** is the form of the engine's breadth-first search that works on one
//!   piece at a time, and stores the pieces compressed.
//!
//! All ranks run the sharded search together, and each rank owns some ranges of pieces. A rank
//! records the table entries of its own pieces. Then it writes them at their offsets in the file.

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

/// Runs `search` to its end. The result has the histogram of all boards, but only the entries of
/// this rank's pieces. Those entries are sorted by plane.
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

/// Writes this rank's `entries` to the file. For each plane, each range in `own_pieces` becomes one
/// run of consecutive bytes.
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

/// Presents this rank's part of the search to the recorder. The blocks of this rank's pieces are
/// numbered from 0 without gaps, so the recorder can treat them as a whole plane.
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
