//! Defines the kinds of distance table, and the ways in which a table's file can be damaged.
//!
//! These types describe the file format, whose code is in the module `table`. They are defined here
//! because `Error` contains them, and every module depends on `Error`.

use crate::enum_names::names;

/// The size of a chunk in bytes. The data in a table file (its payload) is divided into chunks, and
/// each chunk has one checksum.
pub(crate) const CHUNK_BYTES: usize = 4096;

/// The advice that ends every message about a damaged table.
const REMEDY: &str = "copy or build it again";

/// The kind of data that a [`Table`](crate::Table) stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// The table stores the distance of each state in one byte. One lookup answers a query.
    Byte = 1,
    /// The table stores one bit for each state: the second-lowest bit of the state's distance. That
    /// bit is enough to tell which neighbours are nearer to the goal. A query therefore walks to
    /// the goal, and counts the moves that it makes.
    Bit = 2,
    /// The table stores pattern databases, for shapes of up to 25 cells. A pattern database holds
    /// the moves that one group of tiles needs, which is only a lower bound on the distance. A
    /// query runs a search, and the lower bounds make that search short.
    Patterns = 3,
}

names!(pub TableKind, "kind of table": Byte = "byte", Bit = "bit", Patterns = "patterns");

impl TableKind {
    /// Every kind of table.
    pub(crate) const ALL: [Self; 3] = [Self::Byte, Self::Bit, Self::Patterns];
}

/// The reason why a file cannot be used as a table.
///
/// A fault is returned inside an [`Error::Table`](crate::Error::Table), which also names the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file does not begin with the bytes that every table begins with.
    #[error("this is not a table")]
    NotATable,

    /// A later release of tilebase wrote the file. The number is the file's format version.
    #[error("this table has format version {0}, which is too new; upgrade tilebase")]
    NewerVersion(u32),

    /// The file's header is incomplete, fails its checksum, or contradicts itself.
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

    /// One 4096-byte chunk of the table's data fails its checksum. The field is the index of that
    /// chunk, counted from 0.
    #[error("chunk {0} (payload bytes from {first}) fails its checksum; {REMEDY}", first = .0 * CHUNK_BYTES as u64)]
    Chunk(u64),

    /// The checksums are right, but the data is wrong. The string says what is wrong with it.
    #[error("the table is wrong: {0}; {REMEDY}")]
    Contents(String),
}
