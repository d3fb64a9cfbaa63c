//! Tables of distances: how they are built, stored and read.
//!
//! A **full table** has an entry for every solvable board of one shape: a byte or a bit. A **pattern
//! table** (a pattern database) holds lower bounds for larger shapes. This file has the type
//! [`Table`], which is either.
//!
//! | File or folder | Its job |
//! |---|---|
//! | [`mod@file`] | a table's header and entries, and the file that stores them |
//! | [`build`] | runs the engine, and records the distances that it finds |
//! | [`read`] | looks boards up in a full table, and goes through all of them |
//! | [`patterns`] | builds and reads pattern tables |
//! | [`verify`] | checks that a table is right |

mod build;
mod file;
mod patterns;
mod read;
mod verify;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use build::BuildOptions;
pub(crate) use build::{Plan, Recorder};
use file::{Header, Payload};
pub(crate) use patterns::{PatternLookup, PendingLookup, Placements, Strength};
pub(crate) use read::{DistanceFilter, Segment};
pub use read::{Distances, Listed};
pub use verify::Verification;

use crate::{
    Board, Error, Fault, Goal, Metric, Result, Shape, TableKind,
    puzzle::{Class, Frame},
};

/// What messages call a table that came from no file.
const UNNAMED: &str = "the table";

/// The precomputed distances of one shape's boards to a goal, in memory or in a file.
///
/// A byte or bit table gives the exact distance of every board: read it through
/// [`distances`](Self::distances). Pattern tables give lower bounds that speed up a search: hand
/// them to an [`Oracle`](crate::Oracle). See [`TableKind`] for the three kinds, and
/// [`BuildOptions`] for the ways to build one.
///
/// A table serves more than the goal that it was built for. It also serves every goal that can be
/// made from that one by turning or mirroring the board and renaming the tiles.
///
/// Cloning is cheap, because clones share their contents.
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

/// What the clones of a table share.
struct Contents {
    header: Header,
    payload: Payload,
    /// The file that the table came from, if any.
    path: Option<PathBuf>,
}

impl Table {
    fn new(header: Header, payload: Payload, path: Option<PathBuf>) -> Self {
        Self(Arc::new(Contents { header, payload, path }))
    }

    /// Returns what the table stores: a byte or a bit for each board, or pattern tables.
    pub fn kind(&self) -> TableKind {
        self.header().kind
    }

    /// Returns what the table counts as one move.
    pub fn metric(&self) -> Metric {
        self.header().metric
    }

    /// Returns the shape of the goal that the table was built for.
    pub fn shape(&self) -> Shape {
        self.header().shape
    }

    /// Returns a goal that the table serves, with the shape and the blank's cell of the goal that it
    /// was built for.
    ///
    /// A table does not store that goal's tiles. So the result is [`Goal::Spiral`] if that has its
    /// blank in the right cell, and otherwise the board with its tiles in ascending order.
    pub fn goal(&self) -> Board {
        let shape = self.shape();
        let blank = self.header().blank;
        if let Ok(spiral) = Goal::Spiral.board(shape)
            && spiral.blank() == blank
        {
            return spiral;
        }
        let mut tiles: Vec<_> = (1..shape.cells()).map(|tile| tile as u8).collect();
        tiles.insert(blank, 0);
        Board::from_permutation(shape, &tiles)
    }

    /// Checks that the table serves `goal`, and fails with [`Error::WrongTable`] if it does not.
    pub fn expect_goal(&self, goal: &Board) -> Result<()> {
        self.frame(goal)?;
        Ok(())
    }

    /// Checks that the table counts moves in the `wanted` metric, and fails with
    /// [`Error::WrongMetric`] if it does not.
    pub fn expect_metric(&self, wanted: Metric) -> Result<()> {
        if self.metric() == wanted {
            return Ok(());
        }
        Err(Error::WrongMetric { path: self.name().to_owned(), metric: self.metric(), wanted })
    }

    /// Returns whether the table can answer for `goal`.
    pub(crate) fn serves(&self, goal: &Board) -> bool {
        Class::canonical(goal.shape(), goal.blank())
            == Class::canonical(self.shape(), self.header().blank)
    }

    /// Returns whether the table holds the exact distance of every board.
    pub(crate) fn is_full(&self) -> bool {
        self.kind() != TableKind::Patterns
    }

    /// Returns the error for a table whose contents turn out to be false. `how` says what is false.
    pub(crate) fn contents_error(&self, how: String) -> Error {
        Error::Table { path: self.name().to_owned(), fault: Fault::Contents(how) }
    }

    #[inline]
    fn header(&self) -> &Header {
        &self.0.header
    }

    #[inline]
    fn payload(&self) -> &Payload {
        &self.0.payload
    }

    /// Returns the entries, or `None` if they are still in a file.
    fn entries_in_memory(&self) -> Option<&[u8]> {
        let Payload::Memory(buffer) = self.payload() else { return None };
        Some(&buffer.bytes()[..self.header().payload_bytes() as usize])
    }

    /// Returns the entries of a table that is known to be in memory. For a file, it returns none.
    fn entries(&self) -> &[u8] {
        self.entries_in_memory().unwrap_or_default()
    }

    /// Returns the turn, mirror and renaming that map `goal` onto the table's own goal. It fails if
    /// there is none.
    fn frame(&self, goal: &Board) -> Result<Frame> {
        Frame::all_for_class(goal, self.header().class()).next().ok_or_else(|| Error::WrongTable {
            path: self.name().to_owned(),
            kind: self.kind(),
            metric: self.metric(),
            serves: self.goal().into(),
            goal: goal.clone().into(),
        })
    }

    /// Returns the file that the table came from, if any.
    fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// Returns what messages call the table.
    fn name(&self) -> &Path {
        self.path().unwrap_or(Path::new(UNNAMED))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({} {})", self.shape(), self.kind())
    }
}
