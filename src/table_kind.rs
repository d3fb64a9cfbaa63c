//! The kinds of table, and the ways in which a table file can be damaged.
//!
//! These types belong to the table file format, whose code is in `table`. They are defined apart
//! from it because `Error` contains them, and every module depends on `Error`.

use crate::enum_names::names;

/// The number of payload bytes that one checksum in a table file covers.
pub(crate) const CHUNK_BYTES: usize = 4096;

/// The advice that ends every message about a damaged table.
const REMEDY: &str = "copy or build it again";

/// The kind of data that a [`Table`](crate::Table) stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// One byte for each state, which holds its distance. One lookup answers a query.
    Byte = 1,
    /// One bit for each state: bit 1 of its distance, which has the value 2. That is enough to tell
    /// which neighbours are nearer, so a query walks to the goal and counts its moves.
    Bit = 2,
    /// Pattern databases, for shapes of up to 25 cells. They hold lower bounds instead of exact
    /// distances, and a query runs a search that those bounds keep short.
    Patterns = 3,
}

names!(pub TableKind, "kind of table": Byte = "byte", Bit = "bit", Patterns = "patterns");

impl TableKind {
    /// Every kind of table.
    pub(crate) const ALL: [Self; 3] = [Self::Byte, Self::Bit, Self::Patterns];
}

/// The reason why a file cannot be used as a table.
///
/// It arrives inside an [`Error::Table`](crate::Error::Table), which also names the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file does not begin with the bytes that every table begins with.
    #[error("this is not a table")]
    NotATable,

    /// A later release of tilebase wrote the file. The number is the file's format version.
    #[error("this table has format version {0}, which is too new; upgrade tilebase")]
    NewerVersion(u32),

    /// The file's header is cut short, fails its checksum, or contradicts itself.
    #[error("the table's header is damaged; {REMEDY}")]
    Header,

    /// The file is shorter or longer than its header says.
    #[error("the table has {found} bytes where it should have {expected}; {REMEDY}")]
    #[non_exhaustive]
    Length {
        /// The length in bytes that the header implies.
        expected: u64,
        /// The actual length of the file in bytes.
        found: u64,
    },

    /// One 4096-byte chunk of the table's data fails its checksum. Chunks are numbered from 0.
    #[error("chunk {0} (payload bytes from {first}) fails its checksum; {REMEDY}", first = .0 * CHUNK_BYTES as u64)]
    Chunk(u64),

    /// The checksums are right, but the data is wrong. The string says what is wrong with it.
    #[error("the table is wrong: {0}; {REMEDY}")]
    Contents(String),
}
