//! Tables of distances, which the engine fills.

mod build;
mod distances;
mod header;
pub(crate) mod ledger;
mod listing;
mod path_counts;
mod patterns;
mod payload;
mod plan;
mod replay;
mod solutions;
mod store;
mod sweep;
mod together;
mod verify;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::count::{Census, Forecast, Histogram, packed};
pub(crate) use crate::engine::state_space::StateSpace;
pub use build::BuildOptions;
pub use distances::Distances;
use header::Header;
pub(crate) use ledger::Ledger as Recorder;
pub use listing::Listed;
use patterns::Partition;
pub(crate) use patterns::{Parts, Patterns, Strength, Unread};
use payload::Payload;
pub(crate) use plan::Plan;
pub use solutions::Solutions;
pub(crate) use sweep::{Band, Stretch};
pub use verify::Verification;

use crate::{
    Board, Error, Fault, Goal, Metric, Result, Shape, TableKind,
    error::invalid,
    puzzle::{Class, Frame},
};

/// What messages call a table that came from no file.
const UNNAMED: &str = "the table";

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
    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    /// Returns the entries, unless they are still in a file.
    pub(crate) fn entries_in_memory(&self) -> Option<&[u8]> {
        matches!(self.0.payload, Payload::Memory(_)).then(|| self.entries())
    }

    fn new(header: Header, payload: Payload, path: Option<PathBuf>) -> Self {
        Self(Arc::new(Contents { header, payload, path }))
    }

    /// What it keeps for each state.
    pub fn kind(&self) -> TableKind {
        self.0.header.kind
    }

    /// What it counts as a move.
    pub fn metric(&self) -> Metric {
        self.0.header.metric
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

    /// Fails unless it serves `goal`.
    pub fn expect_goal(&self, goal: &Board) -> Result<()> {
        self.frame(goal).map(drop)
    }

    /// Fails unless it counts moves in the `wanted` metric.
    pub fn expect_metric(&self, wanted: Metric) -> Result<()> {
        if self.metric() == wanted {
            return Ok(());
        }
        Err(Error::WrongMetric { path: self.name().to_owned(), metric: self.metric(), wanted })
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

    pub(crate) fn serves(&self, goal: &Board) -> bool {
        Class::canonical(goal.shape(), goal.blank())
            == Class::canonical(self.shape(), self.0.header.blank)
    }

    /// Whether it holds the exact distance of every board.
    pub(crate) fn is_full(&self) -> bool {
        self.kind() != TableKind::Patterns
    }

    fn frame(&self, goal: &Board) -> Result<Frame> {
        Frame::fitting(goal, self.0.header.class()).next().ok_or_else(|| Error::WrongTable {
            path: self.name().to_owned(),
            kind: self.kind(),
            metric: self.metric(),
            serves: self.goal().into(),
            goal: goal.clone().into(),
        })
    }

    fn name(&self) -> &Path {
        self.0.path.as_deref().unwrap_or(Path::new(UNNAMED))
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
