//! Reads boards from a NumPy `.npy` array. The module `header` describes the file's layout.
//!
//! The array may hold:
//!
//! - one board in each row, perhaps followed by its distance, as in the NumPy shape `(100, 9)` or
//!   `(100, 10)`;
//! - many boards that each have rows and columns, as in the shape `(100, 3, 3)`;
//! - a single board, as in the shape `(9,)` or `(3, 3)`.
//!
//! Each row is turned into text, so that the same rules and messages apply as in the text formats.

mod header;

use std::sync::Arc;

use header::Header;
pub(crate) use header::NPY_MAGIC;

use crate::{
    Shape,
    notation::{
        records::{Collector, Fields, Schema},
        text::{
            lines::{ReadResult, Stop},
            mistake::malformed,
            parse_board::{ParsedBoard, parse_board},
        },
    },
};

/// The size limit for an array that is stored column by column. All of such an array must be in
/// memory before its first row can be read.
const MAX_COLUMN_MAJOR_BYTES: usize = 256 << 20;

/// An array with up to this many rows could be a single board. The longest case is a 16x16 with one
/// cell in each row.
const MAX_SINGLE_BOARD_ROWS: usize = 256;

/// The number of rows that are tried to decide whether the last column holds distances.
const SAMPLE_ROWS: usize = 64;

/// The value that means "no distance" in a column of distances.
const NO_DISTANCE: &str = "255";

/// Returns whether a number from the array is a whole number that is not negative, or is the -1
/// that means the blank.
fn is_tile(number: &str) -> bool {
    number == "-1" || number.bytes().all(|byte| byte.is_ascii_digit())
}

/// The state of reading one array.
pub(crate) struct NpyReader {
    header: Header,
    /// Whether the last number of each row is a distance. It is `None` until the first rows arrive.
    has_distance: Option<bool>,
    rows_done: usize,
}

/// A score for one guess at how many numbers at the front of each row make the board. A greater
/// score is better. The fields are compared from first to last.
#[derive(PartialEq, PartialOrd)]
struct WidthScore {
    fits_required_shape: bool,
    valid_boards: usize,
    is_square: bool,
}

impl NpyReader {
    /// Starts to read an array, by removing its header from the front of `bytes`.
    pub fn open(bytes: &mut Vec<u8>) -> ReadResult<Self> {
        Ok(Self { header: Header::take_from(bytes)?, has_distance: None, rows_done: 0 })
    }

    /// Removes the complete rows from the front of `bytes`, and adds their boards to `records`.
    pub fn read(&mut self, bytes: &mut Vec<u8>, records: &mut Collector) -> ReadResult<()> {
        let row_count = self.count_ready_rows(bytes)?;
        let size = records.options.required_shape();
        if let Some(board) = self.parse_as_single_board(bytes, row_count, size) {
            records.add_board(1, Ok(board), None);
        } else {
            self.add_rows(bytes, row_count, records)?;
        }
        bytes.drain(..row_count * self.header.row_bytes());
        self.rows_done += row_count;

        if self.rows_done == self.header.rows && !bytes.is_empty() {
            let message = "more data follows the array; save each array in its own file";
            return Err(Stop::malformed(self.header.rows as u64 + 1, message));
        }
        Ok(())
    }

    /// Returns the position of the next row, counted from 1, or `None` if all rows have been read.
    pub fn next_row(&self) -> Option<u64> {
        (self.rows_done < self.header.rows).then_some(self.rows_done as u64 + 1)
    }

    /// Returns the number of complete rows in `data`.
    ///
    /// At the start of the array, it returns [`Stop::NeedMoreInput`] until there are enough rows to
    /// tell one board from many boards. If the array is stored column by column, all rows are
    /// needed.
    fn count_ready_rows(&self, data: &[u8]) -> ReadResult<usize> {
        let Header { rows, is_column_major, .. } = self.header;
        if is_column_major && rows * self.header.row_bytes() > MAX_COLUMN_MAJOR_BYTES {
            let remedy = "pass it through numpy.ascontiguousarray before you save it";
            let message = format!("this array is large, and stored by column; {remedy}");
            return Err(Stop::malformed(1, message));
        }
        let ready = (data.len() / self.header.row_bytes()).min(rows - self.rows_done);
        let needed_at_start = if is_column_major { rows } else { rows.min(MAX_SINGLE_BOARD_ROWS) };
        if self.rows_done == 0 && ready < needed_at_start {
            return Err(Stop::NeedMoreInput);
        }
        Ok(ready)
    }

    /// Tries to read the whole array as a single board. Returns `None` if some rows have not
    /// arrived, or if the rows do not make one board.
    fn parse_as_single_board(
        &self,
        data: &[u8],
        row_count: usize,
        size: Option<Shape>,
    ) -> Option<ParsedBoard> {
        let could_be_one_board = row_count == self.header.rows
            && (2..=MAX_SINGLE_BOARD_ROWS).contains(&row_count)
            && self.header.grid.is_none();
        if !could_be_one_board {
            return None;
        }
        let rows: Vec<_> =
            (0..row_count).map(|row| self.header.read_row(data, row).join(" ")).collect();
        if !rows.iter().flat_map(|row| row.split(' ')).all(is_tile) {
            return None;
        }
        let separator = if self.header.row_width == 1 { " " } else { "/" };
        parse_board(&rows.join(separator), size).ok()
    }

    /// Adds each of the first `row_count` rows of `data` as a record.
    fn add_rows(
        &mut self,
        data: &[u8],
        row_count: usize,
        records: &mut Collector,
    ) -> ReadResult<()> {
        let size = records.options.required_shape();
        let has_distance =
            self.has_distance.unwrap_or_else(|| self.detect_distances(data, row_count, size));
        self.has_distance = Some(has_distance);

        let names: &[&str] = if has_distance { &["board", "distance"] } else { &["board"] };
        let schema = Schema::from_role_names(names);
        let board_width = self.header.grid.map_or(self.header.row_width, Shape::cols);
        for row in 0..row_count {
            let mut numbers = self.header.read_row(data, row);
            let distance = if has_distance { numbers.pop() } else { None };
            let distance = distance.filter(|distance| distance != NO_DISTANCE).unwrap_or_default();
            let board_rows: Vec<_> = numbers.chunks(board_width).map(|row| row.join(" ")).collect();
            let fault = numbers.iter().find(|number| !is_tile(number)).map(|number| {
                malformed(format!(
                    "{number} is not a tile; write whole numbers, with 0 for the blank"
                ))
            });
            let values = vec![board_rows.join("/"), distance];
            let line = (self.rows_done + row + 1) as u64;
            records.add_row(line, Fields { schema: Arc::clone(&schema), values }, fault)?;
        }
        Ok(())
    }

    /// Returns whether the last number of each row is a distance. It scores the rows as boards,
    /// with and without their last number, and compares the two scores.
    fn detect_distances(&self, data: &[u8], row_count: usize, size: Option<Shape>) -> bool {
        let score = |cells: usize| {
            let is_valid = |&row: &usize| {
                let numbers = self.header.read_row(data, row);
                parse_board(&numbers[..cells].join(" "), size).is_ok()
            };
            WidthScore {
                fits_required_shape: size.is_none_or(|size| size.cells() == cells),
                valid_boards: (0..row_count.min(SAMPLE_ROWS)).filter(is_valid).count(),
                is_square: Shape::square(cells).is_some(),
            }
        };
        let width = self.header.row_width;
        self.header.grid.is_none() && width > 1 && score(width - 1) > score(width)
    }
}
