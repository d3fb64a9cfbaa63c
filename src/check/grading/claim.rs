//! Defines [`Claim`]: the text that someone, such as a student, gave as the answer to a puzzle.

use super::answer_columns::AnswerColumns;
use crate::{Letters, Record, notation::says_no_solution};

/// The text of an answer to a puzzle. `docs/input.md` lists the ways to write one.
///
/// The text may give a path, its length, or both. A path is written as directions, as the tiles
/// that move, or as the boards along it. The [`Letters`] say whether `U` means that the blank moves
/// up, or that a tile moves up. Words such as `unsolvable`, and the number `-1`, claim that there
/// is no solution. Other lines, such as a banner or a timing, are skipped and counted.
///
/// The variants differ mainly in what they make of a lone number.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Claim<'a> {
    /// A path. If the text is only a number, that number is the tile to move.
    Moves(&'a str, Letters),
    /// The length of a shortest path. A path is not accepted.
    Distance(&'a str),
    /// Any answer, such as the output of a solver or a language model. A lone number is a length,
    /// unless moving the tile with that number reaches the goal.
    Text(&'a str, Letters),
    /// An answer and a distance from two columns of one row. Both must be true.
    /// [`AnswerColumns::claim`] makes this variant.
    #[non_exhaustive]
    WithDistance {
        /// The answer, which is read as in [`Text`](Self::Text).
        text: &'a str,
        /// The meaning of the directions in `text`.
        letters: Letters,
        /// The distance, which is read as in [`Distance`](Self::Distance).
        distance: &'a str,
    },
}

impl<'a> Claim<'a> {
    /// Returns the answer in one input record, such as a row of a CSV file. Returns `None` if the
    /// record has no column that holds an answer.
    ///
    /// The columns are chosen for this record alone. To grade a whole file, use [`AnswerColumns`],
    /// which chooses them once.
    pub fn of(record: &'a Record, letters: Letters) -> Option<Self> {
        AnswerColumns::choose([record])?.claim(record, letters).ok()
    }

    /// Returns whether the answer states that the puzzle has no solution.
    pub fn is_no_solution(self) -> bool {
        says_no_solution(self.text())
    }

    /// Returns the answer as it was written.
    pub(super) fn text(self) -> &'a str {
        match self {
            Self::Moves(text, _)
            | Self::Distance(text)
            | Self::Text(text, _)
            | Self::WithDistance { text, .. } => text,
        }
    }
}
