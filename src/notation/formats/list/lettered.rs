//! Finds a board of letters in a list, on one line or as a grid.

use super::context::Context;
use crate::{
    Shape,
    notation::text::{
        lettered::{count_lettered_cells, letters_to_numbers},
        lines::{Lines, ReadResult},
    },
};

/// A board of letters has at most 25 tiles, so a grid that is wider than this has too few rows.
const MAX_ROW_CELLS: usize = 13;

/// If a board of letters begins at `start`, returns the position after it.
pub(super) fn find_lettered_board<'a>(
    start: Lines<'a>,
    context: &Context,
) -> ReadResult<Option<Lines<'a>>> {
    let mut lines = start;
    let Some(first_row) = lines.next()? else { return Ok(None) };
    let Some(width) = count_lettered_cells(first_row) else { return Ok(None) };
    // Four cells on a line are more often a row than a 2x2.
    let is_whole =
        (width > 5 || first_row.contains('/')) && letters_to_numbers(first_row).is_some();
    if is_whole {
        return Ok(Some(lines));
    }
    if !(2..=MAX_ROW_CELLS).contains(&width) || !first_row.contains(char::is_alphabetic) {
        return Ok(None);
    }

    // `ends[height - 1]` is the position after that many rows.
    let mut ends = vec![lines];
    let is_row =
        |text: &str| count_lettered_cells(text).is_some_and(|cells| cells.abs_diff(width) <= 1);
    while ends.len() < Shape::MAX_SIDE && lines.next()?.is_some_and(is_row) {
        ends.push(lines);
    }
    let known_height = context.required_size.or(context.stated_size).map_or(width, Shape::rows);
    let mut candidates =
        [ends.len(), known_height].into_iter().filter_map(|height| ends.get(height - 1));
    Ok(candidates.find(|&&end| letters_to_numbers(start.up_to(end)).is_some()).copied())
}
