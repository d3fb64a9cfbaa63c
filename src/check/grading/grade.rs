//! Grades one answer to a puzzle, by comparing the answer with the puzzle's distance.
//!
//! The *distance* is the length of a shortest path to the goal. The caller supplies it. If a limit
//! stopped the search for the distance, the caller supplies only a lower bound.

use super::{claim::Claim, verdict::Verdict};
use crate::{
    Answer, Board, Letters, Metric, Moves, Puzzle, Stop,
    notation::{WrittenPath, excerpt, parse_number},
};

/// The note that is used when the puzzle has no solution, but the answer gives a path or a
/// distance.
const UNREACHABLE_NOTE: &str = "the board cannot reach its goal";

/// If an answer cannot be read, the note quotes at most this many of its characters.
const MAX_QUOTED_CHARS: usize = 24;

/// The verdict on one answer, with the reasons for it.
///
/// ```
/// use tilebase::{Claim, Grade, Letters, Oracle, Puzzle, Verdict};
///
/// let puzzle = Puzzle::parse("013425786", "last")?;
/// let distance = Oracle::default().distance(&puzzle)?;
/// let grade = Grade::new(&puzzle, Claim::Moves("R3", Letters::Blank), distance);
/// assert_eq!((grade.verdict, grade.step), (Verdict::Illegal, Some(3)));
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Grade {
    /// Whether the answer is right, and if not, in what way it is wrong.
    pub verdict: Verdict,
    /// The number of moves in the answer, or the distance that it claims.
    pub length: Option<u64>,
    /// The position of the first illegal move in the path, counted from 1.
    pub step: Option<u64>,
    /// An explanation for a person. It is empty if there is nothing to add to the verdict.
    pub note: String,
    /// The meaning of the direction letters that would make a failed path reach the goal, if there
    /// is such a meaning. For example, the author may have written `U` for "a tile moves up", while
    /// the grader read it as "the blank moves up".
    pub works_as: Option<Letters>,
    /// The answer as moves of the blank, if it is a path and all its moves are legal.
    pub path: Option<Moves>,
}

impl Grade {
    /// Grades `claim` in the single-tile metric. `distance` is the oracle's answer for `puzzle`.
    ///
    /// [`Oracle::grade`](crate::Oracle::grade) finds the distance itself, and also supports the
    /// multi-tile metric.
    pub fn new(puzzle: &Puzzle, claim: Claim<'_>, distance: Answer<u32>) -> Self {
        Grader { puzzle, distance, metric: Metric::Single }.grade(claim)
    }

    /// Returns a grade that has only a verdict and a note, with no length, step or path.
    pub fn plain(verdict: Verdict, note: impl Into<String>) -> Self {
        Self { verdict, length: None, step: None, note: note.into(), works_as: None, path: None }
    }
}

/// Grades answers to one puzzle.
pub(super) struct Grader<'a> {
    pub puzzle: &'a Puzzle,
    /// What is known about the puzzle's distance.
    pub distance: Answer<u32>,
    /// The rule for counting moves. It applies to the distance, to the length of a path, and to the
    /// position of an illegal move.
    pub metric: Metric,
}

/// Says whether a length comes from a real solution, or is only claimed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LengthOf {
    /// The length was measured on a path that reaches the goal.
    Solution,
    /// The answer only states the length, and gives no path.
    Claim,
}

impl Grader<'_> {
    /// Grades an answer of any kind.
    pub fn grade(&self, claim: Claim<'_>) -> Grade {
        if claim.is_no_solution() {
            return match self.distance {
                Answer::Unreachable => Grade::plain(Verdict::Optimal, ""),
                _ => Grade::plain(Verdict::Wrong, "the board can reach its goal"),
            };
        }
        let is_empty = claim.text().trim().is_empty();
        let starts_at_goal = self.puzzle.start() == self.puzzle.goal();
        match claim {
            // An empty path is a real answer if the board is already the goal.
            Claim::Moves(text, letters) if !is_empty || starts_at_goal => {
                self.grade_text_of_path(text, letters)
            }
            Claim::Distance(text) if !is_empty => self.grade_text_of_distance(text),
            _ => Grade::plain(Verdict::Missing, ""),
        }
    }

    /// Reads `text` as a path, and grades it.
    fn grade_text_of_path(&self, text: &str, letters: Letters) -> Grade {
        let written = match WrittenPath::parse(text, self.puzzle.shape().cells(), self.metric) {
            Ok(written) => written,
            Err(cause) => return Grade::plain(Verdict::Invalid, cause.to_string()),
        };
        let mut grade = match written.replay(self.puzzle.start(), letters, self.metric) {
            // The text gives only a length, such as "4 moves".
            None => return self.grade_distance(written.len(self.metric)),
            Some(Ok(path)) => self.grade_legal_path(path),
            Some(Err((step, reason))) => self.grade_illegal_path(&written, step, reason),
        };

        let other_letters = letters.other();
        let has_failed = matches!(grade.verdict, Verdict::Unfinished | Verdict::Illegal);
        if has_failed && self.reaches_goal(&written, other_letters) {
            grade.note = format!("it works if the letters name where the {other_letters} goes");
            grade.works_as = Some(other_letters);
        }
        grade
    }

    /// Reads `text` as a distance, such as `4` or `4 moves`, and grades it.
    fn grade_text_of_distance(&self, text: &str) -> Grade {
        if let Some(number) = parse_number(text)
            && number >= 0.0
            && number.fract() == 0.0
        {
            return self.grade_distance(number as u64);
        }
        if let Ok(WrittenPath::Length(length)) = WrittenPath::parse(text, 0, self.metric) {
            return self.grade_distance(length);
        }
        let quoted = excerpt(text, MAX_QUOTED_CHARS);
        let note = format!("{quoted} is not a distance; write a whole number, or -1");
        Grade::plain(Verdict::Invalid, note)
    }

    /// Grades the claim that the distance is `length`.
    fn grade_distance(&self, length: u64) -> Grade {
        Grade { length: Some(length), ..self.compare_with_distance(length, LengthOf::Claim) }
    }

    /// Grades a path whose moves can all be made.
    fn grade_legal_path(&self, path: Moves) -> Grade {
        let length = self.metric.length(&path) as u64;
        let end = self.end_of(&path);
        let grade = if end == *self.puzzle.goal() {
            self.compare_with_distance(length, LengthOf::Solution)
        } else if self.distance == Answer::Unreachable {
            Grade::plain(Verdict::Unfinished, UNREACHABLE_NOTE)
        } else {
            Grade::plain(Verdict::Unfinished, format!("it ends at {end}"))
        };
        Grade { length: Some(length), path: Some(path), ..grade }
    }

    /// Grades a path whose move number `step` cannot be made, for the given `reason`.
    fn grade_illegal_path(&self, written: &WrittenPath, step: u64, reason: String) -> Grade {
        let mut length = written.len(self.metric);
        // A list of boards may begin with the start board. That entry does not count as a move.
        if let WrittenPath::Boards(boards) = written
            && boards[0] == self.puzzle.start().tiles()
        {
            length -= 1;
        }
        Grade { length: Some(length), step: Some(step), ..Grade::plain(Verdict::Illegal, reason) }
    }

    /// Compares `length` with the distance, or with its lower bound. Returns the verdict and the
    /// note.
    fn compare_with_distance(&self, length: u64, source: LengthOf) -> Grade {
        match self.distance {
            Answer::Unreachable => Grade::plain(Verdict::Wrong, UNREACHABLE_NOTE),
            Answer::Found(distance) if length == u64::from(distance) => {
                Grade::plain(Verdict::Optimal, "")
            }
            Answer::Found(_) if source == LengthOf::Solution => Grade::plain(Verdict::Longer, ""),
            Answer::Found(_) => Grade::plain(Verdict::Wrong, ""),
            Answer::Limit(Stop { limit, lower_bound }) => {
                let lower_bound = u64::from(lower_bound);
                // A solution that is as short as the lower bound proves that the bound is exact.
                if length == lower_bound && source == LengthOf::Solution {
                    return Grade::plain(Verdict::Optimal, "");
                }
                let verdict = if length < lower_bound { Verdict::Wrong } else { Verdict::Limit };
                let note = format!(
                    "the optimum is at least {lower_bound}; the {limit} limit ended the search"
                );
                Grade::plain(verdict, note)
            }
        }
    }

    /// Returns whether `written` is a legal path to the goal. `letters` says whether its directions
    /// are moves of the blank or moves of a tile.
    fn reaches_goal(&self, written: &WrittenPath, letters: Letters) -> bool {
        match written.replay(self.puzzle.start(), letters, self.metric) {
            Some(Ok(path)) => self.end_of(&path) == *self.puzzle.goal(),
            _ => false,
        }
    }

    /// Returns the board at which a legal `path` ends.
    fn end_of(&self, path: &Moves) -> Board {
        let start = self.puzzle.start();
        start.after(path).unwrap_or_else(|_| start.clone())
    }
}
