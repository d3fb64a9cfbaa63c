//! Tables of distances, which the engine fills.

mod distances;
mod fault;
mod full;
mod header;
mod histogram;
mod ledger;
mod patterns;
mod payload;
mod store;
mod verify;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use distances::{Distances, Solutions};
pub use fault::Fault;
use header::Header;
pub use histogram::Histogram;
use patterns::Partition;
pub(crate) use patterns::{Part, Patterns, Strength};
use payload::Payload;
pub use verify::Verification;

use crate::{
    Board, Error, Goal, Resources, Result, Shape, error::invalid, frontier::InstructionSet,
    puzzle::Frame,
};

/// What a table keeps for each state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableKind {
    /// The distance. One lookup answers a query.
    Byte = 1,
    /// Bit 1 of the distance. A query walks to the goal, and counts its steps.
    Bit = 2,
    /// No distances, but lower bounds that make a search short, for up to 16 cells.
    Patterns = 3,
}

impl TableKind {
    const ALL: [Self; 3] = [Self::Byte, Self::Bit, Self::Patterns];
}

impl fmt::Display for TableKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Byte => "byte",
            Self::Bit => "bit",
            Self::Patterns => "patterns",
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
    payload: Payload,
    /// The file that it came from.
    path: Option<PathBuf>,
}

impl Table {
    /// Searches the whole space from `goal`. Work that cannot fit is refused before it starts.
    pub fn build(goal: &Board, kind: TableKind, resources: &Resources) -> Result<Self> {
        Self::build_as(goal, kind, Strength::Large, resources)
    }

    pub(crate) fn build_as(
        goal: &Board,
        kind: TableKind,
        strength: Strength,
        resources: &Resources,
    ) -> Result<Self> {
        Self::fill(Self::plan(goal, kind, strength, resources)?, resources)
    }

    /// The header of a table yet to be built, if there is memory to build it.
    fn plan(
        goal: &Board,
        kind: TableKind,
        strength: Strength,
        resources: &Resources,
    ) -> Result<Header> {
        let patterns = match kind {
            TableKind::Patterns => Partition::choose(goal, strength)?,
            _ => Frame::plain(goal).map(|_| Partition::default())?,
        };
        let header = Header {
            kind,
            shape: goal.shape(),
            blank: goal.blank(),
            patterns,
            histogram: Histogram(Vec::new()),
        };
        Self::expect_memory(&header, resources).map(|()| header)
    }

    fn expect_memory(header: &Header, resources: &Resources) -> Result<()> {
        let bytes = match header.kind {
            TableKind::Patterns => patterns::bytes(header.class(), header.patterns),
            kind => full::bytes(header.class(), kind),
        };
        resources.check(&header.work(), bytes)
    }

    /// Builds the table that `header` describes, once its memory is known to be there.
    fn fill(mut header: Header, resources: &Resources) -> Result<Self> {
        let (class, work, instructions) = (header.class(), header.work(), InstructionSet::best());
        let entries;
        match header.kind {
            TableKind::Patterns => {
                entries = patterns::build(class, header.patterns, instructions, &work, resources)?
            }
            kind => {
                (header.histogram, entries) =
                    full::build(class, kind, instructions, &work, resources)?
            }
        }
        Ok(Self::new(header, Payload::Memory(entries), None))
    }

    fn new(header: Header, payload: Payload, path: Option<PathBuf>) -> Self {
        Self(Arc::new(Contents { header, payload, path }))
    }

    /// What it keeps for each state.
    pub fn kind(&self) -> TableKind {
        self.0.header.kind
    }

    /// The shape that it was built for.
    pub fn shape(&self) -> Shape {
        self.0.header.shape
    }

    /// A goal with its blank where the builder's had it: a named one, or else the tiles in order.
    pub fn goal(&self) -> Board {
        let mut tiles: Vec<_> = (1..self.shape().cells()).map(|tile| tile as u8).collect();
        tiles.insert(self.0.header.blank, 0);
        let spiral = Goal::Spiral
            .board(self.shape())
            .ok()
            .filter(|spiral| spiral.blank() == self.0.header.blank);
        spiral.unwrap_or_else(|| Board::from_permutation(self.shape(), &tiles))
    }

    /// Fails, with the command that builds the right table, unless this one serves `goal`.
    pub fn expect_goal(&self, goal: &Board) -> Result<()> {
        self.frame(goal).map(drop)
    }

    /// The table as seen from `goal`. Fails unless it is a full table that serves that goal.
    pub fn distances(&self, goal: &Board) -> Result<Distances> {
        if !self.is_full() {
            let name = self.name().display();
            return Err(invalid!(
                "{name} holds pattern tables, not every board's distance; this needs a byte or bit table"
            ));
        }
        Ok(Distances::new(self.clone(), goal, self.frame(goal)?))
    }

    /// Whether it holds the exact distance of every board.
    pub(crate) fn is_full(&self) -> bool {
        self.kind() != TableKind::Patterns
    }

    fn frame(&self, goal: &Board) -> Result<Frame> {
        Frame::fitting(goal, self.0.header.class()).next().ok_or_else(|| Error::WrongTable {
            path: self.name().to_owned(),
            kind: self.kind(),
            serves: self.goal().into(),
            goal: goal.clone().into(),
        })
    }

    fn name(&self) -> &Path {
        self.0.path.as_deref().unwrap_or(Path::new("the table"))
    }

    /// The error for contents that turn out to be false.
    pub(crate) fn wrong(&self, how: String) -> Error {
        Error::Table { path: self.name().to_owned(), fault: Fault::Contents(how) }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} {})", self.shape(), self.kind())
    }
}
