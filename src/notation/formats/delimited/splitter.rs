//! Splits one row of a CSV-like table into its fields.
//!
//! If the delimiter is a comma, a semicolon or a tab, fields may be quoted as in CSV. The crate
//! `csv_core` parses the quotes. If the delimiter is a space or Markdown's `|`, fields cannot be
//! quoted.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

/// The delimiter for a table with only one column. A row such as `1,2,3,0` is then one field, and
/// must not be split at its commas. Zero bytes are removed from all text, so this delimiter never
/// occurs.
const NO_DELIMITER: char = '\0';

/// The delimiters in the order in which they are tried.
const DELIMITERS: [char; 6] = ['\t', ';', ',', '|', NO_DELIMITER, ' '];

/// The fields of one row.
pub(super) struct SplitRow {
    pub values: Vec<String>,
    /// Whether a quoted field is still open where the text ends.
    pub has_open_quote: bool,
}

/// Splits rows at one delimiter.
pub(super) struct Splitter {
    pub delimiter: char,
    /// The parser for rows that have quotes. It is slow to build, so it is built on first use.
    csv_parser: Option<Box<csv_core::Reader>>,
}

impl Splitter {
    pub fn new(delimiter: char) -> Self {
        Self { delimiter, csv_parser: None }
    }

    /// Returns a splitter for each delimiter that `text` could have, the most likely first.
    pub fn candidates(text: &str) -> impl Iterator<Item = Self> {
        let is_possible = |&delimiter: &char| delimiter == NO_DELIMITER || text.contains(delimiter);
        DELIMITERS.into_iter().filter(is_possible).map(Self::new)
    }

    /// Splits the text of one row into its fields.
    pub fn split(&mut self, text: &str) -> SplitRow {
        // Markdown often has backticks around a board.
        let trim_field = |field: &str| field.trim().trim_matches('`').to_owned();
        let values = match self.delimiter {
            ' ' => text.split_whitespace().map(trim_field).collect(),
            '|' => without_outer_bars(text).split('|').map(trim_field).collect(),
            _ if text.contains('"') => return self.split_quoted(text),
            delimiter => text.split(delimiter).map(String::from).collect(),
        };
        SplitRow { values, has_open_quote: false }
    }

    /// Joins the fields in `range`, with the delimiter between them. Returns an empty string if the
    /// range goes past the end of the row.
    pub fn join(&self, values: &[String], range: Range<usize>) -> String {
        values.get(range).unwrap_or_default().join(self.delimiter.encode_utf8(&mut [0; 4]))
    }

    /// Splits a row that has at least one quote, by the rules of CSV.
    fn split_quoted(&mut self, text: &str) -> SplitRow {
        let build_parser =
            || Box::new(ReaderBuilder::new().delimiter(self.delimiter as u8).build());
        let parser = self.csv_parser.get_or_insert_with(build_parser);
        parser.reset();

        let mut values = Vec::new();
        let mut field = Vec::new();
        let mut buffer = [0; 256];
        // The added line end finishes the row, unless a quote is still open.
        for mut input in [text.as_bytes(), b"\n"] {
            while !input.is_empty() {
                if field.is_empty() {
                    input = skip_spaces_before_quote(input);
                }
                let (result, bytes_read, bytes_written) = parser.read_field(input, &mut buffer);
                input = &input[bytes_read..];
                field.extend(&buffer[..bytes_written]);
                if let ReadFieldResult::Field { record_end } = result {
                    values.push(String::from_utf8_lossy(&field).into_owned());
                    field.clear();
                    if record_end {
                        return SplitRow { values, has_open_quote: false };
                    }
                }
            }
        }
        values.push(String::from_utf8_lossy(&field).trim_end().to_owned());
        SplitRow { values, has_open_quote: true }
    }
}

/// Removes the `|` at each end of a Markdown row. A row that does not begin with `|` is unchanged.
fn without_outer_bars(text: &str) -> &str {
    match text.trim().strip_prefix('|') {
        Some(rest) => rest.strip_suffix('|').unwrap_or(rest),
        None => text,
    }
}

/// Skips the spaces at the front of `input` if a quote follows them. People write `a, "b"`, but CSV
/// recognises a quote only as the first byte of a field.
fn skip_spaces_before_quote(input: &[u8]) -> &[u8] {
    let spaces = input.iter().take_while(|&&byte| byte == b' ').count();
    if input[spaces..].starts_with(b"\"") { &input[spaces..] } else { input }
}
