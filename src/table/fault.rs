//! What can be wrong with a table's file.

use super::{header::VERSION, payload::CHUNK};

/// Why a file cannot be trusted as a table. [`Error::Table`](crate::Error::Table) names the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It does not begin as a table does.
    #[error("this is not a table; `tilebase build` makes one")]
    NotATable,

    /// A later release wrote it, in the format with this number.
    #[error(
        "this table has format version {0}, and this tilebase reads up to {VERSION}; upgrade tilebase"
    )]
    NewerVersion(u32),

    /// Its header is cut short, fails its checksum, or contradicts itself.
    #[error("the table's header is damaged; {REMEDY}")]
    Header,

    /// It is shorter or longer than its header says.
    #[error("the table has {found} bytes where it should have {expected}; {REMEDY}")]
    #[non_exhaustive]
    Length {
        /// The bytes that the header promises.
        expected: u64,
        /// The bytes in the file.
        found: u64,
    },

    /// The chunk with this number, from 0, fails its checksum.
    #[error("chunk {0} (payload bytes from {first}) fails its checksum; {REMEDY}", first = .0 * CHUNK as u64)]
    Chunk(u64),

    /// Its checksums hold, but what it says is false.
    #[error("the table is wrong: {0}; {REMEDY}")]
    Contents(String),
}

const REMEDY: &str = "copy or build it again";
