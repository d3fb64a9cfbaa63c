//! Defines [`Notice`], a warning that the reader may have misunderstood the input.

use crate::notation::text::decode::Encoding;

/// A warning that a [`Reader`](crate::Reader) skipped or assumed something that could matter.
///
/// A notice does not stop the reading, and it makes no record invalid. Collect notices with
/// [`Reader::notices`](crate::Reader::notices), and show them to the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Notice {
    /// The text before the first board was skipped as a title. The string quotes its beginning.
    #[error("took {0} for a title, and skipped what comes before the first board")]
    Title(String),
    /// A CSV-like table has no header, so the reader guessed what its fields mean. The string lists
    /// those meanings, such as `id, board, moves`.
    #[error("with no header, took the fields for {0}, and ignored any others")]
    NoHeader(String),
    /// The column with this name holds boards, but it is used as neither the start nor the goal.
    #[error("the column {0:?} holds boards, and is not used")]
    UnusedBoards(String),
    /// The column with this name was not used as the goal. Its name, such as `target`, suggests a
    /// goal, but its value is not a board of the start's size.
    #[error("the column {0:?} holds no board of this size, so it is not taken for the goal")]
    NotAGoal(String),
    /// The column with this name was used as the goal, although its name is a word such as
    /// `target`, and not `goal`.
    #[error("took the column {0:?} for the goal")]
    GoalColumn(String),
    /// Each line is a board and one more number. The first number was read as an id. But the lines
    /// are also valid boards if the last number is read as a distance.
    #[error(
        "took the first number for an id and the others for the board, \
         though the last number could be a distance"
    )]
    TwoReadings,
    /// The first line is a list of consecutive numbers, such as `0,1,2,3,4,5,6,7,8`. It was read as
    /// a board, but it could be a header. Set [`ReadOptions::header`](crate::ReadOptions::header)
    /// to read it as a header.
    #[error("took this for a board, though it could be a header of numbers")]
    CountingLine,
    /// The input is exactly two boards. Each was read as a start, but they could be a start and its
    /// goal. [`ReadOptions::pairs`](crate::ReadOptions::pairs) makes them a pair.
    #[error("these two boards are not taken for a start and its goal")]
    TwoBoards,
    /// The input is an even number of boards, and each was read as a start. They are more likely
    /// pairs of a start and its goal: either none of them can reach the default goal, or the input
    /// says that it has half as many cases.
    #[error("these boards are not taken for pairs of a start and its goal")]
    MayBePairs,
    /// The input gives no goal for this start, although it gives one for a later start.
    #[error("this start has no goal of its own, though a later one has")]
    LoneStart,
    /// The text is not in a Unicode encoding, and was decoded with this guess.
    /// [`ReadOptions::encoding`](crate::ReadOptions::encoding) overrides the guess.
    #[error("read the text as {0}")]
    Encoding(Encoding),
    /// Zero bytes were skipped. The text may be UTF-16 with no byte-order mark. Its boards are then
    /// read correctly, but characters outside ASCII may not be.
    #[error("skipped zero bytes, as found in UTF-16 with no byte-order mark")]
    ZeroBytes,
}
