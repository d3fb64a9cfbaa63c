//! One table file from several ranks. Each keeps the entries of its own pieces, in every plane,
//! and writes them at their places.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use crc32fast::Hasher;
use rayon::prelude::*;

use super::{
    Forecast, Header, Histogram, Plan, Strength, Table,
    ledger::{Explored, Ledger},
    packed::PackedSpace,
    payload::checksum,
};
use crate::{
    Board, Error, Metric, Ranks, Replacement, Resources, Result, TableKind,
    engine::sharded::Sharded,
    engine::{InstructionSet, Layout, Plane},
    error::invalid,
    format::CHUNK,
    platform::{Buffer, sync, write_at},
};

pub(super) fn build_file(
    ranks: &Ranks,
    file: Option<Replacement>,
    goal: &Board,
    kind: TableKind,
    metric: Metric,
    resources: &Resources,
) -> Result<u64> {
    let is_given = file.is_some() == (ranks.rank() == 0);
    let file =
        is_given.then_some(file).ok_or_else(|| invalid!("rank 0 gives the file, and no other"));
    let plan = || Plan::building(goal, kind, metric, Strength::Large);
    let (file, whole) = ranks.agree(file.and_then(|it| Ok((it, plan()?))))?;
    let Some(space) = whole.shared_space(ranks.size()) else {
        let build = |file| Table::store(plan()?, file, resources).map(|it| it.file_bytes());
        return Ok(ranks.first(|| file.into_iter().map(build).collect())?[0]);
    };
    let (work, resources) = (whole.work(), ranks.budget(resources));
    ranks.agree(
        Forecast::of_build(goal, kind, metric, ranks.size())
            .and_then(|it| resources.check(&work, it.memory)),
    )?;
    let (shared, name) = open_everywhere(ranks, file.as_ref(), &whole.header)?;
    let failed = |cause| Error::file("write", &name, cause);

    let mut search = space.search(ranks, None, &resources)?;
    let (histogram, entries) = fill(&space, &mut search, kind, &work, &resources)?;
    let (header, stripes) = (Header { histogram, ..whole.header }, search.stripes());

    let (cells, pieces) = (space.planes.len(), space.graph.pieces());
    let piece_bytes = header.payload_bytes() as usize / cells / pieces;
    let (mut rest, mut ends, work) =
        (entries.bytes(), Vec::new(), format!("writing {}", name.display()));
    let mut write = || {
        for (cell, stripe) in (0..cells).flat_map(|cell| stripes.iter().map(move |it| (cell, it))) {
            resources.report(&work, cell as u64, Some(cells as u64))?;
            let run = rest.split_off(..stripe.len() * piece_bytes).unwrap_or_default();
            let at = (cell * pieces + stripe.start) * piece_bytes;
            ends.extend(
                write_run(&shared, &header, run, at as u64).map_err(failed)?.as_flattened(),
            );
        }
        sync(&shared).map_err(failed)
    };
    ranks.agree(write())?;
    let ends = ranks.gather(&ends).concat();
    let finish = |file: Replacement| {
        write_front(&shared, &header, ends.as_chunks().0.to_vec()).map_err(failed)?;
        file.commit()
    };
    ranks.agree(file.map_or(Ok(()), finish)).map(|()| header.file_bytes())
}

impl Plan {
    /// The space that `ranks` can share, unless the work is for one process.
    pub(crate) fn shared_space(&self, ranks: usize) -> Option<PackedSpace> {
        let is_shared = ranks > 1 && self.header.kind != TableKind::Patterns;
        is_shared.then(|| PackedSpace::new(self.header.space())).filter(|it| it.graph.pieces() > 1)
    }
}

/// Searches to the end. Gives the histogram, and the entries of this rank's pieces, plane by plane.
fn fill(
    space: &PackedSpace,
    search: &mut Sharded,
    kind: TableKind,
    work: &str,
    resources: &Resources,
) -> Result<(Histogram, Buffer)> {
    let (pieces, piece_blocks) =
        (search.stripes().into_iter().flatten().collect::<Vec<_>>(), space.graph.piece_blocks);
    let layout = Layout { blocks: pieces.len() * piece_blocks, ..space.graph.layout };
    let bytes = Ledger::bytes(layout, kind, space.planes.len()) as usize;
    let mut entries = search.ranks.agree(Buffer::zeroed(work, bytes, resources))?;
    let mut ledger = Ledger::new(
        layout,
        kind,
        space.planes.chunks(1).collect(),
        entries.bytes_mut(),
        InstructionSet::best(),
    );
    let mut log = space.start(search)?;
    loop {
        ledger.record(&OwnBlocks { search, pieces: &pieces, piece_blocks });
        if !space.advance(search, &mut log, None, resources)? {
            ledger.finish(space.whole.passes_per_move());
            return Ok((space.whole.histogram(&log.rows), entries));
        }
    }
}

/// The blocks of a rank's pieces, numbered without gaps.
struct OwnBlocks<'a, 'g> {
    search: &'a Sharded<'g>,
    pieces: &'a [usize],
    piece_blocks: usize,
}

impl Explored for OwnBlocks<'_, '_> {
    fn distance(&self) -> usize {
        self.search.distance
    }

    fn is_large(&self) -> bool {
        true
    }

    fn block<'a>(&'a self, plane: Plane, block: usize, room: &'a mut [u64]) -> Option<&'a [u64]> {
        let block =
            self.pieces[block / self.piece_blocks] * self.piece_blocks + block % self.piece_blocks;
        let is_any = self.search.reached(plane.number, block, room);
        is_any.expect("with no work folder, nothing is read from disk").then_some(room)
    }
}

/// The first rank's unfinished file, and what to call it.
fn open_everywhere(
    ranks: &Ranks,
    file: Option<&Replacement>,
    header: &Header,
) -> Result<(File, PathBuf)> {
    let path = |file: &Replacement| {
        file.expect_room(header.most_file_bytes())?;
        let path =
            file.unfinished().and_then(Path::to_str).map(|it| it.bytes().map(u64::from).collect());
        path.ok_or_else(|| {
            invalid!(
                "several ranks cannot write to {}; name a regular file, in UTF-8",
                file.name().display()
            )
        })
    };
    let path: Vec<_> =
        ranks.first(|| file.map_or(Ok(Vec::new()), path))?.iter().map(|&it| it as u8).collect();
    let path = PathBuf::from(&*String::from_utf8_lossy(&path));
    let shared = File::options().write(true).open(&path).map_err(|cause| {
        invalid!(
            "rank {} cannot open {}: {cause}; choose a folder that all ranks share",
            ranks.rank(),
            path.display()
        )
    });
    Ok((ranks.agree(shared)?, file.map_or(path, |it| it.name().to_owned())))
}

/// Part of a chunk: its place in the payload, its length and its checksum.
type ChunkPart = [u64; 3];

/// Writes the bytes that belong `at` a place in the payload, and the checksums of their whole
/// chunks. The two ends share their chunks with other runs.
fn write_run(file: &File, header: &Header, run: &[u8], at: u64) -> io::Result<[ChunkPart; 2]> {
    let whole_at = at.next_multiple_of(CHUNK as u64);
    let (head, rest) = run.split_at(run.len().min((whole_at - at) as usize));
    let (whole, tail) = rest.as_chunks::<CHUNK>();
    let checksums: Vec<_> = whole.par_iter().map(|chunk| checksum(chunk)).collect();
    write_at(file, checksums.as_flattened(), header.checksum_at(whole_at / CHUNK as u64))?;
    write_at(file, run, header.checksum_at(header.chunks()) + at)?;
    let part = |at, bytes: &[u8]| [at, bytes.len() as u64, crc32fast::hash(bytes).into()];
    Ok([part(at, head), part(at + (run.len() - tail.len()) as u64, tail)])
}

/// Writes the checksums of the chunks that runs share, and then the header.
fn write_front(file: &File, header: &Header, mut parts: Vec<ChunkPart>) -> io::Result<()> {
    parts.retain(|&[_, len, _]| len > 0);
    parts.sort_unstable();
    for parts in parts.chunk_by(|a, b| a[0] / CHUNK as u64 == b[0] / CHUNK as u64) {
        let mut sum = Hasher::new();
        for &[_, len, part] in parts {
            sum.combine(&Hasher::new_with_initial_len(part as u32, len));
        }
        write_at(
            file,
            &sum.finalize().to_le_bytes(),
            header.checksum_at(parts[0][0] / CHUNK as u64),
        )?;
    }
    write_at(file, &header.encode(), 0)
}
