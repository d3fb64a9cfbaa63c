//! Reads a board that is written as a grid of several rows.
//!
//! Spreadsheets pad rows with empty cells. So a column at the left or right is ignored if it is
//! empty in every row. Any other empty cell is the blank.

use super::tiles::cells_to_tiles;
use crate::{
    Board, Shape,
    notation::text::lexer::{Cell, Row},
};

/// Converts two or more rows to a board. Fails with a message if the rows are not a valid board.
pub(super) fn grid_to_board(rows: &[Row], expected: Option<Shape>) -> Result<Board, String> {
    let indent = common_indent(rows);
    let width = grid_width(rows);
    let height = rows.len();
    if let Some(row) = find_ragged_row(rows) {
        let found = row.trimmed_len().saturating_sub(indent);
        let remedy = "give each row the same number, with 0 for the blank";
        return Err(format!("a row has {found} cells where another has {width}; {remedy}"));
    }

    let cells: Vec<_> =
        rows.iter().flat_map(|row| row.cells.iter().skip(indent).take(width)).copied().collect();
    let tiles = cells_to_tiles(&cells).map_err(|message| {
        // If a wide grid has tiles that are too large, it may be only the top rows of a taller
        // grid.
        let may_lack_rows = height < width && !cells.iter().all(|cell| cell.fits(cells.len()));
        if may_lack_rows {
            format!("{message}; or else the grid, which stops at {height} rows, lacks a row or has an empty line inside")
        } else {
            message
        }
    })?;
    let shape = Shape::new(height, width).map_err(|cause| cause.to_string())?;

    // `2831 4765` could be a 2x4 whose blank is the 8, or a 3x3 whose blank is the space.
    let is_two_words_of_four =
        rows[0].is_packed && rows[0].line == rows[1].line && height == 2 && width == 4;
    if is_two_words_of_four
        && expected != Some(shape)
        && cells.iter().all(|cell| matches!(cell, Cell::Number(1..)))
    {
        return Err("this is a 3x3 with a space for the blank, or a 2x4 with 8 for the blank; write 0 for the blank".into());
    }
    Ok(Board::from_permutation(shape, &tiles))
}

/// Returns the line number to report when `rows` do not make a board. The reported row is the first
/// row with a bad cell. If there is none, it is the first row of the wrong width. If there is none
/// of those either, it is the first row.
pub(crate) fn line_of_mistake(rows: &[Row]) -> u64 {
    let faulty_row = rows.iter().find(|row| row.fault.is_some());
    faulty_row.or_else(|| find_ragged_row(rows)).or(rows.first()).map_or(0, |row| row.line)
}

/// Counts the cells in `rows` that repeat an earlier tile. Many repeats suggest that the rows
/// belong to more than one board.
pub(crate) fn count_repeats(rows: &[Row]) -> usize {
    repeated_tiles(rows).count()
}

/// Returns a tile's number each time that it appears again in `rows`.
pub(crate) fn repeated_tiles(rows: &[Row]) -> impl Iterator<Item = usize> {
    // The largest number on any board is 256, which may mean the blank of the 16x16.
    let mut seen = [false; 257];
    let tiles = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.value());
    tiles.filter(move |&tile| seen.get_mut(tile).is_some_and(|seen| std::mem::replace(seen, true)))
}

/// Returns the number of columns in a grid, not counting padding.
pub(crate) fn grid_width(rows: &[Row]) -> usize {
    usual_row_end(rows).saturating_sub(common_indent(rows))
}

/// Returns the first row that is longer or shorter than most rows.
fn find_ragged_row(rows: &[Row]) -> Option<&Row> {
    let end = usual_row_end(rows);
    rows.iter().find(|row| row.trimmed_len() > end || row.cells.len() < end)
}

/// Returns the number of columns at the left that are empty in every row.
fn common_indent(rows: &[Row]) -> usize {
    rows.iter().map(Row::indent).min().unwrap_or(0)
}

/// Returns the most common row length, not counting the empty cells at the end of a row. If two
/// lengths are equally common, returns the greater length.
fn usual_row_end(rows: &[Row]) -> usize {
    let rows_ending_at = |end: usize| rows.iter().filter(|row| row.trimmed_len() == end).count();
    rows.iter().map(Row::trimmed_len).max_by_key(|&end| (rows_ending_at(end), end)).unwrap_or(0)
}
