//! A draft or a table's row, with the options, to a start and a goal.
//!
//! The shape is the first that is known of: the size option, the board's own, its goal's, the
//! likely size, the square. The goal is the input's or the option's, and they must agree.

use super::{
    cells::{self, Line},
    columns::Fields,
    draft::Draft,
    mistake::{Mistake, malformed},
    named_goal, number,
};
use crate::{Board, Error, Goal, Puzzle, Result, Shape, error::invalid};

/// What the caller knows about the boards to be read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The shape of every board.
    pub size: Option<Shape>,
    /// The shape of a flat list with that many cells, where nothing else says.
    pub likely_size: Option<Shape>,
    /// The goal of every board. Without it: the board's own, or else [`Goal::Last`].
    pub goal: Option<Goal>,
    /// Whether boards alternate: a start, then its goal.
    pub pairs: bool,
}

/// One board of the input with its goal, or what is wrong with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Record {
    /// The line, from 1, where the board begins or goes wrong.
    pub line: u64,
    /// The board and its goal.
    pub puzzle: Result<Puzzle>,
    /// Whether a leading zero that a spreadsheet dropped was put back.
    pub zero_restored: bool,
    pub(super) fields: Option<Box<Fields>>,
    mistake: Option<Box<Mistake>>,
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, puzzle: Result<Puzzle, Mistake>) -> Self {
        let mistake = puzzle.as_ref().err().cloned().map(Box::new);
        let puzzle = puzzle.map_err(Mistake::into_error);
        Self { line, puzzle, zero_restored: false, fields: None, mistake }
    }

    /// What the reader found wrong with it, in a form that can be matched.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.mistake.as_deref()
    }

    /// The number in a column of its row: `None` if that is empty, and NaN if it holds other text.
    pub fn number(&self, name: &str) -> Option<f64> {
        let text = self.field(name).filter(|text| !text.trim().is_empty())?;
        Some(number(text).unwrap_or(f64::NAN))
    }

    /// The text in a column of its row, by a name in any letter case. `None` if there is no such
    /// column.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.as_ref()?.get(name)
    }
}

impl ReadOptions {
    /// Reads a text that holds just one board.
    pub fn parse(&self, text: &str) -> Record {
        let start = Draft::parse(text, self.expected()).map_err(malformed);
        Record::new(1, start.and_then(|start| self.puzzle(start, None)))
    }

    /// The lines that a board takes if `first` is the first: more than one if that is too short
    /// to be more than a row. For asking a person, who types a line at a time.
    pub fn lines_of_board(&self, first: &str) -> usize {
        match cells::lex(1, &cells::plain(first)) {
            Line::Rows(rows, _) if rows.len() == 1 && rows[0].extent() < 6 => {
                self.size.map_or(rows[0].extent(), Shape::rows)
            }
            _ => 1,
        }
    }

    /// The shape that every board must have, if the options say.
    pub(super) fn expected(&self) -> Option<Shape> {
        self.size.or(self.goal.as_ref().and_then(shape_of))
    }

    pub(super) fn puzzle(&self, start: Draft, own_goal: Option<&Goal>) -> Result<Puzzle, Mistake> {
        let likely = self.likely_size.filter(|shape| shape.cells() == start.cells());
        let start = start
            .into_board(self.size.or(own_goal.and_then(shape_of)).or(self.expected()).or(likely))?;
        let goal = self.goal_for(start.shape(), own_goal)?;
        Puzzle::new(start, goal).map_err(malformed)
    }

    pub(super) fn goal_for(&self, shape: Shape, own_goal: Option<&Goal>) -> Result<Board, Mistake> {
        if let Some(size) = self.size.filter(|&size| size != shape) {
            return Err(Mistake::OtherSize(shape, size));
        }
        let goal = own_goal
            .or(self.goal.as_ref())
            .unwrap_or(&Goal::Last)
            .board(shape)
            .map_err(malformed)?;
        match &self.goal {
            Some(asked)
                if own_goal.is_some() && asked.board(shape).ok().as_ref() != Some(&goal) =>
            {
                Err(Mistake::OtherGoal(goal, asked.clone()))
            }
            _ => Ok(goal),
        }
    }

    pub(super) fn record(&self, fields: Fields) -> Record {
        let mut zero_restored = false;
        let mut read = || {
            if let Some(fault) = &fields.fault {
                return Err(malformed(fault));
            }
            let goal = match fields.get("goal").filter(|text| !text.trim().is_empty()) {
                Some(text) => Some(match named_goal(text) {
                    Some(goal) => goal,
                    None => from_column(text, self.size, &mut zero_restored)
                        .map_err(|cause| malformed(format!("the goal: {cause}")))?
                        .into_goal(),
                }),
                None => None,
            };
            let text =
                fields.board().ok_or_else(|| malformed("there is no \"board\" here; add one"))?;
            let expected = self.size.or(goal.as_ref().and_then(shape_of)).or(self.expected());
            self.puzzle(
                from_column(text, expected, &mut zero_restored).map_err(malformed)?,
                goal.as_ref(),
            )
        };
        let puzzle = read();
        let (line, zero_restored) = (fields.line, zero_restored && puzzle.is_ok());
        Record { zero_restored, fields: Some(fields.into()), ..Record::new(line, puzzle) }
    }
}

fn shape_of(goal: &Goal) -> Option<Shape> {
    if let Goal::Board(board) = goal { Some(board.shape()) } else { None }
}

/// Reads a board that a spreadsheet may have taken for a number.
fn from_column(
    text: &str,
    expected: Option<Shape>,
    zero_restored: &mut bool,
) -> Result<Draft, Error> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let text = text.trim_start().trim_start_matches('=');
    let text = text.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(text);
    if text.contains("E+") || text.contains("e+") {
        return Err(invalid!(
            "a spreadsheet has rounded the board to {text}; format its column as text, and type it again"
        ));
    }
    let is_one_short = is_number(text)
        && !text.contains('0')
        && text.len() + 1 == expected.unwrap_or_default().cells();
    if is_one_short && let Ok(draft) = Draft::parse(&format!("0{text}"), expected) {
        *zero_restored = true;
        return Ok(draft);
    }
    Draft::parse(text, expected)
}
