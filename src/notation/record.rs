//! A draft or a table's row, with the options, to a start and a goal.
//!
//! The shape is the first that is known of: the size option, the board's own, its goal's, the
//! likely size, the square. The goal is the input's or the option's, and they must agree.

use super::{columns::Fields, draft::Draft, named_goal};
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
}

impl Record {
    #[inline]
    pub(super) fn new(line: u64, puzzle: Result<Puzzle>) -> Self {
        Self { line, puzzle, zero_restored: false, fields: None }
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
        Record::new(
            1,
            Draft::parse(text, self.expected()).and_then(|start| self.puzzle(start, None)),
        )
    }

    /// The shape that every board must have, if the options say.
    pub(super) fn expected(&self) -> Option<Shape> {
        self.size.or(self.goal.as_ref().and_then(shape_of))
    }

    pub(super) fn puzzle(&self, start: Draft, own_goal: Option<&Goal>) -> Result<Puzzle> {
        let likely = self.likely_size.filter(|shape| shape.cells() == start.cells());
        let start = start
            .into_board(self.size.or(own_goal.and_then(shape_of)).or(self.expected()).or(likely))?;
        let goal = self.goal_for(start.shape(), own_goal)?;
        Puzzle::new(start, goal)
    }

    pub(super) fn goal_for(&self, shape: Shape, own_goal: Option<&Goal>) -> Result<Board> {
        if let Some(size) = self.size.filter(|&size| size != shape) {
            return Err(invalid!(
                "the board is {shape}, but --size says {size}; correct one of them"
            ));
        }
        let goal = own_goal.or(self.goal.as_ref()).unwrap_or(&Goal::Last).board(shape)?;
        match &self.goal {
            Some(asked)
                if own_goal.is_some() && asked.board(shape).ok().as_ref() != Some(&goal) =>
            {
                Err(invalid!(
                    "the input gives the goal {goal}, but --goal says {asked}; leave one of them out"
                ))
            }
            _ => Ok(goal),
        }
    }

    pub(super) fn record(&self, fields: Fields) -> Record {
        let mut zero_restored = false;
        let mut read = || {
            if let Some(fault) = &fields.fault {
                return Err(Error::Invalid(fault.clone()));
            }
            let goal = match fields.get("goal").filter(|text| !text.trim().is_empty()) {
                Some(text) => Some(match named_goal(text) {
                    Some(goal) => goal,
                    None => from_column(text, self.size, &mut zero_restored)
                        .map_err(|cause| invalid!("the goal: {cause}"))?
                        .into_goal(),
                }),
                None => None,
            };
            let text =
                fields.board().ok_or_else(|| invalid!("there is no \"board\" here; add one"))?;
            let expected = self.size.or(goal.as_ref().and_then(shape_of)).or(self.expected());
            self.puzzle(from_column(text, expected, &mut zero_restored)?, goal.as_ref())
        };
        let puzzle = read();
        Record {
            line: fields.line,
            zero_restored: zero_restored && puzzle.is_ok(),
            puzzle,
            fields: Some(fields.into()),
        }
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
