//! Defines [`Goal`], which describes the board that a solution must reach. A goal such as "blank
//! last" can be given before the shape is known.

use std::fmt;

use super::{Board, Move, Shape};
use crate::{Result, error::invalid};

/// The board to reach. It is either a named arrangement that exists in every shape, or a list of
/// tiles that the user gives.
///
/// ```
/// use tilebase::{Goal, Shape};
///
/// let goal: Goal = "first".parse()?;
/// assert_eq!(goal.board(Shape::new(2, 3)?)?.to_string(), "0 1 2/3 4 5");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The tiles in increasing order, with the blank last: `1 2 3/4 5 6/7 8 0`.
    #[default]
    Last,
    /// The blank first, and then the tiles in increasing order: `0 1 2/3 4 5/6 7 8`.
    First,
    /// The tiles in a clockwise spiral from the top left, with the blank at its inner end:
    /// `1 2 3/8 0 4/7 6 5`.
    Spiral,
    /// Exactly this board, which also fixes the shape.
    Board(Board),
    /// These tiles, row by row, in any shape that has the same number of cells.
    Flat(Vec<u8>),
}

impl Goal {
    /// The goals that have a name.
    pub(crate) const NAMED: [Self; 3] = [Self::Last, Self::First, Self::Spiral];

    /// Returns the goal as a board of the given shape.
    ///
    /// This never fails for a named goal. It fails for any other goal that does not fit the shape.
    /// It also fails if the tiles of a [`Flat`](Self::Flat) goal do not make a board.
    pub fn board(&self, shape: Shape) -> Result<Board> {
        let cells = shape.cells();
        let tiles = match self {
            Self::Last => (1..=cells).map(|tile| (tile % cells) as u8).collect(),
            Self::First => (0..cells).map(|tile| tile as u8).collect(),
            Self::Spiral => spiral_tiles(shape),
            Self::Flat(tiles) if tiles.len() == cells => tiles.clone(),
            Self::Board(board) if board.shape() == shape => return Ok(board.clone()),
            _ => {
                return Err(invalid!("the goal {self} is not a {shape}; give both the same shape"));
            }
        };
        Board::new(shape, &tiles)
    }

    /// Returns the named goal that equals `board`, or [`Goal::Board`] if no named goal does.
    pub fn of(board: &Board) -> Self {
        Self::NAMED
            .into_iter()
            .find(|goal| goal.board(board.shape()).is_ok_and(|named| named == *board))
            .unwrap_or_else(|| Self::Board(board.clone()))
    }
}

/// Returns the tiles of [`Goal::Spiral`], row by row.
fn spiral_tiles(shape: Shape) -> Vec<u8> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![0; shape.cells()];
    let mut cell = 0;
    let mut turns = 0;
    for tile in 1..shape.cells() {
        tiles[cell] = tile as u8;
        // Go straight on if the next cell exists and is free. Otherwise turn right.
        cell = loop {
            match shape.neighbour(cell, CLOCKWISE[turns % 4]) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}

/// Writes the goal's name (`last`, `first` or `spiral`), or else its tiles.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.pad("last"),
            Self::First => f.pad("first"),
            Self::Spiral => f.pad("spiral"),
            Self::Board(board) => board.fmt(f),
            Self::Flat(tiles) => {
                let numbers: Vec<_> = tiles.iter().map(u8::to_string).collect();
                f.pad(&numbers.join(" "))
            }
        }
    }
}
