//! Lets several MPI ranks write one table file at the same time.
//!
//! Each rank writes **runs** of the payload at their places, with the checksums of the chunks that
//! lie wholly inside each run. The two ends of a run may share their chunks with other runs. For
//! those **fragments** the rank only computes a checksum. At the end, rank 0 combines the checksums
//! of each chunk's fragments, and writes the header last.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use crc32fast::Hasher;
use rayon::prelude::*;

use super::{checksums::checksum, header::Header};
use crate::{
    Error, Ranks, Replacement, Result,
    error::invalid,
    platform::{sync, write_at},
    table_kind::CHUNK_BYTES,
};

/// One rank's access to a table file that all ranks are writing.
pub(crate) struct SharedFile {
    file: File,
    /// What messages call the file.
    name: PathBuf,
    /// On rank 0, the unfinished file that will take the place of the target.
    replacement: Option<Replacement>,
    /// The ends of the runs that this rank has written.
    fragments: Vec<Fragment>,
}

/// The part of a chunk that one run covers.
struct Fragment {
    /// Where the fragment begins in the payload.
    offset: u64,
    len: u64,
    checksum: u32,
}

impl Fragment {
    /// Returns the number of the chunk that this is a part of.
    fn chunk(&self) -> u64 {
        self.offset / CHUNK_BYTES as u64
    }

    /// Returns the fragment as numbers that can be sent to another rank.
    fn encode(&self) -> [u64; 3] {
        [self.offset, self.len, self.checksum.into()]
    }

    fn decode([offset, len, checksum]: [u64; 3]) -> Self {
        Self { offset, len, checksum: checksum as u32 }
    }
}

impl SharedFile {
    /// Opens rank 0's unfinished file on every rank. All ranks must call this, and only rank 0
    /// passes the `replacement`. It fails if the disk has no room for the table with this `header`.
    pub fn open(ranks: &Ranks, replacement: Option<Replacement>, header: &Header) -> Result<Self> {
        // Ranks send each other numbers, so the path travels as one number for each byte.
        let path_bytes = ranks.run_on_first(|| {
            let Some(replacement) = &replacement else { return Ok(Vec::new()) };
            replacement.check_disk_space(header.max_file_bytes())?;
            Ok(shareable_path(replacement)?.bytes().map(u64::from).collect())
        })?;
        let path_bytes: Vec<_> = path_bytes.into_iter().map(|byte| byte as u8).collect();
        let path = PathBuf::from(&*String::from_utf8_lossy(&path_bytes));

        let file = File::options().write(true).open(&path).map_err(|cause| {
            invalid!(
                "rank {} cannot open {}: {cause}; choose a folder that all ranks share",
                ranks.rank(),
                path.display()
            )
        });
        let file = ranks.agree(file)?;
        let name = match &replacement {
            Some(replacement) => replacement.name().to_owned(),
            None => path,
        };
        Ok(Self { file, name, replacement, fragments: Vec::new() })
    }

    /// Returns what messages call the file.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Writes a `run` of bytes at `offset` in the payload, and the checksums of its whole chunks.
    pub fn write_run(&mut self, header: &Header, run: &[u8], offset: u64) -> Result<()> {
        let first_whole_chunk = offset.div_ceil(CHUNK_BYTES as u64);
        let head_len = (first_whole_chunk * CHUNK_BYTES as u64 - offset) as usize;
        let (head, rest) = run.split_at(head_len.min(run.len()));
        let (whole_chunks, tail) = rest.as_chunks::<CHUNK_BYTES>();

        let checksums: Vec<_> = whole_chunks.par_iter().map(|chunk| checksum(chunk)).collect();
        self.write_bytes(checksums.as_flattened(), header.checksum_offset(first_whole_chunk))?;
        self.write_bytes(run, header.payload_offset() + offset)?;
        self.note_fragment(head, offset);
        self.note_fragment(tail, offset + (run.len() - tail.len()) as u64);
        Ok(())
    }

    /// Remembers the checksum of `bytes`, which lie at `offset` in the payload, unless there are none.
    fn note_fragment(&mut self, bytes: &[u8], offset: u64) {
        if !bytes.is_empty() {
            let checksum = crc32fast::hash(bytes);
            self.fragments.push(Fragment { offset, len: bytes.len() as u64, checksum });
        }
    }

    /// Waits until all that this rank has written is on the disk.
    pub fn sync(&self) -> Result<()> {
        sync(&self.file).map_err(|cause| self.write_error(cause))
    }

    /// Completes the file and puts it in its place. All ranks must call this, once every rank has
    /// written and synced its runs.
    pub fn finish(mut self, ranks: &Ranks, header: &Header) -> Result<()> {
        let own: Vec<_> = self.fragments.iter().flat_map(Fragment::encode).collect();
        let all = ranks.gather(&own).concat();
        let (encoded, _) = all.as_chunks();
        let fragments = encoded.iter().copied().map(Fragment::decode).collect();
        let result = match self.replacement.take() {
            Some(replacement) => self.complete(replacement, header, fragments),
            None => Ok(()),
        };
        ranks.agree(result)
    }

    /// Does rank 0's last steps: writes the checksums of the chunks that were written in
    /// `fragments`, then the header, and renames the file.
    fn complete(
        &self,
        replacement: Replacement,
        header: &Header,
        mut fragments: Vec<Fragment>,
    ) -> Result<()> {
        fragments.sort_unstable_by_key(|fragment| fragment.offset);
        for same_chunk in fragments.chunk_by(|a, b| a.chunk() == b.chunk()) {
            let mut combined = Hasher::new();
            for fragment in same_chunk {
                combined.combine(&Hasher::new_with_initial_len(fragment.checksum, fragment.len));
            }
            let offset = header.checksum_offset(same_chunk[0].chunk());
            self.write_bytes(&combined.finalize().to_le_bytes(), offset)?;
        }
        self.write_bytes(&header.encode(), 0)?;
        replacement.commit()
    }

    /// Writes `bytes` at `offset` in the file.
    fn write_bytes(&self, bytes: &[u8], offset: u64) -> Result<()> {
        write_at(&self.file, bytes, offset).map_err(|cause| self.write_error(cause))
    }

    fn write_error(&self, cause: io::Error) -> Error {
        Error::file("write", &self.name, cause)
    }
}

/// Returns the path of an unfinished file as text. It fails for a pipe or a device, which other
/// ranks cannot write into, and for a path that is not UTF-8.
fn shareable_path(replacement: &Replacement) -> Result<&str> {
    replacement.unfinished().and_then(Path::to_str).ok_or_else(|| {
        invalid!(
            "several ranks cannot write to {}; name a regular file, in UTF-8",
            replacement.name().display()
        )
    })
}
