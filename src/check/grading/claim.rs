//! An answer to a puzzle, as its author wrote it.

use crate::{Letters, Record, notation::means_no_solution};

/// The text of an answer to a puzzle, and the kind of answer that it is meant to be.
///
/// In either kind, the text `-1`, `unreachable` or `unsolvable` claims that there is no solution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// A path. It may be written as directions in any spelling that [`Moves`](crate::Moves) reads,
    /// as the numbers of the tiles that move, or as the boards along it. The [`Letters`] say whether
    /// a direction is that of the blank or of a tile.
    Moves(&'a str, Letters),
    /// The length of a shortest path.
    Distance(&'a str),
}

impl<'a> Claim<'a> {
    /// Returns the answer in one row of a table, or `None` if the table has no column for it.
    ///
    /// The answer is the column `status`, if that says that there is no solution. Otherwise it is
    /// the column `moves`, or if there is no such column, `distance`.
    pub fn of(record: &'a Record, letters: Letters) -> Option<Self> {
        if let Some(status) = record.field("status")
            && means_no_solution(status)
        {
            return Some(Self::Distance(status));
        }
        if let Some(moves) = record.field("moves") {
            return Some(Self::Moves(moves, letters));
        }
        record.field("distance").map(Self::Distance)
    }

    /// Returns whether the answer claims that the puzzle has no solution.
    pub fn is_no_solution(self) -> bool {
        means_no_solution(self.text())
    }

    /// Returns the answer as it was written.
    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Moves(text, _) | Self::Distance(text) => text,
        }
    }
}
