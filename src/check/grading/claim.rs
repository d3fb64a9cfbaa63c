//! Defines [`Claim`]: the text that someone, such as a student, gave as the answer to a puzzle.

use crate::{Letters, Record, notation::means_no_solution};

/// The text of an answer to a puzzle. The variant says whether to read the text as a path or as a
/// distance.
///
/// In both variants, the text `-1`, `unreachable` or `unsolvable` claims that there is no solution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// A path. The text may list the directions of the moves, in any spelling that
    /// [`Moves`](crate::Moves) reads. It may instead list the tiles that move, or the boards along
    /// the path. The [`Letters`] say whether `U` means that the blank moves up, or that a tile
    /// moves up.
    Moves(&'a str, Letters),
    /// The length of a shortest path.
    Distance(&'a str),
}

impl<'a> Claim<'a> {
    /// Returns the answer in one input record, such as a row of a CSV file. Returns `None` if the
    /// record has no column that holds an answer.
    ///
    /// If the column `status` says that there is no solution, that is the answer. Otherwise the
    /// answer is in the column `moves`. If that column does not exist, the answer is in the column
    /// `distance`.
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
