//! Finds where each JSON value begins and ends, without parsing it.
//!
//! A huge array can therefore be read one element at a time, and the values after an invalid value
//! can still be read. The scanner accepts more than strict JSON does. It skips comments, extra
//! commas, and the lines of backticks around a Markdown code block.

use crate::notation::text::{
    comments::DOS_END_OF_FILE,
    lines::{Lines, MAX_LINE_BYTES, ReadResult, Stop},
};

/// The size limit for one value. Reading fails if no end is found within this many bytes.
const MAX_VALUE_BYTES: usize = MAX_LINE_BYTES;

/// The text of one value, which need not be valid JSON.
pub(super) struct Value<'a> {
    /// The line on which the value begins.
    pub line: u64,
    pub text: &'a str,
}

/// Finds the top-level values one at a time. If the top level is an array, the scanner finds the
/// array's elements instead.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Scanner {
    /// Whether a top-level array has been opened and not yet closed.
    pub in_array: bool,
}

/// The result of searching for the end of a value.
struct ValueEnd {
    /// The length of the value in bytes, or `None` if its end was not found.
    length: Option<usize>,
    /// The number of brackets that were open when the search stopped. If the value ends with its
    /// own closing bracket, that bracket still counts as open.
    depth: i32,
}

impl Scanner {
    /// Reads the next value, or returns `None` at the end of the input.
    pub fn next_value<'a>(&mut self, lines: &mut Lines<'a>) -> ReadResult<Option<Value<'a>>> {
        self.skip_separators(lines)?;
        let text = lines.rest;
        if text.is_empty() {
            return if lines.is_complete { Ok(None) } else { Err(Stop::NeedMoreInput) };
        }

        let end = self.find_value_end(text);
        let length = match end.length {
            Some(length) => length,
            None if text.len() >= MAX_VALUE_BYTES => {
                return Err(lines
                    .fail("the JSON value is larger than 1 MiB; give each board its own value"));
            }
            None if !lines.is_complete => return Err(Stop::NeedMoreInput),
            None => text.len(),
        };

        // If the text stops in the middle of this value, the value will be reported as an error.
        // The array is marked as closed, so that its missing `]` does not give a second error.
        let is_cut_short = length == text.len() && (end.depth > 1 || !text.ends_with(['}', ']']));
        if is_cut_short {
            self.in_array = false;
        }
        let line = lines.number;
        lines.skip(length);
        Ok(Some(Value { line, text: &text[..length] }))
    }

    /// Moves to the first character of the next value, or to the end of the text so far.
    fn skip_separators(&mut self, lines: &mut Lines) -> ReadResult<()> {
        while let Some(character) = lines.rest.chars().next() {
            match character {
                '[' if !self.in_array => self.in_array = true,
                ']' => self.in_array = false,
                ',' | ' ' | '\t' | '\r' | '\n' | DOS_END_OF_FILE | '\u{feff}' => {}
                // Skip the rest of the line after a comment sign or after Markdown's backticks.
                '#' | '/' | '`' => {
                    lines.take()?;
                    continue;
                }
                _ => break,
            }
            lines.skip(character.len_utf8());
        }
        Ok(())
    }

    /// Searches for the end of the value at the front of `text`.
    fn find_value_end(self, text: &str) -> ValueEnd {
        let is_object = text.starts_with('{');
        let mut depth = 0;
        let mut in_string = false;
        let mut escapes_next = false;
        let mut last_visible = b' ';
        for (offset, byte) in text.bytes().take(MAX_VALUE_BYTES).enumerate() {
            let is_escaped = std::mem::take(&mut escapes_next);
            let is_line_end = matches!(byte, b'\n' | b'\r');

            // An incomplete line must not make the next line part of its value. So a string always
            // ends at the end of its line. An object ends at a `{` that does not follow a colon,
            // because that `{` must begin the next object.
            let begins_next_object =
                byte == b'{' && is_object && depth == 1 && !in_string && last_visible != b':';
            if (is_line_end && in_string) || begins_next_object {
                return ValueEnd { length: Some(offset), depth };
            }

            match byte {
                b'"' if !is_escaped => in_string = !in_string,
                _ if in_string => escapes_next = byte == b'\\' && !is_escaped,
                b',' | b']' | b'\n' | b'\r' if depth == 0 && (self.in_array || is_line_end) => {
                    return ValueEnd { length: Some(offset), depth };
                }
                b'{' | b'[' => depth += 1,
                b'}' | b']' if depth <= 1 => return ValueEnd { length: Some(offset + 1), depth },
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                last_visible = byte;
            }
        }
        ValueEnd { length: None, depth }
    }
}
