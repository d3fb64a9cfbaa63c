//! Encodes and decodes the header, which is the first part of a table's file. The header says which
//! table this is: its kind, metric, shape and so on.
//!
//! After the header, the file has a list of checksums and then the payload. The **payload** is the
//! table's entries. It is divided into **chunks** of 4096 bytes, and each chunk has a checksum.
//! `docs/file-format.md` describes the format byte by byte.

use super::checksums::{CHECKSUM_BYTES, checksum};
use crate::{
    Fault, Histogram, Metric, Shape, TableKind,
    engine::state_space::StateSpace,
    puzzle::{Class, MAX_INDEXED_CELLS},
    table::patterns::Partition,
    table_kind::CHUNK_BYTES,
};

/// The first bytes of every table file.
const MAGIC: &[u8; 8] = b"TILEBASE";
/// The newest version of the file format that this release can read.
const NEWEST_VERSION: u32 = 2;

// The byte offsets of the fields that the decoder reads. The values of all other fields can be
// computed from these fields.
const VERSION_OFFSET: usize = 8;
const HEADER_LENGTH_OFFSET: usize = 12;
const KIND_OFFSET: usize = 16;
const ROWS_OFFSET: usize = 18;
const COLS_OFFSET: usize = 19;
const BLANK_OFFSET: usize = 20;
const PARTITION_OFFSET: usize = 32;
const HISTOGRAM_OFFSET: usize = 48;

/// The maximum number of rows in a histogram. There is one row for each distance, and a distance
/// fits in a byte.
const MAX_HISTOGRAM_ROWS: usize = 256;

/// Everything about a table except its entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: TableKind,
    pub metric: Metric,
    /// The shape of the goal that the table was built for, as the user gave it. A wide shape is not
    /// transposed here.
    pub shape: Shape,
    /// The cell of that goal's blank.
    pub blank: usize,
    /// The tiles of each pattern. It is empty for a full table.
    pub patterns: Partition,
    /// The number of boards at each distance. It is empty for pattern tables.
    pub histogram: Histogram,
}

impl Header {
    /// The size of the longest possible header.
    pub const MAX_BYTES: usize = Self::bytes_with_rows(MAX_HISTOGRAM_ROWS);

    const fn bytes_with_rows(histogram_rows: usize) -> usize {
        HISTOGRAM_OFFSET + size_of::<u64>() * histogram_rows + CHECKSUM_BYTES as usize
    }

    /// Returns the goal's [`Class`]: its shape and the cell of its blank, both transposed if the
    /// shape is wider than it is tall. A full table stores its entries in the index order of this
    /// class.
    pub fn class(&self) -> Class {
        Class::plain(self.shape, self.blank)
    }

    /// Returns the state space that a full table with this header covers.
    pub fn space(&self) -> StateSpace {
        StateSpace { class: self.class(), metric: self.metric }
    }

    /// Returns the size of the header itself, in bytes.
    pub fn header_bytes(&self) -> u64 {
        Self::bytes_with_rows(self.histogram.states().len()) as u64
    }

    /// Returns the size of all entries together, in bytes.
    pub fn payload_bytes(&self) -> u64 {
        match self.kind {
            TableKind::Byte => self.class().states(),
            TableKind::Bit => self.class().states().div_ceil(8),
            TableKind::Patterns => {
                self.patterns.ranges(self.shape).map(|(_, range)| range.len() as u64).sum()
            }
        }
    }

    /// Returns the number of chunks in the payload. The last one may be short.
    pub fn chunks(&self) -> u64 {
        self.payload_bytes().div_ceil(CHUNK_BYTES as u64)
    }

    /// Returns the file offset of the checksum for the chunk whose number is `chunk`.
    pub fn checksum_offset(&self, chunk: u64) -> u64 {
        self.header_bytes() + CHECKSUM_BYTES * chunk
    }

    /// Returns where in the file the payload begins.
    pub fn payload_offset(&self) -> u64 {
        self.checksum_offset(self.chunks())
    }

    /// Returns the size of the whole file.
    pub fn file_bytes(&self) -> u64 {
        self.payload_offset() + self.payload_bytes()
    }

    /// Returns an upper bound on the size of the file, for a table whose histogram is not yet
    /// known.
    pub fn max_file_bytes(&self) -> u64 {
        self.file_bytes() + Self::MAX_BYTES as u64
    }

    /// Returns the header as the file stores it.
    pub fn encode(&self) -> Vec<u8> {
        // Version 2 is used only for tables that version 1 cannot describe. This lets old releases
        // read as many tables as possible.
        let (version, partition): (u32, [u8; 16]) = match self.patterns.version_1_numbers() {
            Some(numbers) if self.metric == Metric::Single => (1, numbers),
            _ => (2, bytemuck::cast(self.patterns.0.map(u32::to_le_bytes))),
        };
        let rows = self.histogram.states();
        let mut bytes = MAGIC.to_vec();
        bytes.extend(version.to_le_bytes());
        bytes.extend((self.header_bytes() as u32).to_le_bytes());
        bytes.push(self.kind as u8);
        bytes.push(self.metric as u8);
        bytes.push(self.shape.rows() as u8);
        bytes.push(self.shape.cols() as u8);
        bytes.push(self.blank as u8);
        bytes.push(0);
        bytes.extend((rows.len() as u16).to_le_bytes());
        bytes.extend(self.payload_bytes().to_le_bytes());
        bytes.extend(partition);
        bytes.extend(rows.iter().flat_map(|boards| boards.to_le_bytes()));
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads the header from `front`, which holds the first bytes of a file. `file_bytes` is the
    /// size of the whole file.
    ///
    /// The bytes may be damaged, so all of them are checked. They must be exactly what
    /// [`encode`](Self::encode) writes for a possible table. The file must also have the size of
    /// that table. Otherwise this function fails.
    pub fn decode(front: &[u8], file_bytes: u64) -> Result<Self, Fault> {
        if !front.starts_with(MAGIC) {
            return Err(Fault::NotATable);
        }
        let version = match read_u32(front, VERSION_OFFSET) {
            None | Some(0) => return Err(Fault::Header),
            Some(version @ 1..=NEWEST_VERSION) => version,
            Some(newer) => return Err(Fault::NewerVersion(newer)),
        };
        let length = read_u32(front, HEADER_LENGTH_OFFSET).ok_or(Fault::Header)?;
        let bytes = front.get(..length as usize).ok_or(Fault::Header)?;
        let header = Self::parse(version, bytes).ok_or(Fault::Header)?;
        // Encode the header again and compare the bytes. This checks the checksum, and every field
        // that `parse` did not read.
        if !header.is_possible() || header.encode() != bytes {
            return Err(Fault::Header);
        }
        if header.file_bytes() != file_bytes {
            return Err(Fault::Length { expected: header.file_bytes(), found: file_bytes });
        }
        Ok(header)
    }

    /// Reads the fields that determine all other fields. Returns `None` if a field has an invalid
    /// value.
    fn parse(version: u32, bytes: &[u8]) -> Option<Self> {
        let (fields, rest) = bytes.split_first_chunk::<HISTOGRAM_OFFSET>()?;
        let kind = TableKind::ALL.into_iter().find(|&kind| kind as u8 == fields[KIND_OFFSET])?;
        // A byte table has version 2 only if it is in the multi-tile metric.
        let is_multi_tile = version == 2 && kind == TableKind::Byte;
        let metric = if is_multi_tile { Metric::Multi } else { Metric::Single };
        let shape = Shape::checked(fields[ROWS_OFFSET].into(), fields[COLS_OFFSET].into())?;
        let blank = fields[BLANK_OFFSET].into();

        let partition: [u8; 16] = *fields[PARTITION_OFFSET..].first_chunk()?;
        let patterns = if version == 1 {
            Partition::from_numbers(&partition)
        } else {
            let masks: [[u8; 4]; 4] = bytemuck::cast(partition);
            Partition(masks.map(u32::from_le_bytes))
        };
        let (rows, _checksum) = rest.as_chunks();
        let histogram = Histogram(rows.iter().copied().map(u64::from_le_bytes).collect());
        Some(Self { kind, metric, shape, blank, patterns, histogram })
    }

    /// Returns whether a real table could have this header. Call this before computing any size,
    /// because the sizes of an impossible header may overflow.
    fn is_possible(&self) -> bool {
        if self.blank >= self.shape.cells() {
            return false;
        }
        let rows = self.histogram.states();
        if self.kind == TableKind::Patterns {
            return rows.is_empty() && self.patterns.is_valid(self.class());
        }
        let total = rows.iter().try_fold(0u64, |total, &boards| total.checked_add(boards));
        self.shape.cells() <= MAX_INDEXED_CELLS
            && total == Some(self.class().states())
            && rows.len() <= MAX_HISTOGRAM_ROWS
            && rows[0] == 1
            && !rows.contains(&0)
            && self.patterns == Partition::default()
    }
}

/// Returns the little-endian number at `offset`, or `None` if `bytes` ends too soon.
fn read_u32(bytes: &[u8], offset: usize) -> Option<u32> {
    let field = bytes.get(offset..)?.first_chunk()?;
    Some(u32::from_le_bytes(*field))
}
