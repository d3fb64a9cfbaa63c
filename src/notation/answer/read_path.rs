//! Defines the public functions that read a path. A grader skips text that it does not understand.
//! These functions accept no such text, because the caller is going to make the moves.

use std::str::FromStr;

use super::{
    AnswerReader, Conclusion, IllegalMove, LoneNumber, claims::Claims, replay::WrittenPath,
    select::Document,
};
use crate::{Board, Error, Goal, Letters, Metric, Moves, Result, Shape, error::invalid};

impl Board {
    /// Parses a path that starts at this board, and returns it as moves of the blank.
    ///
    /// The text may give directions in the convention `letters`, or the numbers of the tiles that
    /// slide, or each board along the path. In the multi-tile metric, naming a tile also pushes the
    /// tiles between it and the blank.
    ///
    /// Fails if the text is not a path, or if one of its moves cannot be made. The error gives the
    /// number of the first such move.
    ///
    /// ```
    /// use tilebase::{Board, Letters, Metric};
    ///
    /// let goal: Board = "123456780".parse()?;
    /// assert_eq!(goal.read_path("R2D", Letters::Tile, Metric::Single)?.to_string(), "LLU");
    /// assert_eq!(goal.read_path("7 4", Letters::Blank, Metric::Multi)?.to_string(), "LLU");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn read_path(&self, text: &str, letters: Letters, metric: Metric) -> Result<Moves> {
        let reader = path_reader(self, letters, metric);
        let claims = find_claims(text, &reader)?;
        replay(claims, &reader, |illegal| format!("step {}", illegal.step))
    }

    /// Parses a path that *ends* at this board, and returns the moves of the blank that undo it.
    /// For example, undoing a solution from the goal gives back the scrambled board.
    ///
    /// The text is read as in [`read_path`](Self::read_path). The call also fails for a list of
    /// tiles in the multi-tile metric, because the board at the end does not show how far each was
    /// pushed.
    ///
    /// ```
    /// use tilebase::{Board, Letters, Metric};
    ///
    /// let goal: Board = "123456780".parse()?;
    /// let undo = goal.read_path_backwards("RDRD", Letters::Blank, Metric::Single)?;
    /// assert_eq!(goal.after(&undo), Ok("013425786".parse()?));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn read_path_backwards(
        &self,
        text: &str,
        letters: Letters,
        metric: Metric,
    ) -> Result<Moves> {
        let reader = path_reader(self, letters, metric);
        let mut claims = find_claims(text, &reader)?;
        for path in claims.paths_mut() {
            if metric == Metric::Multi && matches!(path, WrittenPath::Tiles(_)) {
                return Err(invalid!(
                    "a push cannot be undone from its tile alone; write directions, such as R2U"
                ));
            }
            path.reverse();
        }
        let name_step = |illegal: &IllegalMove| {
            format!("undoing step {}", (illegal.length + 1).saturating_sub(illegal.step))
        };
        replay(claims, &reader, name_step)
    }
}

/// Reads directions: `RRU`, `r r u`, `R2U`, `['Right', 'Up']`, arrows, or `右上`.
impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Directions are read in the same way for every board.
        let any_board = Goal::Last.board(Shape::default())?;
        let claims = find_claims(text, &path_reader(&any_board, Letters::Blank, Metric::Single))?;
        claims.into_directions().map(Self).map_err(Error::Invalid)
    }
}

fn path_reader(start: &Board, letters: Letters, metric: Metric) -> AnswerReader<'_> {
    AnswerReader { start, goal: None, letters, metric, lone_number: LoneNumber::Tile }
}

/// Finds the claims in `text`. Fails if any line is not understood.
fn find_claims(text: &str, reader: &AnswerReader) -> Result<Claims> {
    if let Some(claims) = Claims::of_letters(text) {
        return Ok(claims);
    }
    let document = Document::new(text);
    let claims = Claims::find(&document, document.whole(), reader);
    claims.expect_all_understood().map_err(Error::Invalid)?;
    Ok(claims)
}

/// Returns the moves of the path in `claims`. `name_step` gives the place of an illegal move, for
/// the error message.
fn replay(
    claims: Claims,
    reader: &AnswerReader,
    name_step: impl Fn(&IllegalMove) -> String,
) -> Result<Moves> {
    match claims.conclude(reader).conclusion {
        Conclusion::Path(path) => Ok(path),
        Conclusion::Length(0) => Ok(Moves::default()),
        Conclusion::Illegal(illegal) => {
            Err(invalid!("{}: {}", name_step(&illegal), illegal.reason))
        }
        Conclusion::Length(_) | Conclusion::NoSolution => {
            Err(invalid!("that is not a path; write the moves, such as R2U"))
        }
        Conclusion::Invalid(message) => Err(Error::Invalid(message)),
    }
}
