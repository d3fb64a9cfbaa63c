//! The checksums of a table's file. Each chunk of 4096 bytes of the payload has a CRC-32.

use crate::{Fault, table_kind::CHUNK_BYTES};

/// A chunk's checksum, as the file stores it.
pub(super) type Checksum = [u8; 4];

/// The size of a [`Checksum`] in the file.
pub(super) const CHECKSUM_BYTES: u64 = size_of::<Checksum>() as u64;

pub(super) fn checksum(bytes: &[u8]) -> Checksum {
    crc32fast::hash(bytes).to_le_bytes()
}

/// Fails at the first chunk of `bytes` that does not match its checksum. `first_chunk` is the
/// number that the first of these chunks has in the payload.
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
