//! A table's entries: in memory, or in a file that is read and checked a chunk at a time.
//!
//! The file is read, not mapped: a mapped file that someone truncates kills the process.

use std::{
    borrow::Cow,
    fs::File,
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use super::header::Header;
use crate::{
    Error, Fault, Result,
    format::CHUNK,
    platform::{Buffer, read_at},
};

/// The chunks that stay in memory after their first use: 32 MiB at most.
const KEPT_CHUNKS: u64 = 1 << 13;

pub(super) enum Payload {
    Memory(Buffer),
    Disk(Stored),
}

impl Payload {
    #[inline(always)]
    pub fn byte(&self, at: u64) -> Result<u8> {
        match self {
            Self::Memory(buffer) => Ok(buffer.bytes()[at as usize]),
            Self::Disk(stored) => stored.byte(at),
        }
    }

    /// Fills `found` with the bytes at `offsets` from `base`.
    #[inline(always)]
    pub fn gather(&self, base: usize, offsets: &[i16], found: &mut [u8]) -> Result<()> {
        let mut places = offsets.iter().map(|&it| base.wrapping_add_signed(it.into())).zip(found);
        match self {
            Self::Memory(buffer) => {
                let bytes = buffer.bytes();
                places.for_each(|(at, byte)| *byte = bytes[at]);
                Ok(())
            }
            Self::Disk(stored) => {
                places.try_for_each(|(at, byte)| stored.byte(at as u64).map(|it| *byte = it))
            }
        }
    }

    pub fn bytes(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(buffer) => {
                Ok(buffer.bytes()[range.start as usize..range.end as usize].into())
            }
            Self::Disk(stored) => {
                let first = range.start / CHUNK as u64;
                let mut bytes = stored.chunks(first, range.end)?;
                let skipped = (range.start % CHUNK as u64) as usize;
                bytes.truncate(skipped + (range.end - range.start) as usize);
                bytes.drain(..skipped);
                Ok(bytes.into())
            }
        }
    }
}

pub(super) struct Stored {
    file: File,
    checksums_at: u64,
    payload_at: u64,
    payload_bytes: u64,
    path: PathBuf,
    /// The first chunk to use a slot keeps it, so readers need no lock.
    kept: Vec<OnceLock<Box<Kept>>>,
}

/// A chunk's number and its bytes.
type Kept = (u64, Vec<u8>);

impl Stored {
    /// Reads the header, and nothing else.
    pub fn open(path: &Path) -> Result<(Header, Self)> {
        let unreadable = |cause| Error::file("read", path, cause);
        let refuse = |fault| Error::Table { path: path.to_owned(), fault };
        // Opening a pipe would wait for a writer.
        if !path.metadata().map_err(unreadable)?.is_file() {
            return Err(unreadable(io::Error::other("a table must be a regular file")));
        }
        let file = File::open(path).map_err(unreadable)?;
        let found = file.metadata().map_err(unreadable)?.len();
        let mut front = vec![0; Header::MAX_BYTES.min(found as usize)];
        read_at(&file, &mut front, 0).map_err(unreadable)?;
        let header = Header::decode(&front, found).map_err(refuse)?;
        let stored = Self {
            file,
            checksums_at: header.bytes(),
            payload_at: header.checksum_at(header.chunks()),
            payload_bytes: header.payload_bytes(),
            path: path.to_owned(),
            kept: (0..header.chunks().min(KEPT_CHUNKS)).map(|_| OnceLock::new()).collect(),
        };
        Ok((header, stored))
    }

    fn byte(&self, at: u64) -> Result<u8> {
        let (number, offset) = (at / CHUNK as u64, at as usize % CHUNK);
        let slot = &self.kept[(number % KEPT_CHUNKS) as usize];
        if let Some(kept) = slot.get().filter(|kept| kept.0 == number) {
            return Ok(kept.1[offset]);
        }
        let chunk = self.chunks(number, at + 1)?;
        let byte = chunk[offset];
        slot.get_or_init(|| Box::new((number, chunk)));
        Ok(byte)
    }

    /// The whole chunks from number `first` up to byte `end`.
    fn chunks(&self, first: u64, end: u64) -> Result<Vec<u8>> {
        let end = end.next_multiple_of(CHUNK as u64).min(self.payload_bytes);
        let mut bytes = vec![0; end as usize - first as usize * CHUNK];
        self.fill(first, &mut bytes)?;
        Ok(bytes)
    }

    /// Fills `bytes` with whole chunks from number `first`, and checks each.
    pub fn fill(&self, first: u64, bytes: &mut [u8]) -> Result<()> {
        let mut checksums = vec![[0; 4]; bytes.len().div_ceil(CHUNK)];
        read_at(&self.file, checksums.as_flattened_mut(), self.checksums_at + 4 * first)
            .and_then(|()| read_at(&self.file, bytes, self.payload_at + first * CHUNK as u64))
            .map_err(|cause| Error::file("read", &self.path, cause))?;
        check_chunks(first, bytes, &checksums)
            .map_err(|fault| Error::Table { path: self.path.clone(), fault })
    }
}

pub(super) fn checksum(chunk: &[u8]) -> [u8; 4] {
    crc32fast::hash(chunk).to_le_bytes()
}

/// Fails at the first chunk, counted from `first`, that does not match its checksum.
pub(super) fn check_chunks(first: u64, bytes: &[u8], checksums: &[[u8; 4]]) -> Result<(), Fault> {
    let bad = bytes.chunks(CHUNK).zip(checksums).position(|(chunk, sum)| checksum(chunk) != *sum);
    bad.map_or(Ok(()), |bad| Err(Fault::Chunk(first + bad as u64)))
}
