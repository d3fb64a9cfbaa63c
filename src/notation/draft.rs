//! Rows of cells to the tiles of one board.
//!
//! - A column that is empty in every row is padding. Any other empty cell is a sign for the blank.
//! - The blank is 0; failing that, a sign; failing that, the largest number.
//! - `a` to `f` are hex digits, but `b` and `e` are signs on a board that has no other letter.

use std::collections::HashSet;

use super::{
    Mistake,
    cells::{self, Cell, Line, Row},
    excerpt,
    mistake::malformed,
};
use crate::{
    Board, Goal, Shape,
    puzzle::{describe_bad_tiles, is_permutation},
};

/// A board that may not know its shape yet, which is just what a goal is.
pub(super) type Draft = Goal;

/// Reads a text that holds just one board. `expected` settles what the text leaves open.
pub(super) fn parse(text: &str, expected: Option<Shape>) -> Result<Draft, Mistake> {
    // Programs ask about packed boards one at a time, by the million.
    if text.len() == 9 {
        let tiles: Vec<_> = text.bytes().map(|digit| digit.wrapping_sub(b'0')).collect();
        if is_permutation(&tiles) {
            return Ok(Draft::Flat(tiles));
        }
    }
    let read = |hash_is_blank| from_rows(&rows_of(text, hash_is_blank)?, expected);
    let with_hash =
        text.contains('#').then(|| read(true).ok().filter(|it| has_shape(it, expected)));
    with_hash.flatten().map_or_else(|| read(false), Ok).or_else(|mistake| {
        // In `12 34 50` the words could have been tiles, but make a board only as packed rows.
        let words: Vec<_> =
            text.split_whitespace().take(17).map(|word| cells::unpacked(0, word)).collect();
        let are_pairs =
            words.len() > 1 && words.iter().all(|it| it.cells.len() == 2) && text.contains('0');
        from_rows(&words, expected).ok().filter(|_| are_pairs).ok_or(mistake)
    })
}

/// Reads a board that a spreadsheet may have taken for a number.
pub(super) fn from_column(
    text: &str,
    expected: Option<Shape>,
    zero_restored: &mut bool,
) -> Result<Draft, Mistake> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let text = text.trim_start().trim_start_matches('=');
    let text = text.strip_suffix(".0").filter(|whole| is_number(whole)).unwrap_or(text);
    if text.contains('+') && text.parse::<f64>().is_ok() {
        let remedy = "format its column as text, and type it again";
        return Err(malformed(format!("a spreadsheet has rounded the board to {text}; {remedy}")));
    }
    let is_one_short = is_number(text)
        && !text.contains('0')
        && text.len() + 1 == expected.unwrap_or_default().cells();
    let restored = is_one_short.then(|| parse(&format!("0{text}"), expected).ok()).flatten();
    *zero_restored |= restored.is_some();
    restored.map_or_else(|| parse(text, expected), Ok)
}

pub(super) fn rows_of(text: &str, hash_is_blank: bool) -> Result<Vec<Row>, Mistake> {
    let (mut rows, mut open) = (Vec::new(), 0);
    for line in text.split(['\n', '\r']) {
        match cells::lex(0, line, hash_is_blank) {
            Line::Rows(more, opened) if rows.len() <= 16 => {
                rows.extend(more);
                open += opened;
            }
            Line::Prose | Line::Label(..) => {
                return Err(cells::unknown(
                    &excerpt(line.trim(), 24),
                    "a board; write one such as 283104765",
                ));
            }
            _ => {}
        }
    }
    if open > 0 { Err(malformed(cells::UNCLOSED)) } else { Ok(rows) }
}

pub(super) fn has_shape(draft: &Draft, expected: Option<Shape>) -> bool {
    let Draft::Flat(tiles) = draft else { return true };
    is_due(tiles.len(), expected)
}

/// Whether so many cells make the `expected` shape, or else a square.
pub(super) fn is_due(cells: usize, expected: Option<Shape>) -> bool {
    expected.or(Shape::square(cells)).is_some_and(|shape| shape.cells() == cells)
}

/// How surely `text` is one board: whether it is sound, and its cells. `None` if it is neither a
/// board nor a near miss with the right number of cells.
pub(super) fn cells_in(text: &str, expected: Option<Shape>) -> Option<(bool, usize)> {
    let rows = rows_of(text, true).ok()?;
    let cells = rows.iter().map(Row::filled).sum();
    let is_sound = parse(text, expected).is_ok();
    let is_near = is_due(cells, expected)
        && cells > 4
        && resembles_board(text)
        && rows.iter().all(|row| row.packed == rows[0].packed && row.filled() == rows[0].filled());
    (is_sound || is_near).then_some((is_sound, cells))
}

pub(super) fn numbers_in(text: &str) -> Vec<usize> {
    let words = text.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    words.map(|word| word.parse().unwrap_or(usize::MAX)).collect()
}

/// Whether someone may have meant `text` for a board: it has many small, different numbers.
pub(super) fn resembles_board(text: &str) -> bool {
    let is_varied = |numbers: Vec<usize>| {
        let small: HashSet<_> = numbers.iter().filter(|&&it| it <= numbers.len() + 1).collect();
        numbers.len() >= 6 && 4 * small.len() >= 3 * numbers.len()
    };
    is_varied(numbers_in(text))
        || text.len() <= 20
            && !(text.contains(',') && text.contains('.'))
            && is_varied(
                text.chars().filter_map(|it| it.to_digit(10)).map(|it| it as usize).collect(),
            )
}

pub(super) fn from_rows(rows: &[Row], expected: Option<Shape>) -> Result<Draft, Mistake> {
    match (rows, rows.iter().find_map(|row| row.fault.clone())) {
        (_, Some(fault)) => Err(fault),
        ([], _) => Err(malformed("there is no board here; write one such as 283104765")),
        ([row], _) => flat(row, expected).map(Draft::Flat).map_err(malformed),
        _ => grid(rows, expected).map(Draft::Board).map_err(malformed),
    }
}

/// The line of the row that spoils these, or else of the first.
pub(super) fn culprit(rows: &[Row]) -> u64 {
    let faulty = rows.iter().find(|row| row.fault.is_some());
    faulty.or_else(|| ragged(rows)).or(rows.first()).map_or(0, |row| row.line)
}

fn ragged(rows: &[Row]) -> Option<&Row> {
    let end = usual_extent(rows);
    rows.iter().find(|row| row.extent() > end || row.cells.len() < end)
}

fn flat(row: &Row, expected: Option<Shape>) -> Result<Vec<u8>, String> {
    let (first, end) = (row.indent(), row.extent());
    let cells = &row.cells[first.min(end)..end];
    let is_sign = |cell: &Cell| matches!(cell, Cell::Letter(11 | 14)) && cells.len() < 11;
    let has_blank = cells
        .iter()
        .any(|cell| matches!(cell, Cell::Number(0) | Cell::Mark | Cell::Empty) || is_sign(cell));
    let is_one_short = is_due(cells.len() + 1, expected);
    if !has_blank && is_one_short && tiles(cells).is_ok() {
        let space = if row.packed { "" } else { " " };
        let spell = |cell: &Cell| {
            if row.packed {
                format!("{:X}", cell.value().unwrap_or(0))
            } else {
                cell.value().unwrap_or(0).to_string()
            }
        };
        let all = cells.iter().map(spell).collect::<Vec<_>>().join(space);
        return match (first > 0, end < row.cells.len()) {
            (true, false) => tiles(&row.cells[first - 1..end]),
            (false, true) => tiles(&row.cells[first..=end]),
            _ => Err(format!(
                "there is no blank, so this could be 0{space}{all} or {all}{space}0; write the 0 where it belongs"
            )),
        };
    }
    match Shape::all_with(cells.len()).next() {
        Some(_) => tiles(cells),
        None => Err(no_shape(cells.len())),
    }
}

pub(super) fn no_shape(cells: usize) -> String {
    format!(
        "{cells} {} no board; a 3x3 has 9, and a 4x4 has 16",
        if cells == 1 { "cell makes" } else { "cells make" }
    )
}

fn grid(rows: &[Row], expected: Option<Shape>) -> Result<Board, String> {
    let (first, width) = (indent(rows), width(rows));
    if let Some(found) = ragged(rows).map(|row| row.extent().saturating_sub(first)) {
        let remedy = "give each row the same number, with 0 for the blank";
        return Err(format!("a row has {found} cells where another has {width}; {remedy}"));
    }
    let cells: Vec<_> =
        rows.iter().flat_map(|row| row.cells.iter().skip(first).take(width)).copied().collect();
    let tiles = tiles(&cells).map_err(|message| match rows.len() {
        height if height < width && !cells.iter().all(|cell| cell.fits(cells.len())) => {
            format!("{message}; or else the grid, which stops at {height} rows, lacks one or has an empty line inside")
        }
        _ => message,
    })?;
    let shape = Shape::new(rows.len(), width).map_err(|cause| cause.to_string())?;
    // `2831 4765` is a 2x4 whose blank is 8, or a 3x3 whose blank is a space.
    let is_spaced_out =
        rows[0].packed && rows[0].line == rows[1].line && (rows.len(), width) == (2, 4);
    if is_spaced_out
        && expected != Some(shape)
        && cells.iter().all(|it| matches!(it, Cell::Number(1..)))
    {
        return Err("this is a 3x3 with a space for the blank, or a 2x4 with 8 for it; write 0 for the blank".into());
    }
    Ok(Board::from_permutation(shape, &tiles))
}

/// How many cells of the rows are the same as an earlier one.
pub(super) fn repeats(rows: &[Row]) -> usize {
    let mut seen = [false; 257];
    let keys = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.value());
    keys.filter(|&key| seen.get_mut(key).is_some_and(|seen| std::mem::replace(seen, true))).count()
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
pub(super) fn tiles(cells: &[Cell]) -> Result<Vec<u8>, String> {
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
        Err(describe_bad_tiles(numbers()))
    }
}
