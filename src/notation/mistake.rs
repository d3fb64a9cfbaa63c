//! What can be wrong with one record.

use crate::{Board, Error, Goal, Shape};

/// Why a record has no puzzle. Where the remedy is an option, it prints only the cause, so that a
/// front end can name the option in its own words. In [`Record::puzzle`](crate::Record::puzzle)
/// it has a general remedy too.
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

    /// The text itself must be corrected, as this says.
    #[error("{0}")]
    Malformed(String),
}

fn shapes_with(cells: usize) -> String {
    Shape::all_with(cells).map(|shape| shape.to_string()).collect::<Vec<_>>().join(" or a ")
}

impl Mistake {
    // No `From`: a second conversion into `Error` would break the type inference of callers' `?`.
    pub(super) fn into_error(self) -> Error {
        let remedy = match self {
            Self::OpenShape(_) => "give the size, or put / between the rows",
            Self::OtherSize(..) => "correct one of them",
            Self::OtherGoal(..) => "leave one of them out",
            Self::NoGoal => "give each start its goal",
            Self::Malformed(message) => return Error::Invalid(message),
        };
        Error::Invalid(format!("{self}; {remedy}"))
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Mistake {
    Mistake::Malformed(format!("{cause}"))
}
