//! Decides what each field means in a CSV-like table that has no header. For example, the row
//! `ann,283104765,ULDR` holds an id, a board and a path.
//!
//! One good row shows which fields hold the board. The board may be one field, or it may have one
//! field for each cell. In every row, the field before the board is the id. The text after the
//! board is a goal if it is another board. It is a distance if it is a number. Otherwise it is a
//! path.
//!
//! The meaning of a field, such as id or goal, is called its *role*.

use std::ops::Range;

use super::splitter::Splitter;
use crate::{
    Goal, Shape,
    notation::{
        answer::is_only_directions,
        text::{
            numbers::parse_number,
            parse_board::{
                BoardScore, fills_shape, has_known_shape, parse_board, parse_board_field,
                score_as_board,
            },
            role::Role,
        },
    },
};

/// If the whole board is in one field, only this many fields at the front of the row are searched
/// for it.
const MAX_FIELDS_SEARCHED: usize = 16;

/// A board with a field for each cell must have at least this many cells.
const MIN_CELL_FIELDS: usize = 6;

/// The fields that hold the board in each row of a table with no header.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BoardFields {
    start: usize,
    /// The index after the board's last field. It is `None` if nothing followed the board in the
    /// row that suggested the layout. The board then includes all the remaining fields of each row.
    end: Option<usize>,
    /// The number of fields in the row that suggested the layout.
    pub field_count: usize,
    /// Whether a row is the cells of a board and then one number, with no id.
    pub has_number_after_cells: bool,
}

/// How well one line fits as a row of a table with no header.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowFit {
    /// It has a valid board, and other fields.
    Valid,
    /// It has a valid board, but could also be a title, as `CS 3120` and `Example: 283104765`
    /// could.
    Weak,
    /// It is a valid board with no other field.
    Bare,
    /// It has an almost valid board.
    Doubtful,
    None,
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

/// Returns the layouts in which `text` is a row that holds a board and other fields.
///
/// It tries each delimiter and each possible range of fields, and scores those fields as a board.
/// The best score gives the first layout. If scores are equal, the layout that was tried first
/// wins. There is a second layout if the row is also the cells of a valid board and then one
/// number.
pub(super) fn possible_layouts(text: &str, size: Option<Shape>) -> Vec<Layout> {
    let is_board = |text: &str| score_as_board(text, size).is_some();
    let row = without_comment(text);
    if text.trim_start().starts_with('[') || is_board(text) || is_board(row) {
        return Vec::new();
    }

    let mut best_score: Option<BoardScore> = None;
    let mut best_layout = None;
    let mut with_last_number = None;
    for mut splitter in Splitter::candidates(row) {
        let values = splitter.split(row).values;
        if values.len() <= 1 {
            continue;
        }
        for range in possible_board_ranges(&values, size) {
            let score = score_as_board(&splitter.join(&values, range.clone()), size);
            if score > best_score {
                let board_fields = BoardFields::new(range, values.len());
                best_layout = Some(Layout { delimiter: splitter.delimiter, board_fields });
                best_score = score;
            }
        }

        let cells = values.len() - 1;
        let is_number_last = cells >= MIN_CELL_FIELDS && parse_number(&values[cells]).is_some();
        if is_number_last
            && fills_shape(cells, size)
            && parse_board(&splitter.join(&values, 0..cells), size).is_ok()
        {
            let board_fields = BoardFields {
                has_number_after_cells: true,
                ..BoardFields::new(0..cells, values.len())
            };
            with_last_number = Some(Layout { delimiter: splitter.delimiter, board_fields });
        }
    }
    best_layout.into_iter().chain(with_last_number).collect()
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

    // The row has a field for each cell, and then a goal or a path. A distance needs more
    // evidence than one row, so it has a layout of its own.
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
    /// Makes the layout of a row that has `field_count` fields, and its board in those of `range`.
    fn new(range: Range<usize>, field_count: usize) -> Self {
        let end = (range.end < field_count).then_some(range.end);
        Self { start: range.start, end, field_count, has_number_after_cells: false }
    }

    /// Says how well the `values` of one line fit this layout. `size` is the required shape, if
    /// any.
    pub fn fit_of(self, values: &[String], splitter: &Splitter, size: Option<Shape>) -> RowFit {
        let text = splitter.join(values, self.range_in(values.len()));
        let is_whole_row = values.len() == self.field_count;
        let cells = match parse_board_field(&text, size, &mut false) {
            // Without its id, a row may by chance be a board of another size.
            Ok(board) if !has_known_shape(&board, size) && !is_whole_row => return RowFit::None,
            Ok(Goal::Flat(tiles)) => tiles.len(),
            Ok(Goal::Board(board)) => board.tiles().len(),
            _ if values.len() > 1 && score_as_board(&text, size).is_some() => {
                return RowFit::Doubtful;
            }
            _ => return RowFit::None,
        };
        if values.len() == 1 {
            return RowFit::Bare;
        }
        if self.has_number_after_cells && !is_whole_row {
            return RowFit::None;
        }
        let has_label = values[..self.start].last().is_some_and(|id| {
            id.ends_with([':', '：']) && !id.contains(|c: char| c.is_ascii_digit())
        });
        let is_short_number = text.len() == 4 && cells == 4 && size.is_none();
        if splitter.delimiter == ' ' && (has_label || is_short_number) {
            RowFit::Weak
        } else {
            RowFit::Valid
        }
    }

    /// Returns whether the rows have more fields after their board.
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
        if !self.has_fields_after() || values.len() <= range.end {
            return row;
        }
        if let Some(goal) = goal {
            row.push(Role::Goal, goal);
        } else if parse_number(next_field).is_some() {
            row.push(Role::Distance, next_field);
        } else if splitter.delimiter == ' '
            || values.len() <= range.end + 1
            || is_only_directions(&all_after_board)
        {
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
