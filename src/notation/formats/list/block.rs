//! Defines [`Block`], the consecutive rows of cells that could belong to one grid.
//!
//! A block ends at an empty line, at any line that is not cells, and at a closing bracket. Its rows
//! are read only when they are asked for, because a program on a pipe may be waiting for an answer.

use crate::notation::text::{
    lexer::{BRACKET_NOT_CLOSED, BRACKETS_TOO_DEEP, Line, MAX_BRACKET_DEPTH, Row, lex},
    lines::{Lines, ReadResult},
    mistake::malformed,
};

/// Reading fails if more brackets than this are open. Several lines may each open some.
const MAX_OPEN_BRACKETS: i32 = 4 * MAX_BRACKET_DEPTH;

/// A row of at least this many cells could be a whole board.
const MIN_FLAT_CELLS: usize = 6;

pub(super) struct Block<'a> {
    /// The rows that have been read so far.
    pub rows: Vec<Row>,
    /// For each row, the position after its line.
    pub ends: Vec<Lines<'a>>,
    /// The position after everything that has been read.
    pub end: Lines<'a>,
    /// Whether any line has had a `#` that was read as the blank.
    pub has_hash: bool,
    /// Whether all rows have been read.
    pub is_complete: bool,
    hash_may_be_blank: bool,
    open_brackets: i32,
}

impl<'a> Block<'a> {
    /// Makes the block that begins at `start`. See [`lex`] for `hash_may_be_blank`.
    pub fn new(start: Lines<'a>, hash_may_be_blank: bool) -> Self {
        Self {
            rows: Vec::new(),
            ends: Vec::new(),
            end: start,
            has_hash: false,
            is_complete: false,
            hash_may_be_blank,
            open_brackets: 0,
        }
    }

    /// Returns the first `count` rows, or all rows if the block has fewer.
    pub fn first_rows(&mut self, count: usize) -> ReadResult<&[Row]> {
        while self.rows.len() < count && !self.is_complete {
            self.read_line()?;
        }
        Ok(&self.rows[..self.rows.len().min(count)])
    }

    /// Adds the next line to the block, or else marks the block as complete.
    fn read_line(&mut self) -> ReadResult<()> {
        let mut after = self.end;
        let line = after.next()?.map(|text| lex(self.end.number, text, self.hash_may_be_blank));
        if let Some(Line::Rows(rows, _)) = &line {
            self.has_hash |= rows.iter().any(|row| row.has_hash);
        }
        match line {
            Some(Line::Decoration) => {
                self.is_complete = self.rows.is_empty() && self.open_brackets == 0;
            }
            Some(Line::Rows(rows, depth_change)) if self.is_continued_by(&rows, depth_change) => {
                let is_whole_board = depth_change == 0 && rows.len() > 1;
                self.is_complete = depth_change < 0 || is_whole_board;
                self.open_brackets += depth_change;
                self.ends.extend(rows.iter().map(|_| after));
                self.rows.extend(rows);
            }
            None if self.open_brackets > 0 => {
                if let Some(last) = self.rows.last_mut() {
                    last.fault = Some(malformed(BRACKET_NOT_CLOSED));
                }
                self.is_complete = true;
            }
            _ => {
                self.is_complete = true;
                return Ok(());
            }
        }
        if self.open_brackets > MAX_OPEN_BRACKETS {
            return Err(self.end.fail(BRACKETS_TOO_DEEP));
        }
        self.end = after;
        Ok(())
    }

    /// Returns whether the `rows` of the next line belong to this block. They do not if they are a
    /// whole board, or a lone number.
    fn is_continued_by(&self, rows: &[Row], depth_change: i32) -> bool {
        let (Some(top), Some(row)) = (self.rows.first(), rows.first()) else { return true };
        let width = row.filled_count();
        let is_flat_board = width >= MIN_FLAT_CELLS && width > top.filled_count() + 2;
        let is_board_in_rows = rows.len() > 1 && depth_change == 0;
        let is_lone_number = row.cells.len() <= 1 && row.fault.is_none();
        !is_flat_board && !is_board_in_rows && !is_lone_number
    }
}
