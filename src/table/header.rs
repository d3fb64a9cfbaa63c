//! What a table is of, and the first bytes of its file. `docs/file-format.md` has the layout.

use super::{Histogram, Partition, StateSpace};
use crate::{
    Fault, Metric, Shape, TableKind,
    format::CHUNK,
    puzzle::{Class, MAX_INDEXED_CELLS},
};

const MAGIC: &[u8; 8] = b"TILEBASE";
/// The bytes before the histogram.
const FIXED: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub kind: TableKind,
    pub metric: Metric,
    /// The shape and the cell of the goal's blank, as the builder had them.
    pub shape: Shape,
    pub blank: usize,
    /// Empty, except for pattern tables; and their histogram is empty.
    pub patterns: Partition,
    pub histogram: Histogram,
}

impl Header {
    /// The longest that a header can be: a distance fits in a byte.
    pub const MAX_BYTES: usize = FIXED + 8 * 256 + 4;

    pub fn class(&self) -> Class {
        Class::plain(self.shape, self.blank)
    }

    pub fn space(&self) -> StateSpace {
        StateSpace { class: self.class(), metric: self.metric }
    }

    pub fn bytes(&self) -> u64 {
        (FIXED + 8 * self.histogram.0.len() + 4) as u64
    }

    pub fn payload_bytes(&self) -> u64 {
        match self.kind {
            TableKind::Byte => self.class().states(),
            TableKind::Bit => self.class().states().div_ceil(8),
            TableKind::Patterns => {
                self.patterns.ranges(self.shape).map(|(_, range)| range.len() as u64).sum()
            }
        }
    }

    pub fn chunks(&self) -> u64 {
        self.payload_bytes().div_ceil(CHUNK as u64)
    }

    /// Where a chunk's checksum lies. The payload follows the last.
    pub fn checksum_at(&self, chunk: u64) -> u64 {
        self.bytes() + 4 * chunk
    }

    pub fn file_bytes(&self) -> u64 {
        self.checksum_at(self.chunks()) + self.payload_bytes()
    }

    /// The same, with room for a histogram that is not yet known.
    pub fn most_file_bytes(&self) -> u64 {
        self.file_bytes() + Self::MAX_BYTES as u64
    }

    pub fn encode(&self) -> Vec<u8> {
        // Version 2 is only for what version 1 cannot say, so that old releases read all that they can.
        let (version, patterns) = match (self.metric, self.patterns.numbers()) {
            (Metric::Single, Some(numbers)) => (1u32, numbers),
            _ => (2, bytemuck::cast(self.patterns.0.map(u32::to_le_bytes))),
        };
        let mut bytes = MAGIC.to_vec();
        bytes.extend(version.to_le_bytes());
        bytes.extend((self.bytes() as u32).to_le_bytes());
        bytes.extend([self.kind as u8, self.metric as u8]);
        bytes
            .extend([self.shape.rows(), self.shape.cols(), self.blank, 0].map(|small| small as u8));
        bytes.extend((self.histogram.0.len() as u16).to_le_bytes());
        bytes.extend(self.payload_bytes().to_le_bytes());
        bytes.extend(patterns);
        bytes.extend(self.histogram.0.iter().flat_map(|states| states.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads the header at the front of a file of `length` bytes, and trusts none of it.
    pub fn decode(bytes: &[u8], length: u64) -> Result<Self, Fault> {
        if !bytes.starts_with(MAGIC) {
            return Err(Fault::NotATable);
        }
        let number = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let own = number(12).and_then(|length| bytes.get(..length as usize));
        let header = match number(8) {
            None | Some(0) => None,
            Some(version @ 1..=2) => own.and_then(|own| Self::parse(version, own)),
            Some(newer) => return Err(Fault::NewerVersion(newer)),
        };
        // Writing it out again checks the checksum, and every field that follows from the others.
        let header = header.filter(|header| own == Some(&header.encode())).ok_or(Fault::Header)?;
        match header.file_bytes() {
            expected if expected == length => Ok(header),
            expected => Err(Fault::Length { expected, found: length }),
        }
    }

    fn parse(version: u32, bytes: &[u8]) -> Option<Self> {
        let (fixed, histogram) = bytes.split_first_chunk::<FIXED>()?;
        let kind = TableKind::ALL.into_iter().find(|&kind| kind as u8 == fixed[16])?;
        let (shape, blank) =
            (Shape::checked(fixed[18].into(), fixed[19].into())?, fixed[20].into());
        let histogram =
            Histogram(histogram.as_chunks().0.iter().map(|row| u64::from_le_bytes(*row)).collect());
        let patterns: [u8; 16] = *fixed.last_chunk()?;
        let patterns = match version {
            1 => Partition::of_numbers(&patterns),
            _ => Partition(bytemuck::cast::<_, [[u8; 4]; 4]>(patterns).map(u32::from_le_bytes)),
        };
        let metric =
            if (version, kind) == (2, TableKind::Byte) { Metric::Multi } else { Metric::Single };
        let header = Self { kind, metric, shape, blank, patterns, histogram };
        (blank < shape.cells() && header.is_coherent()).then_some(header)
    }

    fn is_coherent(&self) -> bool {
        let rows = &self.histogram.0;
        if self.kind == TableKind::Patterns {
            return rows.is_empty() && self.patterns.is_sound(self.class());
        }
        let total = rows.iter().try_fold(0u64, |total, &states| total.checked_add(states));
        self.shape.cells() <= MAX_INDEXED_CELLS
            && total == Some(self.class().states())
            && rows.len() <= 256
            && rows[0] == 1
            && !rows.contains(&0)
            && self.patterns == Partition::default()
    }
}
