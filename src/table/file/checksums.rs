//! Computes and checks the checksums in a table's file.
//!
//! The **payload** is the table's entries. It is divided into **chunks** of 4096 bytes, and each
//! chunk has a checksum. The checksum is a CRC-32.

use crate::{Fault, table_kind::CHUNK_BYTES};

/// A chunk's checksum, as the file stores it.
pub(super) type Checksum = [u8; 4];

/// The size of a [`Checksum`] in the file.
pub(super) const CHECKSUM_BYTES: u64 = size_of::<Checksum>() as u64;

pub(super) fn checksum(bytes: &[u8]) -> Checksum {
    crc32fast::hash(bytes).to_le_bytes()
}

/// Checks the chunks in `bytes` against their `checksums`, and fails at the first mismatch.
/// `first_chunk` is the number of the first of these chunks, counted from the start of the payload.
pub(super) fn check_chunks(
    first_chunk: u64,
    bytes: &[u8],
    checksums: &[Checksum],
) -> Result<(), Fault> {
    for (offset, (chunk, expected)) in bytes.chunks(CHUNK_BYTES).zip(checksums).enumerate() {
        if checksum(chunk) != *expected {
            return Err(Fault::Chunk(first_chunk + offset as u64));
        }
    }
    Ok(())
}
