//! A table before it is in memory, so that its cost can be asked first.

use super::{Header, Partition, Payload, Strength, Table, patterns};
use crate::{
    Board, Histogram, Metric, Resources, Result, TableKind,
    engine::{self, InstructionSet},
    error::invalid,
    puzzle::Frame,
};

/// A table to build, or a stored one to read whole.
pub(crate) struct Plan {
    pub(crate) header: Header,
    /// The memory that the work takes at its peak.
    pub bytes: u128,
    stored: Option<Table>,
}

impl Plan {
    pub fn building(
        goal: &Board,
        kind: TableKind,
        metric: Metric,
        strength: Strength,
    ) -> Result<Self> {
        let refuse = |why| Err(invalid!("the multi-tile metric has only byte tables: {why}"));
        let patterns = match (metric, kind) {
            (Metric::Multi, TableKind::Bit) => {
                return refuse("neighbours can be equally far, so one bit does not show the way");
            }
            (Metric::Multi, TableKind::Patterns) => {
                return refuse("a push can move tiles of several patterns, so those do not add up");
            }
            (_, TableKind::Patterns) => Partition::choose(goal, strength)?,
            _ => Frame::plain(goal).map(|_| Partition::default())?,
        };
        let (shape, blank, histogram) = (goal.shape(), goal.blank(), Histogram(Vec::new()));
        Ok(Self::of(Header { kind, metric, shape, blank, patterns, histogram }))
    }

    pub(crate) fn of(header: Header) -> Self {
        let bytes = match header.kind {
            TableKind::Patterns => patterns::bytes(header.class(), header.patterns),
            kind => header.space().bytes(kind),
        };
        Self { header, bytes, stored: None }
    }

    pub fn reading(table: &Table) -> Self {
        let (header, on_disk) =
            (table.0.header.clone(), matches!(table.0.payload, Payload::Disk(_)));
        let bytes = if on_disk { header.payload_bytes().into() } else { 0 };
        Self { header, bytes, stored: Some(table.clone()) }
    }

    /// What it is called in messages.
    pub fn work(&self) -> String {
        match (&self.stored, self.header.kind) {
            (Some(table), _) => format!("reading {}", table.name().display()),
            (_, TableKind::Patterns) => {
                format!("building the {} pattern tables", self.header.shape)
            }
            (_, kind) => format!("building the {} {kind} table", self.header.shape),
        }
    }

    /// Whether the work may be shared among threads.
    pub fn is_large(&self) -> bool {
        self.bytes >= 8 * engine::PARALLEL_WORDS as u128
    }

    /// Does the work, or refuses it if it does not fit.
    pub fn run(self, resources: &Resources) -> Result<Table> {
        let (work, instructions) = (self.work(), InstructionSet::best());
        resources.check(&work, self.bytes)?;
        let (class, mut header) = (self.header.class(), self.header);
        let entries = match (self.stored, header.kind) {
            (Some(table), _) => return table.load(&work, resources),
            (_, TableKind::Patterns) => {
                patterns::build(class, header.patterns, instructions, &work, resources)?
            }
            (_, kind) => {
                let (histogram, entries) =
                    header.space().build(kind, instructions, &work, resources)?;
                header.histogram = histogram;
                entries
            }
        };
        Ok(Table::new(header, Payload::Memory(entries), None))
    }
}
