//! Reads boards from a text table whose fields are separated by a delimiter. The table may be CSV
//! with commas, semicolons or tabs. It may also be a Markdown table, or have spaces between its
//! fields.
//!
//! The *role* of a column is what it holds, such as the id, the board or the goal. A [`Schema`]
//! stores the name and the role of each column.
//!
//! This file reads the rows one at a time. It uses four modules:
//!
//! - `header` recognises a header, at the top of the table or further down.
//! - `splitter` splits a row into fields.
//! - `headerless` gives roles to the fields when there is no header.
//! - `formula` adds and removes the apostrophe that marks a field as plain text for a spreadsheet.

mod formula;
mod header;
mod headerless;
mod splitter;

use std::sync::Arc;

pub use formula::guard_formulas;
use formula::unguard_formulas;
pub(super) use headerless::RowFit;
use headerless::{BoardFields, possible_layouts, without_comment};
use splitter::{SplitRow, Splitter};

use crate::notation::{
    records::{Collector, Fields, Notice, ReadOptions, Schema},
    text::{
        comments::{DOS_END_OF_FILE, is_comment, is_hidden_by_hashes, is_marker_line},
        lines::{Lines, ReadResult},
        mistake::{Mistake, malformed},
        normalize::normalize,
        numbers::resembles_board,
        parse_board::parse_board,
        role::Role,
    },
};

/// The most lines that one row may take. A quoted field may hold a whole grid with its horizontal
/// rules, or a note of several lines.
const MAX_ROW_LINES: u64 = 200;

/// The state of reading a table of delimited text.
pub(crate) struct DelimitedReader {
    splitter: Splitter,
    /// The names and roles of the columns, from the header. If the table has no header, these are
    /// the roles of the fields in the most recent row.
    pub schema: Arc<Schema>,
    /// The fields that hold the board if the table has no header, and otherwise `None`.
    headerless: Option<BoardFields>,
}

/// A clone gets its own copy of the schema. Threads would slow each other down if they all updated
/// the reference count of one `Arc`.
impl Clone for DelimitedReader {
    fn clone(&self) -> Self {
        Self {
            splitter: Splitter::new(self.delimiter()),
            schema: Arc::new(Schema::clone(&self.schema)),
            headerless: self.headerless,
        }
    }
}

/// Two readers are equal if they would read the same rows in the same way.
impl PartialEq for DelimitedReader {
    fn eq(&self, other: &Self) -> bool {
        self.delimiter() == other.delimiter()
            && self.headerless == other.headerless
            && self.schema == other.schema
    }
}

impl DelimitedReader {
    /// Returns a reader for each table with no header of which `text` could be a row. The list is
    /// empty unless `text` is a board with other fields beside it.
    pub fn all_without_header(text: &str, options: &ReadOptions) -> Vec<Self> {
        let layouts = possible_layouts(text, options.required_shape()).into_iter();
        let readers = layouts.map(|layout| Self {
            splitter: Splitter::new(layout.delimiter),
            schema: Schema::from_role_names(&[]),
            headerless: Some(layout.board_fields),
        });
        readers.collect()
    }

    /// Says how well `text` fits as a row of this table, which must have no header.
    pub fn fit_of(&mut self, text: &str, options: &ReadOptions) -> RowFit {
        let values = self.split(without_comment(text));
        match self.headerless {
            Some(fields) => fields.fit_of(&values, &self.splitter, options.required_shape()),
            None => RowFit::None,
        }
    }

    /// Returns whether `text` has as many fields as the rows of this table, which must have no
    /// header.
    pub fn is_whole_row(&mut self, text: &str) -> bool {
        let field_count = self.split(without_comment(text)).len();
        self.headerless.is_some_and(|fields| fields.field_count == field_count)
    }

    /// Returns whether the rows are the cells of a board and then one number, with no id.
    pub fn has_number_after_cells(&self) -> bool {
        self.headerless.is_some_and(|fields| fields.has_number_after_cells)
    }

    pub fn delimiter(&self) -> char {
        self.splitter.delimiter
    }

    pub fn has_header(&self) -> bool {
        self.headerless.is_none()
    }

    pub fn column_count(&self) -> usize {
        self.schema.names.len()
    }

    /// Returns whether the header clearly identifies the column of boards, with a name such as
    /// `board`. The result is false for a vague name, such as `puzzle`.
    pub fn is_certain(&self) -> bool {
        self.schema.is_certain(Role::Board)
    }

    /// Returns the fields that `text` would have as a row of this table.
    pub fn split(&mut self, text: &str) -> Vec<String> {
        self.splitter.split(text).values
    }

    /// Reads `text` as a row of this table, and returns whether its board column holds a board. An
    /// invalid text that resembles a board also counts.
    pub fn holds_board(&mut self, text: &str) -> bool {
        let fields = Fields { values: self.split(text), schema: Arc::clone(&self.schema) };
        let board = fields.text(Role::Board).unwrap_or_default();
        resembles_board(&board) || parse_board(&board, None).is_ok()
    }

    /// Reads one row and adds it to `records`, or skips one line that holds no data. If that line
    /// is a new header, this returns the reader for the rows below it.
    pub fn read(&mut self, lines: &mut Lines, records: &mut Collector) -> ReadResult<Option<Self>> {
        let start = *lines;
        // If several files were joined into one, a byte-order mark may begin any line.
        let text = lines.take()?.trim_start_matches('\u{feff}');
        let text = if self.has_header() { text } else { without_comment(text) };
        let mut row = self.splitter.split(text);
        if row.has_open_quote
            && let Some(whole_row) = self.read_multi_line_row(start, lines)?
        {
            row = whole_row;
        }
        if self.holds_no_data(text, &row) {
            return Ok(None);
        }
        let is_one_line = lines.number == start.number + 1;
        if is_one_line
            && self.lacks_tiles(text, &row)
            && let Some(table) = Self::from_later_header(start, &records.options, Some(self))?
        {
            return Ok(Some(table));
        }
        self.add_row(start.number, text, row, records)?;
        Ok(None)
    }

    /// Returns whether a row has too few digits where its board should be. Only such a row can be a
    /// header, so this quick test spares most rows a slower one.
    fn lacks_tiles(&self, text: &str, row: &SplitRow) -> bool {
        let columns = self.schema.columns(Role::Board).filter(|_| self.has_header());
        let field =
            columns.and_then(|columns| row.values.get(columns.start)).map_or(text, String::as_str);
        let digits = field.bytes().filter(u8::is_ascii_digit).take(3).count();
        digits < 3 && (digits < field.len() || field.is_empty())
    }

    /// Reads a row that takes several lines, because a quoted field is still open at the end of its
    /// first line.
    ///
    /// `start` is where the row begins, and `lines` is after its first line. If the quote is never
    /// properly closed, this returns `None` and leaves `lines` where it was.
    fn read_multi_line_row(
        &mut self,
        start: Lines,
        lines: &mut Lines,
    ) -> ReadResult<Option<SplitRow>> {
        let mut ahead = *lines;
        while ahead.number - start.number < MAX_ROW_LINES && ahead.next()?.is_some() {
            let text = start.up_to(ahead);
            let row = self.splitter.split(text);
            if row.has_open_quote {
                continue;
            }
            // The CSV parser accepts text after a closing quote. So two accidental quotes could
            // turn all the rows between them into one field. To prevent that, a field of several
            // lines must follow the CSV quoting rules exactly.
            let is_well_quoted = |value: &String| {
                !value.contains(['\r', '\n'])
                    || text.contains(&format!("\"{}\"", value.replace('"', "\"\"")))
            };
            if !row.values.iter().all(is_well_quoted) {
                break;
            }
            *lines = ahead;
            return Ok(Some(row));
        }
        Ok(None)
    }

    /// Returns whether a row should be skipped. Such a row is empty, repeats the header, is a
    /// Markdown line such as `|---|---|`, or is a marker such as `END`.
    fn holds_no_data(&self, text: &str, row: &SplitRow) -> bool {
        let is_empty = !row.has_open_quote && trimmed_len(&row.values) == 0;
        let values = row.values.iter().map(|value| normalize(value.trim()));
        let is_header_again = values.eq(self.schema.names.iter().map(String::as_str));
        let is_rule = self.delimiter() == '|' && text.chars().all(|c| "|-: ".contains(c));
        is_empty || is_header_again || is_rule || is_marker_line(text)
    }

    /// Adds a row to `records`, unless the row is a comment. `text` is the row's first line.
    fn add_row(
        &mut self,
        line: u64,
        text: &str,
        row: SplitRow,
        records: &mut Collector,
    ) -> ReadResult<()> {
        let mut fault = self.find_fault(&row);
        let mut values = row.values;
        let lacks_fields =
            values.len() == 1 || (values.len() < self.column_count() && text.contains(' '));
        for value in &mut values {
            if value.contains('\'') {
                *value = unguard_formulas(value);
            }
        }

        if let Some(board_fields) = self.headerless {
            let named = board_fields.name_fields(&values, &self.splitter, records.options.pairs);
            if named.names != self.schema.names {
                self.schema = Schema::from_role_names(&named.names);
            }
            if named.has_spare_board && fault.is_none() {
                fault = Some(Mistake::SpareBoard);
            }
            values = named.values;
        }

        let fields = Fields { schema: Arc::clone(&self.schema), values };
        if is_comment(text) && !is_row_despite_comment_sign(text, &fields, lacks_fields) {
            return Ok(());
        }
        let has_guessed_answer = self.headerless.is_some_and(BoardFields::has_fields_after)
            && self.schema.columns(Role::Goal).is_none()
            && !lacks_fields;
        if has_guessed_answer {
            records.add_notice(line, Notice::NoHeader(self.schema.names.join(", ")));
        }
        records.add_row(line, fields, fault)
    }

    /// Returns the mistake in a row that has an unclosed quote, or more fields than the header.
    fn find_fault(&self, row: &SplitRow) -> Option<Mistake> {
        if row.has_open_quote {
            return Some(malformed("a quote opens here and is not closed; close it, or remove it"));
        }
        let found = trimmed_len(&row.values);
        let expected = self.column_count();
        if self.has_header() && found > expected {
            return Some(malformed(format!(
                "the row has {found} fields but the header has {expected}; put quotes around a field that holds the delimiter"
            )));
        }
        None
    }
}

/// Returns the number of fields, not counting the empty fields at the end.
fn trimmed_len(values: &[String]) -> usize {
    let is_filled = |value: &String| !value.trim_matches([' ', '\t', DOS_END_OF_FILE]).is_empty();
    values.iter().rposition(is_filled).map_or(0, |last| last + 1)
}

/// Returns whether a line is a data row, although it begins like a comment. This can happen because
/// an id may begin with `#`. A board also begins with `#` if that sign is its blank and is in the
/// first cell.
///
/// `lacks_fields` says that the line has too few fields to look like a row.
fn is_row_despite_comment_sign(text: &str, fields: &Fields, lacks_fields: bool) -> bool {
    let board = fields.text(Role::Board).unwrap_or_default();
    if is_hidden_by_hashes(&board) {
        return fields.values.len() == fields.schema.names.len();
    }
    if is_comment(&board) {
        return parse_board(&board, None).is_ok();
    }
    if board.contains(|c: char| c.is_ascii_digit()) {
        return true;
    }
    let is_sentence = text.starts_with("# ") && !board.is_empty();
    !lacks_fields && !is_sentence
}
