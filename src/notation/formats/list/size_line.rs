//! Recognises a line that gives the size of the boards, or the number of cases.
//!
//! A line such as `3` or `2 3` is a *size line* if cells that fit that size follow it. Those cells
//! may break across lines anywhere. If no such cells follow, a number before the first board is the
//! number of cases.

use super::{context::Context, grid::Grid};
use crate::{
    Board, Shape,
    notation::text::{
        lexer::{Cell, Line, Row, lex, skip_gaps},
        lines::{Lines, ReadResult},
        parse_board::{ParsedBoard, cells_to_tiles, grid_width},
    },
};

/// The largest number on any board. It may mean the blank of the 16x16.
const MAX_TILE: u64 = 256;

#[derive(Clone, Copy)]
pub(super) enum SizeOrCount {
    Size(Shape),
    Count(u64),
}

/// Says what `row` means, if it is alone on its line and is not a row of a board. `after` is the
/// position after that line.
pub(super) fn read_size_or_count(
    row: &Row,
    mut after: Lines,
    context: &Context,
) -> ReadResult<Option<SizeOrCount>> {
    let Some((first, second)) = row.count_or_shape() else { return Ok(None) };
    skip_gaps(&mut after)?;
    let next = Grid::read(after, context)?;

    // `123` above `456` is a row of the same grid, unless the later rows are a board by themselves.
    let is_joined = after.number == row.line + 1 && next.height > 1 && next.board.is_err();
    if row.is_packed
        && second.is_none()
        && is_joined
        && next.rows()[..2].iter().any(|row| row.is_packed)
    {
        return Ok(None);
    }

    let may_be_count = second.is_none() && context.may_state_count() && after.peek()?.is_some();
    if let Some(shape) = Shape::checked(first as usize, second.unwrap_or(first) as usize)
        && !is_other_board(&next, shape, may_be_count)
    {
        // A number above too few rows is a count.
        let is_grid = grid_width(next.rows()) == shape.cols()
            && (next.height >= shape.rows() || !may_be_count);
        let is_flat =
            second.is_some() && matches!(next.rows(), [row] if row.filled_count() == shape.cells());
        // `3 2` above rows of two cells may be the first row of a bad grid.
        let could_be_row = second == Some(2) && !row.is_packed;
        if is_flat || (is_grid && !could_be_row) || read_cells(after, shape)?.is_some() {
            return Ok(Some(SizeOrCount::Size(shape)));
        }
    }
    Ok(may_be_count.then_some(SizeOrCount::Count(first)))
}

/// Returns whether the `next` board shows that the line above it does not give it this `shape`.
fn is_other_board(next: &Grid, shape: Shape, may_be_count: bool) -> bool {
    match &next.board {
        Ok(ParsedBoard::Board(board)) if board.shape() != shape => {
            let is_whole = !next.is_cut() || board.tiles().len() > shape.cells();
            (is_whole && may_be_count) || board.shape().upright() == shape.upright()
        }
        // Lists of packed boards have a count above them, and never a size.
        _ => {
            may_be_count && matches!(next.rows(), [row] if row.is_packed && row.filled_count() > 4)
        }
    }
}

/// A board whose cells were read without regard to line ends.
pub(super) struct LooseBoard<'a> {
    /// The number of its first line.
    pub line: u64,
    pub board: Board,
    pub end: Lines<'a>,
}

/// Reads the cells of a board of this `shape`, however they break across lines. Returns `None` if
/// the next cells are not such a board.
pub(super) fn read_cells(mut lines: Lines, shape: Shape) -> ReadResult<Option<LooseBoard>> {
    skip_gaps(&mut lines)?;
    let line = lines.number;
    let mut cells = Vec::new();
    while cells.len() < shape.cells() {
        let rows = match lines.next()?.map(|text| lex(0, text, false)) {
            Some(Line::Rows(rows, _)) if rows.iter().all(|row| row.fault.is_none()) => rows,
            Some(Line::Decoration) => continue,
            _ => return Ok(None),
        };
        for row in rows {
            // Alone on a line, tile 12 looks like a packed row of 1 and 2.
            let may_be_one_tile = row.is_packed && shape.cells() > 10;
            match row.count_or_shape() {
                Some((tile @ ..=MAX_TILE, None)) if may_be_one_tile => {
                    cells.push(Cell::Number(tile as u32))
                }
                _ => cells.extend(row.cells),
            }
        }
    }
    let board = cells_to_tiles(&cells).ok().and_then(|tiles| Board::new(shape, &tiles).ok());
    Ok(board.map(|board| LooseBoard { line, board, end: lines }))
}
