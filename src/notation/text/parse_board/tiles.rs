//! Turns the written cells of one board into tile numbers, and decides which cell is the blank.
//!
//! - The blank is a 0, a sign such as `x`, or an empty cell. If the board has none of these, the
//!   blank is the number that equals the count of cells, such as 9 on a 3x3.
//! - The letters `a` to `f` are hex digits. But on a board that has no other letters, `b` and `e`
//!   mean the blank.

use crate::{
    Shape,
    notation::text::lexer::{Cell, Row},
    puzzle::{describe_bad_tiles, is_permutation},
};

/// A board of up to this many cells needs no hex digit, so `b` and `e` can only mean the blank.
const MAX_DECIMAL_CELLS: usize = 10;

/// Returns the tile in each cell. Fails with a message if a tile is repeated or too large.
pub(crate) fn cells_to_tiles(cells: &[Cell]) -> Result<Vec<u8>, String> {
    let is_hex =
        cells.iter().any(|cell| matches!(cell, Cell::Letter(_)) && !cell.is_blank_letter());
    let written_number = |&cell: &Cell| match cell {
        Cell::Number(number) => number as usize,
        Cell::Letter(digit) if is_hex => digit.into(),
        _ => 0,
    };
    let largest_is_blank = cells.iter().all(|cell| written_number(cell) != 0);
    let tile_number = |cell: &Cell| {
        let number = written_number(cell);
        if largest_is_blank && number == cells.len() { 0 } else { number }
    };

    let tiles: Vec<_> =
        cells.iter().map_while(|cell| u8::try_from(tile_number(cell)).ok()).collect();
    if tiles.len() == cells.len() && is_permutation(&tiles) {
        Ok(tiles)
    } else {
        Err(describe_bad_tiles(cells.iter().map(tile_number)))
    }
}

/// Returns the tiles of a board that is written as one list. Empty cells at the ends of the list
/// are ignored as padding. The exception is a list that lacks only its blank, such as `1,2,3,`. If
/// just one end has empty cells, the blank is at that end.
pub(super) fn flat_tiles(row: &Row, expected: Option<Shape>) -> Result<Vec<u8>, String> {
    let start = row.indent();
    let end = row.trimmed_len();
    let cells = &row.cells[start.min(end)..end];

    let lacks_only_blank = !has_blank(cells)
        && fills_shape(cells.len() + 1, expected)
        && cells_to_tiles(cells).is_ok();
    if lacks_only_blank {
        let has_empty_before = start > 0;
        let has_empty_after = end < row.cells.len();
        return match (has_empty_before, has_empty_after) {
            (true, false) => cells_to_tiles(&row.cells[start - 1..end]),
            (false, true) => cells_to_tiles(&row.cells[start..=end]),
            _ => Err(describe_missing_blank(cells, row.is_packed)),
        };
    }
    check_cell_count(cells.len())?;
    cells_to_tiles(cells)
}

/// Returns whether the `expected` shape has `cell_count` cells. If no shape is expected, returns
/// whether a square board has that many cells.
pub(crate) fn fills_shape(cell_count: usize, expected: Option<Shape>) -> bool {
    expected.or(Shape::square(cell_count)).is_some_and(|shape| shape.cells() == cell_count)
}

/// Fails with a message if no shape has this many cells.
pub(crate) fn check_cell_count(cell_count: usize) -> Result<(), String> {
    if Shape::all_with(cell_count).next().is_some() {
        return Ok(());
    }
    let cells_make = if cell_count == 1 { "cell makes" } else { "cells make" };
    Err(format!("{cell_count} {cells_make} no board; a 3x3 has 9, and a 4x4 has 16"))
}

/// Returns whether any of `cells` is written as the blank.
fn has_blank(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| {
        matches!(cell, Cell::Number(0) | Cell::BlankSign | Cell::Empty)
            || (cell.is_blank_letter() && cells.len() <= MAX_DECIMAL_CELLS)
    })
}

/// Returns the message for a list that has every tile but no blank. The message shows the two
/// likely boards: one with the blank first, and one with the blank last.
fn describe_missing_blank(cells: &[Cell], is_packed: bool) -> String {
    let space = if is_packed { "" } else { " " };
    let spell = |cell: &Cell| {
        let tile = cell.value().unwrap_or(0);
        if is_packed { format!("{tile:X}") } else { tile.to_string() }
    };
    let tiles = cells.iter().map(spell).collect::<Vec<_>>().join(space);
    format!(
        "there is no blank, so this could be 0{space}{tiles} or {tiles}{space}0; write the 0 where it belongs"
    )
}
