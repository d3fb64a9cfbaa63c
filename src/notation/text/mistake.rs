//! Defines [`Mistake`], which says why some input could not be read as a puzzle. This file also has
//! the functions that quote the user's text in error messages.

use std::fmt::Display;

use crate::{Board, Error, Goal, Shape};

/// A message quotes at most this many characters of a bad word or line.
pub(crate) const EXCERPT_CHARS: usize = 24;

/// A message that lists column names quotes at most this many characters of the list.
const COLUMN_NAMES_CHARS: usize = 80;

/// The reason why some input could not be read as a puzzle.
///
/// [`Record::mistake`](crate::Record::mistake) and [`Reader::mistake`](crate::Reader::mistake)
/// return a mistake. Except for [`Malformed`](Self::Malformed), a mistake prints only its cause. A
/// program can then add its own advice, such as which of its options to use. The [`Error`] that
/// comes with the mistake has both the cause and general advice.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mistake {
    /// The shape of a board is unknown. The board is written as one list, its cells do not make a
    /// square, and neither the options nor the goal give a shape. The field is the number of cells.
    #[error("{0} cells could be a {shapes}", shapes = list_shapes(*.0))]
    OpenShape(usize),
    /// A size that is not square, such as `4x3:`, stands in front of a list of tiles. The fields
    /// are its two numbers. Some tools write the width first, so the shape is unknown.
    #[error("the {0}x{1} before this board could mean {0} rows, or {0} columns")]
    UnclearSize(usize, usize),
    /// The board's shape (the first field) differs from
    /// [`ReadOptions::size`](crate::ReadOptions::size) (the second).
    #[error("the board is {0}, but the size asked for is {1}")]
    OtherSize(Shape, Shape),
    /// The goal in the input (the first field) differs from
    /// [`ReadOptions::goal`](crate::ReadOptions::goal) (the second).
    #[error("the input gives the goal {0}, but the one asked for is {1}")]
    OtherGoal(Board, Goal),
    /// The input holds pairs of a start and a goal, but this start has no goal.
    #[error("this start has no goal after it")]
    NoGoal,
    /// A line holds an extra board, and that board was not used as the goal of the first board.
    #[error("this line has more than one board")]
    SpareBoard,
    /// A board, or another field that is used, has bytes that are invalid in the input's encoding.
    #[error("some bytes here are not text in the input's encoding")]
    Undecodable,
    /// The reader cannot tell which column of a CSV-like table holds the boards. The field lists
    /// the names of the columns.
    #[error("no column is named for the boards, among {}", quote_column_names(.0))]
    NoBoardColumn(Vec<String>),
    /// The column with this name, such as `end_state`, holds boards and stands beside answers. The
    /// boards could be the goals, or the boards at which the answers ended.
    #[error("the column {0:?} could hold the goals, or the boards at which the answers ended")]
    UnclearGoal(String),
    /// The text is wrong, and no option can make it readable. The string is the whole message.
    #[error("{0}")]
    Malformed(String),
}

impl Mistake {
    /// Converts the mistake to an [`Error`], and adds general advice that does not name any option.
    ///
    /// This is not a `From` impl, because a second conversion into `Error` would break the type
    /// inference of `?` in callers' code.
    pub(crate) fn to_error(&self) -> Error {
        let remedy = match self {
            Self::OpenShape(_) | Self::UnclearSize(..) => {
                "give the size, or put / between the rows"
            }
            Self::OtherSize(..) | Self::OtherGoal(..) => "correct one of them",
            Self::NoGoal => "give each start its goal",
            Self::SpareBoard => "give each board its own line",
            Self::Undecodable => "name the encoding, or save the file as UTF-8",
            Self::NoBoardColumn(_) => "name that column \"board\"",
            Self::UnclearGoal(_) => {
                "name it \"goal\", or give it a name without \"end\" or \"final\""
            }
            Self::Malformed(message) => return Error::Invalid(message.clone()),
        };
        Error::Invalid(format!("{self}; {remedy}"))
    }
}

/// Makes a [`Mistake::Malformed`] with this message.
pub(crate) fn malformed(message: impl Display) -> Mistake {
    Mistake::Malformed(format!("{message}"))
}

/// Makes the mistake "`quoted` is not `expected`". If the quoted text has a character that failed
/// to decode, the mistake blames the encoding instead.
pub(crate) fn unexpected(quoted: &str, expected: &str) -> Mistake {
    if quoted.contains(char::REPLACEMENT_CHARACTER) {
        Mistake::Undecodable
    } else {
        malformed(format!("{quoted} is not {expected}"))
    }
}

/// Quotes a user's text for a message. Text beyond `max_chars` characters is replaced by `...`.
pub(crate) fn excerpt(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Quotes the names of a table's columns for a message.
pub(crate) fn quote_column_names(names: &[String]) -> String {
    excerpt(&names.join(", "), COLUMN_NAMES_CHARS)
}

/// Lists the shapes that have this many cells, such as `2x3 or a 3x2`.
fn list_shapes(cells: usize) -> String {
    let shapes: Vec<_> = Shape::all_with(cells).map(|shape| shape.to_string()).collect();
    shapes.join(" or a ")
}
