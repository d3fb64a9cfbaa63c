//! Decides whether a text is JSON that holds records.
//!
//! A bracket at the start is not enough to tell. `[[1,2],[3,0]]` and `{{1,2},{3,0}}` are single
//! boards, which the list reader handles, while `["1230", "1203"]` is an array of two boards.

use super::{JsonReader, on_one_line, scanner::Scanner};
use crate::notation::{
    records::{Fields, ReadOptions, Schema},
    text::{
        lines::{Lines, ReadResult, Stop},
        numbers::resembles_board,
        parse_board::{count_repeats, lex_rows, parse_board},
    },
};

/// A text that begins with more bytes of brackets and white space than this is not taken for JSON.
const MAX_OPENING_BYTES: usize = 4096;

/// The number of objects after the first that are searched for a board.
const MAX_OBJECTS_SEARCHED: usize = 8;

impl JsonReader {
    /// Returns a reader for the text at `lines`, or `None` if that text is not JSON or is only one
    /// board in brackets. Fails if the text is JSON objects, but they have no key for a board.
    pub fn detect(mut lines: Lines, options: &ReadOptions) -> ReadResult<Option<Self>> {
        let text = lines.rest.trim_start_matches([' ', '\t', '\n']);
        let content = text.trim_start_matches(|c: char| c.is_whitespace() || c == '[' || c == '{');
        let opening = &text[..text.len() - content.len()];
        let has_objects = opening.contains('{');
        let has_unquoted_key = has_objects && !content.is_empty() && !content.starts_with('"');
        if !text.starts_with(['[', '{']) || opening.len() > MAX_OPENING_BYTES || has_unquoted_key {
            return Ok(None);
        }

        let schema = Schema::from_role_names(&[]);
        let mut reader = Self { scanner: Scanner::default(), schema, has_objects };
        let first_line = lines.number;
        let mut scanner = Scanner::default();
        let first = on_one_line(scanner.next_value(&mut lines)?.map_or("", |value| value.text));
        let after_first = Lookahead { scanner, lines, first_line };

        if !has_objects {
            return Ok(is_array_of_boards(&first, after_first)?.then_some(reader));
        }
        let Ok(fields) = reader.parse_object(&first, options) else {
            // With a colon it is a broken object. Without one it may be a board in braces.
            return Ok(first.contains(':').then_some(reader));
        };
        reader.expect_board_key(fields, after_first, options)?;
        Ok(Some(reader))
    }

    /// Fails unless one of the first objects has a key for the board. A few objects without one are
    /// bad records, but many are a different kind of file. `fields` is the first object.
    fn expect_board_key(
        &mut self,
        mut fields: Fields,
        mut ahead: Lookahead,
        options: &ReadOptions,
    ) -> ReadResult<()> {
        for _ in 0..MAX_OBJECTS_SEARCHED {
            if fields.schema.expect_board_column(&options.columns).is_ok() {
                return Ok(());
            }
            if let Some(value) = ahead.scanner.next_value(&mut ahead.lines)?
                && let Ok(next_fields) = self.parse_object(value.text, options)
            {
                fields = next_fields;
            }
        }
        fields
            .schema
            .expect_board_column(&options.columns)
            .map_err(|mistake| Stop::Failed { line: ahead.first_line, mistake })
    }
}

/// A position after the first value of a text, from which later values can be tried.
struct Lookahead<'a> {
    scanner: Scanner,
    lines: Lines<'a>,
    /// The line on which the text begins.
    first_line: u64,
}

/// Returns whether the elements of an array are whole boards, and not the rows or cells of one
/// board. `first` is the first element.
fn is_array_of_boards(first: &str, mut ahead: Lookahead) -> ReadResult<bool> {
    let in_array = ahead.scanner.in_array;
    let array_ends = ahead.lines.rest.trim_start_matches([' ', '\t']).starts_with(']');
    let second =
        if in_array && !array_ends { ahead.scanner.next_value(&mut ahead.lines)? } else { None };

    let Some(second) = second else {
        // An array with one element counts only if it is spread over several lines.
        let spans_lines = ahead.lines.number > ahead.first_line;
        return Ok(in_array && could_be_board(first) && spans_lines);
    };
    let second = on_one_line(second.text);
    // The first string may be a bad record, if the second is a board.
    let has_board = could_be_board(first) || (could_be_board(&second) && first.starts_with('"'));
    Ok(has_board && !are_rows_of_one_grid(first, &second))
}

/// Returns whether `value` is a board, or a likely attempt at one.
fn could_be_board(value: &str) -> bool {
    parse_board(value, None).is_ok() || resembles_board(value)
}

/// Returns whether two values look like two rows of one grid. Such rows have about the same width
/// and hardly any tile in common, while two boards share all their tiles.
fn are_rows_of_one_grid(first: &str, second: &str) -> bool {
    let Ok(rows) = lex_rows(&format!("{first}\n{second}"), false) else { return false };
    let [upper, lower] = &rows[..] else { return false };
    upper.filled_count().abs_diff(lower.filled_count()) <= 2 && count_repeats(&rows) < 3
}
