//! Goals, which may be named before the shape is known.

use std::fmt;

use super::{Board, Move, Shape};
use crate::{Result, error::invalid};

/// The board to reach: by name for any shape, or spelled out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`
    #[default]
    Last,
    /// `0 1 2/3 4 5/6 7 8`
    First,
    /// `1 2 3/8 0 4/7 6 5`: clockwise from the top left, with the blank at the end.
    Spiral,
    /// This very board.
    Board(Board),
    /// These tiles, in whichever shape has as many cells.
    Flat(Vec<u8>),
}

impl Goal {
    pub(crate) const NAMED: [Self; 3] = [Self::Last, Self::First, Self::Spiral];

    /// The goal in the given shape.
    pub fn board(&self, shape: Shape) -> Result<Board> {
        let cells = shape.cells();
        let tiles = match self {
            Self::Last => (1..=cells).map(|tile| (tile % cells) as u8).collect(),
            Self::First => (0..cells).map(|tile| tile as u8).collect(),
            Self::Spiral => spiral(shape),
            Self::Flat(tiles) if tiles.len() == cells => tiles.clone(),
            Self::Board(board) if board.shape() == shape => return Ok(board.clone()),
            _ => return Err(invalid!("the goal {self} is not a {shape}; give both one shape")),
        };
        Board::new(shape, &tiles)
    }

    /// The name of `board` if it has one, or else the board itself.
    pub fn of(board: &Board) -> Self {
        Self::NAMED
            .into_iter()
            .find(|goal| goal.board(board.shape()).is_ok_and(|named| named == *board))
            .unwrap_or_else(|| Self::Board(board.clone()))
    }
}

fn spiral(shape: Shape) -> Vec<u8> {
    let mut tiles = vec![0; shape.cells()];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..shape.cells() {
        tiles[cell] = tile as u8;
        cell = loop {
            let heading = [Move::Right, Move::Down, Move::Left, Move::Up][turns % 4];
            match shape.neighbour(cell, heading) {
                Some(next) if tiles[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.pad("last"),
            Self::First => f.pad("first"),
            Self::Spiral => f.pad("spiral"),
            Self::Board(board) => board.fmt(f),
            Self::Flat(tiles) => {
                f.pad(&tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}
