//! Numbers that stand around boards and are not tiles: running numbers, counts and shapes.

use super::{
    cells::{self, Cell, Line, Row},
    draft::Draft,
};
use crate::Shape;

/// The number at the start of a line, and the rows after it.
pub(super) fn split(line: u64, text: &str) -> Option<(u64, Vec<Row>)> {
    let text = text.trim_start();
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let rest =
        rest.strip_prefix(['.', ':', ')']).unwrap_or(rest).strip_prefix([' ', '\t', ',', ';'])?;
    let Line::Rows(rows, 0) = cells::lex(line, rest) else { return None };
    Some((number.parse().ok()?, rows))
}

/// Whether a line is plainly a number and a board: the `rest` looks like one, and the `whole` is none.
pub(super) fn is_plain(rest: &[Row], whole: &Line, size: Option<Shape>) -> bool {
    let is_board = |rows: &[Row]| {
        Draft::from_rows(rows, size)
            .is_ok_and(|draft| size.is_none_or(|size| size.cells() == draft.cells()))
    };
    let cells: Vec<_> = rest.iter().flat_map(Row::filled).collect();
    let shape = size.or(Shape::square(cells.len()).filter(|_| cells.len() > 4));
    let is_flat = shape.is_some_and(|shape| shape.cells() == cells.len())
        && cells.iter().all(|cell| cell.fits(cells.len()));
    (is_flat || rest.len() > 1 && is_board(rest))
        && !matches!(whole, Line::Rows(rows, _) if is_board(rows))
}

/// The one or two numbers of a row that could be a count or a header.
pub(super) fn count_or_shape(row: &Row) -> Option<(u64, Option<u64>)> {
    let number =
        |cell| if let Cell::Number(number) = cell { Some(u64::from(number)) } else { None };
    let numbers: Vec<_> = row.filled().take(9).map(number).collect::<Option<_>>()?;
    match numbers[..] {
        // Four or more different digits are more likely a board, sound or not.
        _ if row.packed
            && (numbers.len() > 8 || numbers.len() >= 4 && looks_like_board(&numbers)) =>
        {
            None
        }
        _ if row.packed => {
            Some((numbers.iter().fold(0, |number, digit| 10 * number + digit), None))
        }
        [count] if row.cells.len() != 2 => Some((count, None)),
        [rows, cols] if row.indent() == 0 && row.extent() == 2 => Some((rows, Some(cols))),
        _ => None,
    }
}

fn looks_like_board(digits: &[u64]) -> bool {
    let different = digits.iter().fold(0u32, |seen, digit| seen | 1 << digit).count_ones() as usize;
    different + usize::from(digits.len() > 6) >= digits.len()
        && digits.iter().all(|&digit| digit <= digits.len() as u64 + 1)
}
