//! Text to boards and moves, as people type and save them. `docs/input.md` lists the forms.
//!
//! Input passes through a pipeline, each stage with a few stated rules:
//!
//! | Stage | From | To |
//! |---|---|---|
//! | [`decode`] | bytes | lines of text |
//! | [`cells`] | a line | rows of cells |
//! | [`assemble`], [`numbering`] | rows, headers and running numbers | one [`draft`] a board |
//! | [`columns`], [`json`] | lines of a table, instead | named fields |
//! | [`record`], [`records`] | drafts or fields, and the options | a start and a goal |
//!
//! [`reader`] drives them. Where two readings remain, no stage picks one: it names both.

mod assemble;
mod cells;
mod columns;
mod decode;
mod draft;
mod json;
mod mistake;
mod moves;
mod numbering;
mod reader;
mod record;
mod records;

use std::str::FromStr;

use draft::Draft;
pub use mistake::Mistake;
pub(crate) use moves::{Written, means_no_solution, number};
pub use reader::Reader;
pub use record::{ReadOptions, Record};

use crate::{Board, Error, Goal, Puzzle, Result, error::invalid};

impl Puzzle {
    /// Reads a start and a [`Goal`]. Either may give the shape of both.
    ///
    /// ```
    /// let puzzle = tilebase::Puzzle::parse("283104765", "spiral")?;
    /// assert_eq!(puzzle.goal().to_string(), "1 2 3/8 0 4/7 6 5");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn parse(start: &str, goal: &str) -> Result<Self> {
        let goal = goal.parse::<Goal>().map_err(|cause| invalid!("the goal: {cause}"))?;
        ReadOptions { goal: Some(goal), ..Default::default() }.parse(start).puzzle
    }
}

/// Reads a board in any form that shows its shape.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Draft::parse(text, None)?.into_board(None).map_err(Mistake::into_error)
    }
}

/// Reads `last`, `first`, `spiral` or `snail`, or a board in any form.
impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match named_goal(text) {
            Some(goal) => Ok(goal),
            None if text.chars().all(char::is_alphabetic) => {
                Err(invalid!("{text:?} is no goal; write last, first, spiral or a board"))
            }
            None => Draft::parse(text, None).map(Draft::into_goal),
        }
    }
}

fn named_goal(text: &str) -> Option<Goal> {
    let names = [
        ("last", Goal::Last),
        ("first", Goal::First),
        ("spiral", Goal::Spiral),
        ("snail", Goal::Spiral),
    ];
    names.into_iter().find(|(name, _)| text.trim().eq_ignore_ascii_case(name)).map(|(_, goal)| goal)
}

/// The start of a user's text, quoted for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
