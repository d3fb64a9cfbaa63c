//! Reads the entries of a table, which are called its **payload**. Callers use the same methods
//! whether the entries are in memory or in a file.

use std::{borrow::Cow, ops::Range};

use super::reader::ChunkReader;
use crate::{Result, resources::Buffer};

/// The entries of a table. Reading them fails only if a file cannot be read or is damaged.
pub(crate) enum Payload {
    /// The entries are at the front of the buffer, which may be longer.
    Memory(Buffer),
    /// The entries are in a file, and are read when they are needed.
    Disk(ChunkReader),
}

impl Payload {
    /// Returns the byte at `offset`.
    #[inline(always)]
    pub fn byte(&self, offset: u64) -> Result<u8> {
        match self {
            Self::Memory(buffer) => Ok(buffer.bytes()[offset as usize]),
            Self::Disk(reader) => reader.byte(offset),
        }
    }

    /// Sets each `found[i]` to the byte at `base + offsets[i]`.
    #[inline(always)]
    pub fn gather(&self, base: usize, offsets: &[i16], found: &mut [u8]) -> Result<()> {
        let positions = offsets.iter().map(|&offset| base.wrapping_add_signed(offset.into()));
        match self {
            Self::Memory(buffer) => {
                let bytes = buffer.bytes();
                for (position, byte) in positions.zip(found) {
                    *byte = bytes[position];
                }
            }
            Self::Disk(reader) => {
                for (position, byte) in positions.zip(found) {
                    *byte = reader.byte(position as u64)?;
                }
            }
        }
        Ok(())
    }

    /// Returns a `range` of the bytes. They are copied only if they come from a file.
    pub fn bytes(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Memory(buffer) => {
                Ok(Cow::Borrowed(&buffer.bytes()[range.start as usize..range.end as usize]))
            }
            Self::Disk(reader) => Ok(Cow::Owned(reader.bytes(range)?)),
        }
    }
}
