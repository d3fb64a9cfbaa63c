//! Tables of distances, which the engine fills.

mod distances;
mod full;
mod histogram;
mod ledger;

use std::{fmt, sync::Arc};

pub use distances::{Distances, Solutions};
pub use histogram::Histogram;

use crate::{
    Board, Resources, Result, Shape,
    frontier::InstructionSet,
    puzzle::{Class, Frame},
    resources::Buffer,
};

/// What a table keeps for each state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// The distance. One lookup answers a query.
    Byte,
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Byte => "byte",
        })
    }
}

/// The distances of one shape's boards to a goal, and to every goal that a turn, a mirror or a
/// renaming of the tiles makes equal to it. Clones share the contents.
///
/// ```
/// use tilebase::{Goal, Resources, Shape, Table, TableKind};
///
/// let shape = Shape::new(3, 3)?;
/// let table = Table::build(&Goal::Last.board(shape)?, TableKind::Byte, &Resources::new())?;
/// let to_first = table.distances(&Goal::First.board(shape)?)?;
/// assert_eq!(to_first.get(&"867254301".parse()?)?, Some(27));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone)]
pub struct Table(Arc<Contents>);

struct Contents {
    header: Header,
    payload: Buffer,
}

/// What a table is of.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Header {
    kind: TableKind,
    /// The shape and the cell of the goal's blank, as the builder had them.
    shape: Shape,
    blank: usize,
    histogram: Histogram,
}

impl Header {
    fn class(&self) -> Class {
        Class::plain(self.shape, self.blank)
    }
}

impl Table {
    /// Searches the whole space from `goal`. Work that cannot fit is refused before it starts.
    pub fn build(goal: &Board, kind: TableKind, resources: &Resources) -> Result<Self> {
        let (shape, blank) = (goal.shape(), goal.blank());
        let work = format!("building the {shape} {kind} table");
        let class = Frame::plain(goal)?.class;
        let (histogram, payload) = full::build(class, InstructionSet::best(), &work, resources)?;
        Ok(Self(Arc::new(Contents { header: Header { kind, shape, blank, histogram }, payload })))
    }

    /// What it keeps for each state.
    pub fn kind(&self) -> TableKind {
        self.0.header.kind
    }

    /// The shape that it was built for.
    pub fn shape(&self) -> Shape {
        self.0.header.shape
    }

    /// Whether it holds the exact distance of every board.
    pub(crate) fn is_full(&self) -> bool {
        self.kind() == TableKind::Byte
    }

    /// The table as seen from `goal`. Fails unless the table serves that goal.
    pub fn distances(&self, goal: &Board) -> Result<Distances> {
        let frame = Frame::fitting(goal, self.0.header.class()).next();
        let frame = frame
            .ok_or_else(|| crate::error::invalid!("the table does not serve the goal {goal}"))?;
        Ok(Distances::new(self.clone(), goal, frame))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} {})", self.shape(), self.kind())
    }
}
