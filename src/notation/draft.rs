//! Rows of cells to the tiles of one board.
//!
//! - A column that is empty in every row is padding. Any other empty cell is a sign for the blank.
//! - The blank is 0; failing that, a sign; failing that, the largest number.
//! - `a` to `f` are hex digits, but `b` and `e` are signs on a board that has no other letter.
//! - A flat list takes its shape from elsewhere, or is square.

use super::{
    cells::{self, Cell, Line, Row},
    mistake::{Mistake, malformed},
};
use crate::{
    Board, Error, Goal, Result, Shape,
    error::invalid,
    puzzle::{is_permutation, tile_faults},
};

/// A board that may not know its shape yet.
#[derive(Clone, Debug)]
pub(super) enum Draft {
    Shaped(Board),
    Flat(Vec<u8>),
}

/// A message, and the line that it is about.
pub(super) type Slip = (u64, String);

impl Draft {
    /// Reads a text that holds just one board. `expected` settles what the text leaves open.
    pub fn parse(text: &str, expected: Option<Shape>) -> Result<Self> {
        let (text, mut rows, mut open) = (cells::plain(text), Vec::new(), 0);
        for line in text.split(['\n', '\r']) {
            match cells::lex(0, line) {
                Line::Rows(more, opened) if rows.len() <= 16 => {
                    rows.extend(more);
                    open += opened;
                }
                Line::Prose(_) => {
                    return Err(invalid!(
                        "{} is not a board; write one such as 283104765",
                        super::excerpt(line.trim())
                    ));
                }
                _ => {}
            }
        }
        if open > 0 {
            return Err(invalid!("a bracket is never closed; the board may be cut short"));
        }
        let words: Vec<_> = text.split_whitespace().collect();
        Self::from_rows(&rows, expected).or_else(|(_, message)| {
            // In `12 34 50` the words could have been tiles, but make a board only as packed rows.
            let packed: Vec<_> =
                words.iter().take(17).map(|word| cells::unpacked(0, word)).collect();
            let pairs =
                words.len() > 1 && words.iter().all(|word| word.len() == 2) && text.contains('0');
            Self::from_rows(&packed, expected).ok().filter(|_| pairs).ok_or(Error::Invalid(message))
        })
    }

    pub fn from_rows(rows: &[Row], expected: Option<Shape>) -> Result<Self, Slip> {
        if let Some((line, fault)) =
            rows.iter().find_map(|row| Some((row.line, row.fault.as_ref()?)))
        {
            return Err((line, fault.clone()));
        }
        match rows {
            [] => Err((0, "there is no board here; write one such as 283104765".into())),
            [row] => Self::flat(row, expected).map_err(|message| (row.line, message)),
            _ => Self::grid(rows, expected),
        }
    }

    fn flat(row: &Row, expected: Option<Shape>) -> Result<Self, String> {
        let (first, end) = (row.indent(), row.extent());
        let mut cells = &row.cells[first..end];
        let has_blank =
            cells.iter().any(|cell| matches!(cell, Cell::Number(0) | Cell::Mark | Cell::Empty));
        let is_one_short = expected
            .or(Shape::square(cells.len() + 1))
            .is_some_and(|shape| shape.cells() == cells.len() + 1);
        let tiles = tiles(cells);
        if !has_blank
            && is_one_short
            && tiles.is_ok()
            && !cells.iter().any(|cell| matches!(cell, Cell::Letter(11 | 14)) && cells.len() < 11)
        {
            cells = match (first > 0, end < row.cells.len()) {
                (true, false) => &row.cells[first - 1..end],
                (false, true) => &row.cells[first..=end],
                _ => return Err(lost_blank(cells, row.packed)),
            };
            return self::tiles(cells).map(Self::Flat);
        }
        if Shape::all_with(cells.len()).next().is_none() {
            return Err(format!(
                "{} cells make no board; a 3x3 has 9, and a 4x4 has 16",
                cells.len()
            ));
        }
        tiles.map(Self::Flat)
    }

    fn grid(rows: &[Row], expected: Option<Shape>) -> Result<Self, Slip> {
        let (first, end) = (indent(rows), usual_extent(rows));
        if let Some(row) = rows.iter().find(|row| row.extent() > end || row.cells.len() < end) {
            let (found, usual) = (row.extent().saturating_sub(first), end - first);
            return Err((
                row.line,
                format!(
                    "a row has {found} cells where another has {usual}; give each row the same number, with 0 for the blank"
                ),
            ));
        }
        let cells: Vec<_> = rows.iter().flat_map(|row| &row.cells[first..end]).copied().collect();
        let mistake = |message| (rows[0].line, message);
        let is_cut_short =
            rows.len() < end - first && !cells.iter().all(|cell| cell.fits(cells.len()));
        let hint = if is_cut_short {
            format!(
                "; or else the grid, which stops at {} rows, lacks one or has an empty line inside",
                rows.len()
            )
        } else {
            String::new()
        };
        let tiles = tiles(&cells).map_err(|message| mistake(message + &hint))?;
        let shape =
            Shape::new(rows.len(), end - first).map_err(|cause| mistake(cause.to_string()))?;
        // `2831 4765` is a 2x4 whose blank is 8, or a 3x3 whose blank is a space.
        let is_spaced_out =
            rows[0].packed && rows[0].line == rows[1].line && (rows.len(), cells.len()) == (2, 8);
        if is_spaced_out
            && expected != Some(shape)
            && cells.iter().all(|cell| matches!(cell, Cell::Number(1..)))
        {
            return Err(mistake("this is a 3x3 with a space for the blank, or a 2x4 with 8 for it; write 0 for the blank".into()));
        }
        Ok(Self::Shaped(Board::from_permutation(shape, &tiles)))
    }

    pub fn cells(&self) -> usize {
        match self {
            Self::Shaped(board) => board.shape().cells(),
            Self::Flat(tiles) => tiles.len(),
        }
    }

    /// A flat list takes the `known` shape, if there is one.
    pub fn into_board(self, known: Option<Shape>) -> Result<Board, Mistake> {
        match self {
            Self::Shaped(board) => Ok(board),
            Self::Flat(tiles) => {
                let shape = known.or(Shape::square(tiles.len()));
                Board::new(shape.ok_or(Mistake::OpenShape(tiles.len()))?, &tiles).map_err(malformed)
            }
        }
    }

    pub fn into_goal(self) -> Goal {
        match self {
            Self::Shaped(board) => Goal::Board(board),
            Self::Flat(tiles) => Goal::Flat(tiles),
        }
    }
}

/// The cells across a grid.
pub(super) fn width(rows: &[Row]) -> usize {
    usual_extent(rows).saturating_sub(indent(rows))
}

/// The columns at the left that are empty in every row.
fn indent(rows: &[Row]) -> usize {
    rows.iter().map(Row::indent).min().unwrap_or(0)
}

/// Where most rows end; of two that are as common, the further.
fn usual_extent(rows: &[Row]) -> usize {
    let votes =
        |extent: &usize| (rows.iter().filter(|row| row.extent() == *extent).count(), *extent);
    rows.iter().map(Row::extent).max_by_key(votes).unwrap_or(0)
}

/// Gives each cell its number, and finds the blank.
fn tiles(cells: &[Cell]) -> Result<Vec<u8>, String> {
    let is_hex = cells.iter().any(|cell| matches!(cell, Cell::Letter(10 | 12 | 13 | 15)));
    let number = |&cell: &Cell| match cell {
        Cell::Number(number) => number as usize,
        Cell::Letter(digit) if is_hex => digit.into(),
        _ => 0,
    };
    let largest_is_blank = cells.iter().all(|cell| number(cell) != 0);
    let numbers = || {
        cells
            .iter()
            .map(number)
            .map(|number| if largest_is_blank && number == cells.len() { 0 } else { number })
    };
    let tiles: Vec<_> = numbers().map_while(|number| u8::try_from(number).ok()).collect();
    if tiles.len() == cells.len() && is_permutation(&tiles) {
        Ok(tiles)
    } else {
        Err(tile_faults(numbers()))
    }
}

fn lost_blank(cells: &[Cell], packed: bool) -> String {
    let spell = |cell: &Cell| match cell {
        Cell::Number(number) => number.to_string(),
        Cell::Letter(digit) => format!("{digit:X}"),
        _ => String::new(),
    };
    let space = if packed { "" } else { " " };
    let tiles = cells.iter().map(spell).collect::<Vec<_>>().join(space);
    format!(
        "there is no blank, so this could be 0{space}{tiles} or {tiles}{space}0; write the 0 where it belongs"
    )
}
