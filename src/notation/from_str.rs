//! Parses a single board, goal or puzzle from a string.

use std::str::FromStr;

use super::{
    records::ReadOptions,
    text::{
        lettered::letters_to_numbers,
        parse_board::{named_goal, parse_board},
    },
};
use crate::{Board, Error, Goal, Puzzle, Result, error::invalid};

impl Puzzle {
    /// Parses a start board and a [`Goal`].
    ///
    /// A board that is written in rows shows its shape, but a single list of tiles does not. If
    /// only one of the two texts shows a shape, both boards get that shape. If neither text shows a
    /// shape, the boards must be square. Fails if either text is malformed, or if the two boards do
    /// not fit one shape.
    ///
    /// ```
    /// let puzzle = tilebase::Puzzle::parse("283104765", "spiral")?;
    /// assert_eq!(puzzle.goal().to_string(), "1 2 3/8 0 4/7 6 5");
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn parse(start: &str, goal: &str) -> Result<Self> {
        let goal = goal.parse::<Goal>().map_err(|cause| invalid!("the goal: {cause}"))?;
        let options = ReadOptions { goal: Some(goal), ..ReadOptions::default() };
        options.parse(start).puzzle
    }
}

/// Parses a board that is written in rows, such as `4 1 2/5 0 3`, or a square board that is written
/// as one list, such as `283104765`. For a list of another shape, use [`ReadOptions::parse`].
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let puzzle = ReadOptions::default().parse(text).puzzle?;
        Ok(puzzle.start().clone())
    }
}

/// Parses one of the names `last`, `first` and `spiral` (or `snail`), or a board in any form.
impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(goal) = named_goal(text) {
            return Ok(goal);
        }
        if text.chars().all(char::is_alphabetic) && letters_to_numbers(text).is_none() {
            return Err(invalid!("{text:?} is not a goal; write last, first, spiral or a board"));
        }
        parse_board(text, None).map_err(|mistake| mistake.to_error())
    }
}
