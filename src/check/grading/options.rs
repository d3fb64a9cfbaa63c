//! Defines [`GradeOptions`], which say where to find an answer in a text, and which answers pass.

use crate::AnswerPattern;

/// The rules for [`Oracle::grade_with`](crate::Oracle::grade_with).
///
/// By default, an answer passes if it is a shortest path, the true distance, or a true statement
/// that there is no solution.
///
/// ```
/// use tilebase::{Claim, GradeOptions, Letters, Oracle, Puzzle, Verdict};
///
/// let mut options = GradeOptions::default();
/// options.require_path = true;
/// options.extract = Some(r"RESULT=(\w+)".parse()?);
///
/// let puzzle = Puzzle::parse("013425786", "last")?;
/// let claims = ["RESULT=RDRD;", "RESULT=4;"].map(|text| (&puzzle, Claim::Text(text, Letters::Blank)));
/// let grades = Oracle::default().grade_with(&claims, &options)?;
/// assert_eq!(grades[0].0.verdict, Verdict::Optimal);
/// assert_eq!(grades[1].0.verdict, Verdict::Missing);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GradeOptions {
    /// Whether any path to the goal passes, even if it is not a shortest path. Such a path gets the
    /// verdict [`Reached`](crate::Verdict::Reached) if its puzzle's distance is not found quickly.
    pub any_path: bool,
    /// Whether an answer that gives only a length gets the verdict
    /// [`Missing`](crate::Verdict::Missing). A true "no solution" still passes.
    pub require_path: bool,
    /// A pattern that finds the answer in the text. If it does not match, the verdict is
    /// [`Missing`](crate::Verdict::Missing).
    pub extract: Option<AnswerPattern>,
}
