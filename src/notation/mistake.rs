//! What can be wrong with the input, and what is only worth a word.

use crate::{Board, Encoding, Error, Goal, Shape};

/// Why a record has no puzzle. Where the remedy is an option, it prints only the cause, so that a
/// front end can name the option in its own words. As an [`Error`] it has a general remedy too.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mistake {
    /// A flat list of this many cells is not square, and nothing gives its shape.
    #[error("{0} cells could be a {shapes}", shapes = shapes_with(*.0))]
    OpenShape(usize),
    /// The board's shape, the first, is not [`ReadOptions::size`](crate::ReadOptions::size).
    #[error("the board is {0}, but the size asked for is {1}")]
    OtherSize(Shape, Shape),
    /// The input's goal, the first, is not [`ReadOptions::goal`](crate::ReadOptions::goal).
    #[error("the input gives the goal {0}, but the one asked for is {1}")]
    OtherGoal(Board, Goal),
    /// Boards come in pairs, and this start is left over.
    #[error("this start has no goal after it")]
    NoGoal,
    /// A line has a further board, which is not the first one's goal.
    #[error("this line has more than one board")]
    SpareBoard,
    /// Some bytes that matter are no text in the encoding.
    #[error("some bytes here are not text in the input's encoding")]
    Undecodable,
    /// None of a table's columns, which are these, is known to hold the boards.
    #[error("no column is named for the boards, among {}", super::excerpt(&.0.join(", "), 80))]
    NoBoardColumn(Vec<String>),
    /// The text itself must be corrected, as this says.
    #[error("{0}")]
    Malformed(String),
}

fn shapes_with(cells: usize) -> String {
    Shape::all_with(cells).map(|shape| shape.to_string()).collect::<Vec<_>>().join(" or a ")
}

impl Mistake {
    // No `From`: a second conversion into `Error` would break the type inference of callers' `?`.
    pub(super) fn to_error(&self) -> Error {
        let remedy = match self {
            Self::OpenShape(_) => "give the size, or put / between the rows",
            Self::OtherSize(..) | Self::OtherGoal(..) => "correct one of them",
            Self::NoGoal => "give each start its goal",
            Self::SpareBoard => "give each its own line",
            Self::Undecodable => "name the encoding, or save the file as UTF-8",
            Self::NoBoardColumn(_) => "name one \"board\"",
            Self::Malformed(message) => return Error::Invalid(message.clone()),
        };
        Error::Invalid(format!("{self}; {remedy}"))
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Mistake {
    Mistake::Malformed(format!("{cause}"))
}

/// Something that the reader skipped or assumed, and that could matter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// Words before the first board, which begin like this.
    #[error("took {0} for a title, and skipped what comes before the first board")]
    Title(String),
    /// A table has no header, and its fields were taken for these.
    #[error("with no header, took the fields for {0}, and ignored any others")]
    NoHeader(String),
    /// The column of this name holds boards, and has no role.
    #[error("the column {0:?} holds boards, and is not used")]
    UnusedBoards(String),
    /// The column of this name is called like a goal, and holds none.
    #[error("the column {0:?} holds no board, so it is not taken for the goal")]
    NotAGoal(String),
    /// The first line counts upward, as a header of numbers would.
    #[error("took this for a board, though it could be a header of numbers")]
    CountingLine,
    /// The whole input is just two boards.
    #[error("these two boards are not taken for a start and its goal")]
    TwoBoards,
    /// Labels give some starts a goal, but not this one.
    #[error("this start has no goal of its own, though a later one has")]
    LoneStart,
    /// The text is not Unicode, and seems to be in this encoding.
    #[error("read the text as {0}")]
    Encoding(Encoding),
    /// Zero bytes were skipped. That reads boards in UTF-16 with no mark, but not every name.
    #[error("skipped zero bytes, as in UTF-16 with no mark")]
    ZeroBytes,
}
