//! Decides whether a text should be read as JSON. It should if it holds JSON objects, or a JSON
//! array in which each element is a whole board.
//!
//! The first bracket does not decide this, because a single board may also be written in brackets:
//!
//! | Text | What it is | Read as JSON? |
//! |---|---|---|
//! | `{"board": "1230"}` | an object with a board | yes |
//! | `["1230", "1203"]` | an array of two boards | yes |
//! | `[[1,2],[3,0]]` | one board with two rows | no |
//! | `{{1,2},{3,0}}` | one board with two rows | no |
//!
//! So this file looks at the first few values of the text. The module `list` reads the single
//! boards.

use super::{JsonReader, on_one_line, scanner::Scanner};
use crate::notation::{
    records::{Fields, ReadOptions, Schema},
    text::{
        lines::{Lines, ReadResult, Stop},
        numbers::resembles_board,
        parse_board::{count_repeats, lex_rows, parse_board},
    },
};

/// The size limit for the opening brackets and white space at the start of a text. If there are
/// more bytes of them, the text is not read as JSON.
const MAX_OPENING_BYTES: usize = 4096;

/// If the first object has no key for a board, up to this many further objects are searched for
/// such a key.
const MAX_OBJECTS_SEARCHED: usize = 8;

/// Two rows of one board may differ in length by this many cells, to allow for typing errors.
const MAX_ROW_LENGTH_DIFFERENCE: usize = 2;

/// Two rows of one board may repeat this many tiles, to allow for typing errors.
const MAX_REPEATED_TILES: usize = 2;

impl JsonReader {
    /// Returns a JSON reader for the text that begins at `lines`. Returns `None` if the text is not
    /// JSON, or if it is only one board in brackets. Fails if the text holds JSON objects, but the
    /// first few objects have no key for a board.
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
            // The first value is not a valid JSON object. If it has a colon, it was meant as an
            // object, so the text is JSON. If it has no colon, it may be a board in braces.
            return Ok(first.contains(':').then_some(reader));
        };
        reader.expect_board_key(fields, after_first, options)?;
        Ok(Some(reader))
    }

    /// Fails unless one of the first few objects has a key for the board. `fields` holds the first
    /// object.
    ///
    /// A single object without that key is only a bad record. But if all of the first objects lack
    /// the key, the file is probably not a file of boards.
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

/// A position just after the first JSON value. It is a copy, so reading later values from it does
/// not move the caller's position.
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
        // An array with one element is read as JSON only if it is spread over several lines.
        let spans_lines = ahead.lines.number > ahead.first_line;
        return Ok(in_array && could_be_board(first) && spans_lines);
    };
    let second = on_one_line(second.text);
    // If only the second element is a board, the first is reported as a bad board.
    let has_board = could_be_board(first) || could_be_board(&second);
    Ok(has_board && !are_rows_of_one_board(first, &second))
}

/// Returns whether `value` is a valid board, or was probably meant as a board.
fn could_be_board(value: &str) -> bool {
    parse_board(value, None).is_ok() || resembles_board(value)
}

/// Returns whether two values look like two rows of one board, such as `[1,2,3]` and `[4,5,6]`.
/// Such rows have about the same length, and share almost no tiles. Two whole boards would share
/// all their tiles.
fn are_rows_of_one_board(first: &str, second: &str) -> bool {
    let Ok(rows) = lex_rows(&format!("{first}\n{second}"), false) else { return false };
    let [upper, lower] = &rows[..] else { return false };
    upper.filled_count().abs_diff(lower.filled_count()) <= MAX_ROW_LENGTH_DIFFERENCE
        && count_repeats(&rows) <= MAX_REPEATED_TILES
}
