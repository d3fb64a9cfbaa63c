//! Reads the entries of a table from its file, at the time when they are needed.
//!
//! The **payload** is the table's entries. It is divided into **chunks** of 4096 bytes, and each
//! chunk has a checksum. The reader always reads whole chunks, and checks each chunk against its
//! checksum.
//!
//! The file is not memory-mapped. If another program truncated a mapped file, the next access would
//! kill this process.

use std::{
    fs::File,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use super::{
    checksums::{CHECKSUM_BYTES, Checksum, check_chunks},
    header::Header,
};
use crate::{Error, Result, platform::read_at, table_kind::CHUNK_BYTES};

/// The maximum number of chunks that the cache keeps in memory. Together they take 32 MiB.
const CACHE_SLOTS: u64 = 1 << 13;

/// An open table file, which any number of threads may read at once.
pub(crate) struct ChunkReader {
    file: File,
    path: PathBuf,
    /// Where in the file the checksums begin.
    checksums_offset: u64,
    /// Where in the file the payload begins.
    payload_offset: u64,
    payload_bytes: u64,
    /// Chunk `n` can be cached in slot `n % CACHE_SLOTS`. The first chunk that enters a slot is
    /// never replaced, so readers need no lock.
    cache: Vec<OnceLock<Box<CachedChunk>>>,
}

struct CachedChunk {
    number: u64,
    bytes: Vec<u8>,
}

impl ChunkReader {
    /// Opens the table file at `path`, and reads and checks its header but nothing else.
    pub fn open(path: &Path) -> Result<(Header, Self)> {
        let read_error = |cause| Error::file("read", path, cause);
        // The type of the file is checked first, because opening a pipe would wait for a writer.
        if !path.metadata().map_err(read_error)?.is_file() {
            return Err(read_error(io::Error::other("a table must be a regular file")));
        }
        let file = File::open(path).map_err(read_error)?;
        let file_bytes = file.metadata().map_err(read_error)?.len();
        let mut front = vec![0; Header::MAX_BYTES.min(file_bytes as usize)];
        read_at(&file, &mut front, 0).map_err(read_error)?;
        let header = Header::decode(&front, file_bytes)
            .map_err(|fault| Error::Table { path: path.to_owned(), fault })?;
        let reader = Self {
            file,
            path: path.to_owned(),
            checksums_offset: header.checksum_offset(0),
            payload_offset: header.payload_offset(),
            payload_bytes: header.payload_bytes(),
            cache: (0..header.chunks().min(CACHE_SLOTS)).map(|_| OnceLock::new()).collect(),
        };
        Ok((header, reader))
    }

    /// Returns the byte at `offset` in the payload, from the cache if its chunk is there.
    pub fn byte(&self, offset: u64) -> Result<u8> {
        let number = offset / CHUNK_BYTES as u64;
        let offset_in_chunk = offset as usize % CHUNK_BYTES;
        let slot = &self.cache[(number % CACHE_SLOTS) as usize];
        if let Some(cached) = slot.get()
            && cached.number == number
        {
            return Ok(cached.bytes[offset_in_chunk]);
        }
        let bytes = self.read_chunks(number, offset + 1)?;
        let byte = bytes[offset_in_chunk];
        slot.get_or_init(|| Box::new(CachedChunk { number, bytes }));
        Ok(byte)
    }

    /// Returns a `range` of the payload. It does not use the cache.
    pub fn bytes(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let mut bytes = self.read_chunks(range.start / CHUNK_BYTES as u64, range.end)?;
        let skipped = (range.start % CHUNK_BYTES as u64) as usize;
        bytes.truncate(skipped + (range.end - range.start) as usize);
        bytes.drain(..skipped);
        Ok(bytes)
    }

    /// Reads and returns whole chunks. The first is the chunk with the number `first_chunk`. The
    /// last is the chunk that contains byte `end_offset - 1` of the payload.
    fn read_chunks(&self, first_chunk: u64, end_offset: u64) -> Result<Vec<u8>> {
        let end_offset = end_offset.next_multiple_of(CHUNK_BYTES as u64).min(self.payload_bytes);
        let mut bytes = vec![0; end_offset as usize - first_chunk as usize * CHUNK_BYTES];
        self.read_chunks_into(first_chunk, &mut bytes)?;
        Ok(bytes)
    }

    /// Fills `bytes` with whole chunks, starting at the chunk with the number `first_chunk`. It
    /// checks each chunk against its checksum.
    pub fn read_chunks_into(&self, first_chunk: u64, bytes: &mut [u8]) -> Result<()> {
        let read_error = |cause| Error::file("read", &self.path, cause);
        let mut checksums = vec![Checksum::default(); bytes.len().div_ceil(CHUNK_BYTES)];
        let checksums_offset = self.checksums_offset + CHECKSUM_BYTES * first_chunk;
        read_at(&self.file, checksums.as_flattened_mut(), checksums_offset).map_err(read_error)?;
        let chunks_offset = self.payload_offset + first_chunk * CHUNK_BYTES as u64;
        read_at(&self.file, bytes, chunks_offset).map_err(read_error)?;
        check_chunks(first_chunk, bytes, &checksums)
            .map_err(|fault| Error::Table { path: self.path.clone(), fault })
    }
}
