//! This file reads and writes one **part** of a checkpoint. A part is a file that holds the shards
//! of one range of pieces.
//!
//! - A **piece** is a numbered group of boards that the search handles together.
//! - A **shard** is a compressed set of reached boards from one piece.
//! - A **record** stores one shard in a part. It begins with an 8-byte **head**, which holds the
//!   length and the checksum of the encoded shard. The encoded shard follows the head.
//! - The **manifest** is the file that lists all parts of a checkpoint.

use std::{
    io::{self, BufReader, BufWriter, Read, Write},
    ops::Range,
    path::Path,
};

use crc32fast::Hasher;

use super::folder::WorkFolder;
use crate::{
    Error, Result,
    engine::sharded::{side::Side, storage::ShardKey},
    platform::DiskFile,
};

/// The size limit for an encoded shard. A shard has at most 990 blocks of less than 3 KB each, so
/// no valid shard is longer. Without this limit, a damaged length could cause a huge allocation.
const MAX_RECORD_BYTES: u32 = 4 << 20;

/// What the manifest says about one part.
pub(super) struct PartSummary {
    pieces: Range<u64>,
    records: u64,
    /// The checksum of the heads of all records together.
    heads_checksum: u64,
}

impl PartSummary {
    /// Returns whether the part covers any of these `pieces`.
    pub fn overlaps(&self, pieces: &Range<usize>) -> bool {
        self.pieces.start < pieces.end as u64 && (pieces.start as u64) < self.pieces.end
    }

    /// Encodes the summaries for the manifest. Each summary becomes four integers.
    pub fn encode_all(parts: &[Self]) -> Vec<u64> {
        let encode =
            |part: &Self| [part.pieces.start, part.pieces.end, part.records, part.heads_checksum];
        parts.iter().flat_map(encode).collect()
    }

    /// Rebuilds the summaries from the result of [`encode_all`](Self::encode_all).
    pub fn decode_all(numbers: &[u64]) -> Vec<Self> {
        let decode = |&[start, end, records, heads_checksum]: &[u64; 4]| Self {
            pieces: start..end,
            records,
            heads_checksum,
        };
        let (parts, _) = numbers.as_chunks();
        parts.iter().map(decode).collect()
    }
}

/// Writes a part to `path`, and syncs it to the disk. The part holds the shards of `side` that
/// belong to the range `pieces`.
pub(super) fn write(path: &Path, pieces: Range<usize>, side: &Side) -> Result<PartSummary> {
    let write_error = |cause| Error::file("write", path, cause);
    let mut file = BufWriter::new(DiskFile::create(path).map_err(write_error)?);
    let first_key = ShardKey { piece: pieces.start, plane: 0 };
    let end_key = ShardKey { piece: pieces.end, plane: 0 };

    let mut records = 0;
    let mut heads_checksum = Hasher::new();
    let mut encoded = Vec::new();
    for (&key, shard) in side.shards.range(first_key..end_key) {
        encoded.clear();
        side.store.encode(key, shard, |_| true, &mut encoded)?;
        let head = [encoded.len() as u32, crc32fast::hash(&encoded)].map(u32::to_le_bytes);
        file.write_all(head.as_flattened()).map_err(write_error)?;
        file.write_all(&encoded).map_err(write_error)?;
        heads_checksum.update(head.as_flattened());
        records += 1;
    }
    file.flush().map_err(write_error)?;
    file.get_ref().sync().map_err(write_error)?;
    Ok(PartSummary {
        pieces: pieces.start as u64..pieces.end as u64,
        records,
        heads_checksum: heads_checksum.finalize().into(),
    })
}

/// Reads the part at `path`. Each shard that this process owns is added to `side`. Fails if the
/// part is missing, if a checksum is wrong, or if the part does not match `summary`.
pub(super) fn read(
    folder: &WorkFolder,
    path: &Path,
    summary: &PartSummary,
    side: &mut Side,
) -> Result<()> {
    let read_error = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::UnexpectedEof => folder.damaged(path),
        _ => Error::file("read", path, cause),
    };
    let mut file = BufReader::new(DiskFile::open(path).map_err(read_error)?);
    let own_pieces = side.own_pieces();
    let is_own = |piece| own_pieces.iter().any(|pieces| pieces.contains(&piece));

    let mut heads_checksum = Hasher::new();
    let mut encoded = Vec::new();
    for _ in 0..summary.records {
        let mut head = [[0; 4]; 2];
        file.read_exact(head.as_flattened_mut()).map_err(read_error)?;
        heads_checksum.update(head.as_flattened());
        let [len, checksum] = head.map(u32::from_le_bytes);
        encoded.resize(len.min(MAX_RECORD_BYTES) as usize, 0);
        file.read_exact(&mut encoded).map_err(read_error)?;
        if len == 0 || crc32fast::hash(&encoded) != checksum {
            return Err(folder.damaged(path));
        }
        side.store.decode(&mut &encoded[..], is_own, &mut side.shards)?;
    }
    if u64::from(heads_checksum.finalize()) != summary.heads_checksum {
        return Err(folder.damaged(path));
    }
    let has_extra_bytes = file.read(&mut [0]).map_err(read_error)? > 0;
    if has_extra_bytes { Err(folder.damaged(path)) } else { Ok(()) }
}
