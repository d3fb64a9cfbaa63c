//! Maps a user's goal to the standard form that tables are built for.
//!
//! Distances do not change when the tiles are renamed, or when the board is turned or mirrored. So
//! a table depends only on the shape and on the cell of the goal's blank, which together are its
//! [`Class`]. Three tables (blank in a corner, on an edge, in the centre) answer every pair of 3x3
//! boards. A [`Frame`] translates the user's cells, tiles and moves into those of a class.
//!
//! A shape is *upright* if it is no wider than it is tall. A board's *order* is the list of its
//! tiles, row by row, without the blank. A *place* is a position in that list.

use super::{Board, Move, Shape};
use crate::{Error, Result};

/// The most cells that a shape can have for its states to be indexed. 20!/2 is the last count of
/// states that fits in 64 bits.
pub(crate) const MAX_INDEXED_CELLS: usize = 20;

/// The most cells that pattern tables support, and so the most that a [`Frame`] must hold.
pub(crate) const MAX_PATTERN_CELLS: usize = 25;

/// A class of goals that one table can serve: those with this shape and this cell for the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Class {
    /// The shape, which is always upright.
    pub shape: Shape,
    /// The cell of the goal's blank in the upright shape.
    pub blank: usize,
}

impl Class {
    /// Returns the class of a goal that is transposed if it is wide, and is never mirrored. The
    /// public index numbers boards in this class.
    pub fn plain(shape: Shape, blank: usize) -> Self {
        Symmetry::plain(shape).class(shape, blank)
    }

    /// Returns the smallest class that any turn or mirror of the goal has. Goals that are turns or
    /// mirrors of each other get the same class.
    pub fn canonical(shape: Shape, blank: usize) -> Self {
        let classes = Symmetry::all(shape).map(|symmetry| symmetry.class(shape, blank));
        classes.fold(Self::plain(shape, blank), Self::min)
    }
}

/// One way to turn or mirror a board so that it ends upright. The steps apply in the order of the
/// fields.
#[derive(Clone, Copy, Debug)]
struct Symmetry {
    /// Whether rows become columns.
    transpose: bool,
    /// Whether the top row becomes the bottom row.
    flip_rows: bool,
    /// Whether the left column becomes the right column.
    flip_cols: bool,
}

impl Symmetry {
    /// Returns the symmetry that transposes a wide shape, and does nothing else.
    fn plain(shape: Shape) -> Self {
        Self { transpose: shape.cols() > shape.rows(), flip_rows: false, flip_cols: false }
    }

    /// Returns every symmetry that leaves `shape` upright, starting with the plain one. A square
    /// has eight, and any other shape has four.
    fn all(shape: Shape) -> impl Iterator<Item = Self> {
        let count = if shape.rows() == shape.cols() { 8 } else { 4 };
        (0..count).map(move |bits| Self {
            transpose: Self::plain(shape).transpose || bits & 4 != 0,
            flip_rows: bits & 2 != 0,
            flip_cols: bits & 1 != 0,
        })
    }

    /// Returns the cell of the upright board to which this symmetry takes a `cell` of `shape`.
    fn map_cell(self, shape: Shape, cell: usize) -> usize {
        let upright = shape.upright();
        let (mut row, mut col) = shape.row_and_col(cell);
        if self.transpose {
            std::mem::swap(&mut row, &mut col);
        }
        if self.flip_rows {
            row = upright.rows() - 1 - row;
        }
        if self.flip_cols {
            col = upright.cols() - 1 - col;
        }
        row * upright.cols() + col
    }

    /// Returns the class to which this symmetry takes a goal with the given shape and blank cell.
    fn class(self, shape: Shape, blank: usize) -> Class {
        Class { shape: shape.upright(), blank: self.map_cell(shape, blank) }
    }
}

/// The translation between a user's goal and a [`Class`]. In the class, the board is upright and
/// each tile is named by its place in the goal's order.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// The class that the goal is translated to.
    pub class: Class,
    /// The shape of the user's boards, which need not be upright.
    pub shape: Shape,
    /// The turn or mirror that takes the user's cells to the upright cells.
    symmetry: Symmetry,
    /// The upright cell for each of the user's cells.
    pub upright_cell: [u8; MAX_PATTERN_CELLS],
    /// The user's cell for each upright cell.
    pub user_cell: [u8; MAX_PATTERN_CELLS],
    /// The place of each tile in the upright goal's order.
    pub place_of_tile: [u8; MAX_PATTERN_CELLS],
    /// The tile at each place of the upright goal's order.
    pub tile_at_place: [u8; MAX_PATTERN_CELLS],
}

impl Frame {
    /// Returns the frame that transposes `goal` if it is wide, and never mirrors it. Fails if the
    /// shape is too large to index.
    pub fn plain(goal: &Board) -> Result<Self> {
        if goal.shape().cells() > MAX_INDEXED_CELLS {
            return Err(Error::TooLarge { shape: goal.shape() });
        }
        Ok(Self::new(goal, Symmetry::plain(goal.shape())))
    }

    /// Returns every frame that translates `goal` to `class`. If the plain frame is among them, it
    /// comes first.
    pub fn all_for_class(goal: &Board, class: Class) -> impl Iterator<Item = Self> {
        Symmetry::all(goal.shape())
            .filter(move |symmetry| symmetry.class(goal.shape(), goal.blank()) == class)
            .map(|symmetry| Self::new(goal, symmetry))
    }

    fn new(goal: &Board, symmetry: Symmetry) -> Self {
        let shape = goal.shape();
        let class = symmetry.class(shape, goal.blank());
        let mut upright_cell = [0; MAX_PATTERN_CELLS];
        let mut user_cell = [0; MAX_PATTERN_CELLS];
        let mut place_of_tile = [0; MAX_PATTERN_CELLS];
        let mut tile_at_place = [0; MAX_PATTERN_CELLS];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let upright = symmetry.map_cell(shape, cell);
            upright_cell[cell] = upright as u8;
            user_cell[upright] = cell as u8;
            if tile != 0 {
                // The order skips the blank, so each tile after the blank is one place earlier.
                let place = upright - usize::from(upright > class.blank);
                place_of_tile[usize::from(tile)] = place as u8;
                tile_at_place[place] = tile;
            }
        }
        Self { class, shape, symmetry, upright_cell, user_cell, place_of_tile, tile_at_place }
    }

    /// Translates a move on the user's board to the same move on the upright board.
    pub fn upright_move(&self, step: Move) -> Move {
        // Transposing swaps Up with Left and Down with Right, which flips bit 1 of a move's number.
        let step = Move::ALL[step as usize ^ (usize::from(self.symmetry.transpose) * 2)];
        let is_vertical = matches!(step, Move::Up | Move::Down);
        let is_flipped =
            if is_vertical { self.symmetry.flip_rows } else { self.symmetry.flip_cols };
        if is_flipped { step.opposite() } else { step }
    }
}
