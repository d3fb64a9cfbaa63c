//! Lets several processes write one table file at the same time.
//!
//! This file uses these terms:
//!
//! - An **MPI rank** is one of the processes that share a job. The ranks are numbered from 0. In
//!   this file, "rank" always means an MPI rank.
//! - The **payload** is the table's entries. It is divided into **chunks** of 4096 bytes, and each
//!   chunk has a checksum.
//! - A **run** is a range of consecutive bytes of the payload that one rank writes.
//! - A **fragment** is the start or the end of a run, if it covers only a part of a chunk.
//!
//! Each rank writes its runs into the file. It also writes the checksum of every chunk that lies
//! completely inside a run. For a fragment, the rank computes a checksum but does not write it. At
//! the end, rank 0 combines the checksums of each chunk's fragments. It writes the header last.
//!
//! For example, a run from byte 4000 to byte 9000 contains the whole of chunk 1 (4096 to 8192). It
//! has a fragment in chunk 0 and a fragment in chunk 2.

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
    /// The name that messages use for the file.
    name: PathBuf,
    /// On rank 0, the temporary file that will replace the output file. Other ranks have `None`.
    replacement: Option<Replacement>,
    /// The fragments of all runs that this rank has written.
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
    /// Returns the number of the chunk that contains this fragment.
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
    /// Opens, on every rank, the temporary file that rank 0 has created. All ranks must call this
    /// function, but only rank 0 passes the `replacement`. It fails if the disk has too little
    /// space for the table that `header` describes.
    pub fn open(ranks: &Ranks, replacement: Option<Replacement>, header: &Header) -> Result<Self> {
        // Ranks can send each other only `u64` values, so each byte of the path is sent as one
        // `u64`.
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

    /// Returns the name that messages use for the file.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Writes a `run` of bytes at `offset` in the payload. It also writes the checksums of the
    /// chunks that lie completely inside the run.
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

    /// Remembers the checksum of a fragment, whose `bytes` begin at `offset` in the payload. It
    /// does nothing if `bytes` is empty.
    fn note_fragment(&mut self, bytes: &[u8], offset: u64) {
        if !bytes.is_empty() {
            let checksum = crc32fast::hash(bytes);
            self.fragments.push(Fragment { offset, len: bytes.len() as u64, checksum });
        }
    }

    /// Waits until everything that this rank has written is on the disk.
    pub fn sync(&self) -> Result<()> {
        sync(&self.file).map_err(|cause| self.write_error(cause))
    }

    /// Completes the file and gives it its final name. All ranks must call this method, after every
    /// rank has written and synced its runs.
    pub fn finish(mut self, ranks: &Ranks, header: &Header) -> Result<()> {
        let own_fragments: Vec<_> = self.fragments.iter().flat_map(Fragment::encode).collect();
        let all_fragments = ranks.gather(&own_fragments).concat();
        let (encoded, _) = all_fragments.as_chunks();
        let fragments = encoded.iter().copied().map(Fragment::decode).collect();
        let result = match self.replacement.take() {
            Some(replacement) => self.complete(replacement, header, fragments),
            None => Ok(()),
        };
        ranks.agree(result)
    }

    /// Completes the file on rank 0. It combines the checksums of the `fragments` into checksums of
    /// whole chunks, and writes them. Then it writes the header, and renames the file.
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

/// Returns the path of the temporary file as text. It fails if the output is a pipe or a device,
/// because other ranks cannot write into those. It also fails if the path is not UTF-8.
fn shareable_path(replacement: &Replacement) -> Result<&str> {
    replacement.unfinished().and_then(Path::to_str).ok_or_else(|| {
        invalid!(
            "several ranks cannot write to {}; name a regular file, in UTF-8",
            replacement.name().display()
        )
    })
}
