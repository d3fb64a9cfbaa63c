//! Decides what each field means in a CSV-like table that has no header. For example, the row
//! `ann,283104765,ULDR` holds an id, a board and a path.
//!
//! The first row shows which fields hold the board. The board may be one field, or it may have one
//! field for each cell. In every row, the field before the board is the id. The text after the
//! board is a goal if it is another board. It is a distance if it is a number. Otherwise it is a
//! path.
//!
//! The meaning of a field, such as id or goal, is called its *role*.

use std::ops::Range;

use super::splitter::Splitter;
use crate::{
    Moves, Shape,
    notation::text::{
        numbers::parse_number,
        parse_board::{BoardScore, fills_shape, score_as_board},
        role::Role,
    },
};

/// If the whole board is in one field, only this many fields at the front of the row are searched
/// for it.
const MAX_FIELDS_SEARCHED: usize = 16;

/// A board with a field for each cell must have at least this many cells.
const MIN_CELL_FIELDS: usize = 6;

/// The fields that hold the board in each row of a table with no header.
#[derive(Clone, Copy)]
pub(super) struct BoardFields {
    start: usize,
    /// The index after the board's last field. It is `None` if nothing followed the board in the
    /// first row. The board then includes all the remaining fields of each row.
    end: Option<usize>,
}

/// The layout of a table with no header: its delimiter, and the fields that hold the board.
pub(super) struct Layout {
    pub delimiter: char,
    pub board_fields: BoardFields,
}

/// The fields of one row that were given a role.
pub(super) struct NamedRow {
    /// The name of the role of each value.
    pub names: Vec<&'static str>,
    pub values: Vec<String>,
    /// Whether the row has another board that will not be used.
    pub has_spare_board: bool,
}

/// Finds the layout of a table from `text`, which is its first row. Returns `None` unless the row
/// holds a board and other fields.
///
/// It tries each delimiter and each possible range of fields, and scores those fields as a board.
/// The best score wins. If scores are equal, the layout that was tried first wins.
pub(super) fn detect_layout(text: &str, size: Option<Shape>) -> Option<Layout> {
    let is_board = |text: &str| score_as_board(text, size).is_some();
    let row = without_comment(text);
    if text.trim_start().starts_with('[') || is_board(text) || is_board(row) {
        return None;
    }

    let mut best_score: Option<BoardScore> = None;
    let mut best_layout = None;
    for mut splitter in Splitter::candidates(row) {
        let values = splitter.split(row).values;
        if values.len() <= 1 {
            continue;
        }
        for range in possible_board_ranges(&values, size) {
            let score = score_as_board(&splitter.join(&values, range.clone()), size);
            if score > best_score {
                let end = (range.end < values.len()).then_some(range.end);
                let board_fields = BoardFields { start: range.start, end };
                best_layout = Some(Layout { delimiter: splitter.delimiter, board_fields });
                best_score = score;
            }
        }
    }
    best_layout
}

/// Returns the ranges of fields that could hold the board, the most likely first.
fn possible_board_ranges(values: &[String], size: Option<Shape>) -> Vec<Range<usize>> {
    let count = values.len();
    let cell_counts = || (MIN_CELL_FIELDS..count).filter(|&cells| fills_shape(cells, size));

    // The board is one field.
    let mut ranges: Vec<_> =
        (0..count.min(MAX_FIELDS_SEARCHED)).map(|index| index..index + 1).collect();

    // The row has an id, a field for each cell, and at most two more fields.
    for cells in cell_counts() {
        if count <= 1 + cells + 2 {
            ranges.push(1..1 + cells);
        }
    }

    // The row has a field for each cell, and then a goal or a path. A distance is not accepted
    // here: a list with one extra number is more likely a mistyped board than a board and its
    // distance.
    for cells in cell_counts() {
        if count == 2 * cells || parse_number(&values[cells]).is_none() {
            ranges.push(0..cells);
        }
    }

    // The row has an id, and all the other fields are the board.
    if !values[0].is_empty() {
        ranges.push(1..count);
    }
    ranges
}

impl BoardFields {
    /// Returns whether the first row had more fields after its board.
    pub fn has_fields_after(self) -> bool {
        self.end.is_some()
    }

    /// Gives roles to the `values` of one row: the id, the board, and then a goal, a distance or a
    /// path. If the row has a second board and `pairs` is false, the result has `has_spare_board`
    /// set.
    pub fn name_fields(self, values: &[String], splitter: &Splitter, pairs: bool) -> NamedRow {
        let range = self.range_in(values.len());
        let board = splitter.join(values, range.clone());
        let next_field = values.get(range.end).map_or("", String::as_str);
        // The delimiter may also separate the cells of a goal, or the moves of a path.
        let all_after_board = splitter.join(values, range.end..values.len());

        let is_second_board = |text: &str| is_board_of_same_size(text, &board);
        let goal = [next_field, &all_after_board].into_iter().find(|text| is_second_board(text));
        let mut later_fields = values.iter().skip(range.end + 1);
        let has_spare_board =
            (goal.is_some() && !pairs) || later_fields.any(|field| is_second_board(field));

        let mut row = NamedRow { names: Vec::new(), values: Vec::new(), has_spare_board };
        if range.start > 0
            && let Some(id) = values.get(range.start - 1)
        {
            row.push(Role::Id, without_list_punctuation(id));
        }
        row.push(Role::Board, &board);
        if !self.has_fields_after() {
            return row;
        }
        if let Some(goal) = goal {
            row.push(Role::Goal, goal);
        } else if parse_number(next_field).is_some() {
            row.push(Role::Distance, next_field);
        } else if splitter.delimiter == ' ' || all_after_board.parse::<Moves>().is_ok() {
            row.push(Role::Moves, &all_after_board);
        } else {
            row.push(Role::Moves, next_field);
        }
        row
    }

    /// Returns the board's fields in a row that has `field_count` fields. If the row has only one
    /// field, that field is the board.
    fn range_in(self, field_count: usize) -> Range<usize> {
        if field_count == 1 {
            return 0..1;
        }
        self.start..self.end.map_or(field_count, |end| end.min(field_count))
    }
}

impl NamedRow {
    fn push(&mut self, role: Role, value: &str) {
        self.names.push(role.name());
        self.values.push(value.to_owned());
    }
}

/// Returns whether `text` is a valid or almost valid board that has as many cells as `board`.
fn is_board_of_same_size(text: &str, board: &str) -> bool {
    let cell_count = |text: &str| score_as_board(text, None).map(|score| score.cell_count);
    // The shortest board, a 2x2 such as `1230`, takes four characters.
    text.len() >= 4 && cell_count(text).is_some_and(|count| Some(count) == cell_count(board))
}

/// Removes the punctuation from an id that is an item number, such as `1.`, `1:` or `1)`.
fn without_list_punctuation(id: &str) -> &str {
    id.strip_suffix(['.', ':', ')']).filter(|rest| parse_number(rest).is_some()).unwrap_or(id)
}

/// Removes a comment from the end of a row. Such comments are allowed only in a table with no
/// header, because no header says how many fields a row has.
pub(super) fn without_comment(text: &str) -> &str {
    let comment_start = ["# ", "//"].iter().filter_map(|mark| text.find(mark)).min();
    &text[..comment_start.unwrap_or(text.len())]
}
