//! Defines [`Row`], a sequence of cells from one line of the input. A cell is one written tile or
//! blank. A `Row` may be one row of a *grid*, which is a board written in several rows. It may also
//! be a whole board that is written as one list.
//!
//! A row is *packed* if it is one word in which each character is a cell, such as `283`.

use super::{
    cell::{Cell, parse_whole_float},
    size_prefix::SizePrefix,
};
use crate::{
    Shape,
    notation::text::mistake::{EXCERPT_CHARS, Mistake, excerpt, malformed, unexpected},
};

/// A sequence of cells from one line of the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    /// The number of the line that the row is on.
    pub line: u64,
    pub cells: Vec<Cell>,
    /// Whether the row was one word, with a character for each cell.
    pub is_packed: bool,
    /// The reason why the row cannot be part of any board.
    pub fault: Option<Mistake>,
    /// Whether a `#` on this line was read as the blank. This is set only in the line's first row.
    pub has_hash: bool,
    /// The size that is written in front of the row.
    pub size_prefix: Option<SizePrefix>,
}

impl Row {
    /// Makes a row with a cell for each word. If there is only one word and it has several
    /// characters, that word is read as a packed row.
    pub(super) fn from_words(line: u64, words: &[&str]) -> Self {
        // `12,` may be the tile 12 and an empty cell. So a word beside one empty cell needs three
        // characters to be read as a packed row.
        let min_packed_length = if words.len() == 2 { 3 } else { 2 };
        let mut non_empty = words.iter().filter(|word| !word.is_empty());
        if let Some(word) = non_empty.next()
            && non_empty.next().is_none()
            && word.len() >= min_packed_length
        {
            return Self::from_packed(line, word);
        }
        let cells = words.iter().map(|word| match Cell::parse(word) {
            Cell::Unknown => parse_whole_float(word).map_or(Cell::Unknown, Cell::Number),
            known => known,
        });
        Self::from_cells(line, cells.collect(), words.iter().copied())
    }

    /// Makes a row with a cell for each character. A 4x4 board in hex may begin with `0x`.
    pub fn from_packed(line: u64, word: &str) -> Self {
        let word = word.strip_prefix("0x").filter(|digits| digits.len() == 16).unwrap_or(word);
        let characters = || word.split_inclusive(|_| true);
        let cells = characters().map(Cell::parse).collect();
        Self { is_packed: true, ..Self::from_cells(line, cells, characters()) }
    }

    /// Makes a row from its cells. `words` has the text of each cell, so that the error message can
    /// quote an unknown cell.
    fn from_cells<'a>(
        line: u64,
        cells: Vec<Cell>,
        mut words: impl Iterator<Item = &'a str>,
    ) -> Self {
        let unknown_index = cells.iter().position(|&cell| cell == Cell::Unknown);
        let unknown_word = unknown_index.and_then(|index| words.nth(index));
        let expected = "a tile; write tiles as numbers, and 0 for the blank";
        let fault = unknown_word.map(|word| unexpected(&excerpt(word, EXCERPT_CHARS), expected));
        Self { line, cells, fault, ..Self::default() }
    }

    /// Makes an invalid row for a line that cannot be split into cells. `message` gives the reason.
    pub(super) fn faulty(line: u64, message: &str) -> Self {
        Self {
            line,
            cells: vec![Cell::Unknown],
            fault: Some(malformed(message)),
            ..Self::default()
        }
    }

    /// Returns the number of cells, not counting the empty cells at the end.
    pub fn trimmed_len(&self) -> usize {
        self.cells.iter().rposition(|&cell| cell != Cell::Empty).map_or(0, |last| last + 1)
    }

    /// Returns the number of empty cells at the front.
    pub fn indent(&self) -> usize {
        self.cells.iter().take_while(|&&cell| cell == Cell::Empty).count()
    }

    /// Returns the number of cells that are not empty.
    pub fn filled_count(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != Cell::Empty).count()
    }

    /// Returns whether this could be the first row of a grid. The row must have at most 16 filled
    /// cells, and no cell may repeat. Each number must be small enough for a board of this width
    /// with 16 rows.
    pub fn could_begin_grid(&self) -> bool {
        let width = self.filled_count();
        if self.fault.is_some() || width > Shape::MAX_SIDE {
            return false;
        }
        self.cells.iter().enumerate().all(|(index, &cell)| {
            cell == Cell::Empty
                || (cell.fits(Shape::MAX_SIDE * width) && !self.cells[..index].contains(&cell))
        })
    }

    /// Tries to read the row as a count or a size, which some inputs give before their boards.
    ///
    /// One number, such as `3`, says how many puzzles follow, or is the width of a square board. It
    /// is returned as `(3, None)`. Two numbers, such as `2 3` or `2x3`, are the rows and the
    /// columns. They are returned as `(2, Some(3))`. Returns `None` for any other row.
    pub fn count_or_shape(&self) -> Option<(u64, Option<u64>)> {
        let cells = &self.cells[..self.trimmed_len()];
        // A long row is more likely a board, even an invalid board, than a count. Here "long" means
        // at least the 9 cells of a 3x3, or at least the 6 cells of a 2x3 if they are all
        // different.
        let is_like_board = cells.len() > 8 || (cells.len() > 5 && self.could_begin_grid());
        // `3,` is a row of two cells, of which the second is the blank.
        let is_tile_and_blank = cells.len() == 1 && self.cells.len() == 2;
        if is_like_board || is_tile_and_blank {
            return None;
        }
        // The `x` of `2x3` has been read as a sign for the blank.
        if let Some(sign) = cells.iter().position(|&cell| cell == Cell::BlankSign) {
            let rows = self.read_number(&cells[..sign])?;
            let cols = self.read_number(&cells[sign + 1..])?;
            return Some((rows, Some(cols)));
        }
        match *cells {
            [Cell::Number(rows), Cell::Number(cols)] if !self.is_packed => {
                Some((rows.into(), Some(cols.into())))
            }
            _ => Some((self.read_number(cells)?, None)),
        }
    }

    /// Reads some of this row's cells as one number. In a packed row, the cells are the decimal
    /// digits of the number. In any other row, `cells` must hold exactly one cell.
    fn read_number(&self, cells: &[Cell]) -> Option<u64> {
        if cells.is_empty() || (cells.len() > 1 && !self.is_packed) {
            return None;
        }
        let mut number = 0;
        for &cell in cells {
            let Cell::Number(digit) = cell else { return None };
            number = 10 * number + u64::from(digit);
        }
        Some(number)
    }
}
