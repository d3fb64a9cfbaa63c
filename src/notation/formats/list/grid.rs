//! Decides where the next board of a list ends. The first of these rules that fits decides.
//!
//! 1. A line that holds several rows, such as `1 2/3 0`, is a board.
//! 2. A row that is long enough to be a *flat* board (one list of all the cells) is one. The
//!    exception is when the next row has the same width and other tiles, as the second row of a
//!    grid would.
//! 3. The rows up to the next empty line are one grid, if hardly any tile repeats in them.
//! 4. Otherwise the rows are *cut* into grids of a known size, or else into squares.

use super::{block::Block, context::Context};
use crate::{
    Shape,
    notation::text::{
        lexer::{Cell, Row},
        lines::{Lines, ReadResult, Stop},
        mistake::{Mistake, malformed},
        parse_board::{
            ParsedBoard, blame_cell_count, count_repeats, grid_width, has_known_shape,
            rows_to_board,
        },
    },
};

/// The rows of one board may repeat this many tiles, to allow for typing errors.
const MAX_REPEATS: usize = 2;

/// The rows at the top of a block that make one board.
pub(super) struct Grid<'a> {
    pub block: Block<'a>,
    /// The number of rows that belong to the board. It is 0 if the next line has no cells.
    pub height: usize,
    pub board: Result<ParsedBoard, Mistake>,
}

impl<'a> Grid<'a> {
    /// Reads the board that begins at `start`.
    pub fn read(start: Lines<'a>, context: &Context) -> ReadResult<Self> {
        // A `#` is the blank only if that gives a board of a known shape. Otherwise it begins a
        // comment.
        let grid = Self::read_block(Block::new(start, true), context)?;
        let is_whole =
            grid.board.as_ref().is_ok_and(|board| has_known_shape(board, context.required_size));
        let needs_hash = is_whole && grid.rows().iter().any(|row| row.has_hash);
        if grid.block.has_hash && !needs_hash {
            return Self::read_block(Block::new(start, false), context);
        }
        Ok(grid)
    }

    fn read_block(mut block: Block<'a>, context: &Context) -> ReadResult<Self> {
        let mut height =
            if is_flat(&mut block, context)? { 1 } else { find_height(&mut block, context)? };
        // A board never ends in the middle of a line.
        while height < block.rows.len() && block.rows[height].line == block.rows[height - 1].line {
            height += 1;
        }
        let board = match &block.rows[..height] {
            rows @ [row] if row.fault.is_none() && !could_be_flat(row, context) => {
                let message = blame_cell_count(rows, context.required_size).unwrap_or_else(|| {
                    format!(
                        "a lone row, {} wide, makes no board; \
                         give the other rows of its grid, or write a 2x2 as 1 2/3 0",
                        row.filled_count()
                    )
                });
                Err(malformed(message))
            }
            rows => rows_to_board(rows, context.required_size),
        };
        Ok(Self { block, height, board })
    }

    pub fn rows(&self) -> &[Row] {
        &self.block.rows[..self.height]
    }

    /// Returns whether more rows follow directly, so that this board was cut from a longer block.
    pub fn is_cut(&self) -> bool {
        self.block.rows.len() > self.height
    }
}

/// Returns whether `row` is long enough to be a whole board. Four separate numbers are more often
/// the first row of a 4x4 than a 2x2.
fn could_be_flat(row: &Row, context: &Context) -> bool {
    match row.filled_count() {
        ..4 => false,
        4 => {
            let is_2x2 = context.required_size.is_some_and(|size| size.cells() == 4);
            row.is_packed || row.size_prefix.is_some() || is_2x2
        }
        _ => true,
    }
}

/// Returns whether the first row of `block` is a whole board.
fn is_flat(block: &mut Block, context: &Context) -> ReadResult<bool> {
    let Some(row) = block.first_rows(1)?.first().filter(|row| could_be_flat(row, context)) else {
        return Ok(false);
    };
    let cells = row.trimmed_len() - row.indent();
    let known_size = context.required_size.or(context.stated_size);
    let is_3x3_or_4x4 = matches!(cells, 9 | 16)
        && known_size.is_none_or(|size| size.cols() != cells)
        && row.cells.iter().all(|cell| cell.fits(cells));
    let is_too_long_for_row = cells > Shape::MAX_SIDE || (row.is_packed && cells > 8);
    let is_expected = context.required_size.is_some_and(|size| size.cells() == cells)
        || row.size_prefix.is_some_and(|size| size.0.checked_mul(size.1) == Some(cells))
        || (is_3x3_or_4x4 && context.follows_flat_board(cells));
    if is_too_long_for_row || is_expected {
        return Ok(true);
    }

    // If nothing more has arrived, a program may be waiting for the answer. But a row that counts
    // 1, 2, 3 and so on begins most wide grids, so it must wait.
    let counts_upward = row.cells.iter().copied().eq((1..=cells as u32).map(Cell::Number));
    let is_last_arrived = block.end.rest.trim_start_matches('\n').is_empty();
    match block.first_rows(2) {
        Err(Stop::NeedMoreInput) if is_3x3_or_4x4 && !counts_upward && is_last_arrived => Ok(true),
        Err(stop) => Err(stop),
        Ok(both @ [_, next]) => {
            let has_other_width = next.filled_count().abs_diff(cells) > 2;
            let shares_tiles = 2 * count_repeats(both) >= cells.min(next.filled_count()).max(3);
            Ok(has_other_width || shares_tiles)
        }
        Ok(_) => Ok(true),
    }
}

/// Returns the number of rows in the grid at the top of `block`.
fn find_height(block: &mut Block, context: &Context) -> ReadResult<usize> {
    let width = grid_width(block.first_rows(2)?);
    if let Some(size) = context.required_size.filter(|size| size.cols() == width) {
        return Ok(block.first_rows(size.rows())?.len());
    }

    let mut height = 2;
    while height <= Shape::MAX_SIDE
        && count_repeats(block.first_rows(height)?) <= MAX_REPEATS
        && !block.is_complete
    {
        height += 1;
    }
    if count_repeats(&block.rows) <= MAX_REPEATS {
        return Ok(block.rows.len());
    }

    // With three rows, one row of the wrong width is outvoted.
    let width = grid_width(block.first_rows(width.clamp(2, 3))?);
    let sizes = [context.required_size, context.stated_size, context.likely_size];
    let known_size = sizes.into_iter().flatten().find(|size| size.cols() == width);
    let height = known_size.map_or(width, Shape::rows).max(1);
    Ok(block.first_rows(height)?.len())
}
