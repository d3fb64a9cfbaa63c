//! Tables with a header: CSV with commas, semicolons or tabs.
//!
//! The header is the first line with a column named `board`, `start` or `state`.

use std::sync::Arc;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{cells::plain, decode::MAX_LINE, draft::Mistake};
use crate::{Error, Result};

/// The names of a board's column, the preferred first.
const BOARD_NAMES: [&str; 3] = ["board", "start", "state"];

/// One row of a table, or one JSON object.
#[derive(Debug)]
pub(super) struct Fields {
    pub line: u64,
    /// In lower case.
    pub names: Arc<[String]>,
    pub values: Vec<String>,
}

impl Fields {
    pub fn get(&self, name: &str) -> Option<&str> {
        let column = self.names.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(self.values.get(column).map_or("", String::as_str))
    }

    pub fn board(&self) -> Option<&str> {
        BOARD_NAMES.iter().find_map(|name| self.get(name))
    }
}

pub(super) struct Columns {
    names: Arc<[String]>,
    parser: Box<Reader>,
    /// The row so far. A quoted field may run over several lines.
    values: Vec<String>,
    field: Vec<u8>,
    first_line: u64,
    bytes: usize,
}

impl Columns {
    /// The table that `text` is the header of, if it is one.
    pub fn from_header(line: u64, text: &str) -> Result<Option<Self>> {
        if !text.contains(['o', 'O', 't', 'T'])
            || text.trim_start().starts_with('#') && !text.starts_with("#,")
        {
            return Ok(None);
        }
        let text = plain(text);
        let candidates = [b'\t', b';', b',']
            .into_iter()
            .filter(|&delimiter| text.contains(char::from(delimiter)));
        // With one column, a board's own commas must not split it; no line holds a zero byte.
        for delimiter in candidates.chain([0]) {
            let is_board = |name: &str| {
                BOARD_NAMES
                    .iter()
                    .any(|known| name.trim_matches([' ', '"']).eq_ignore_ascii_case(known))
            };
            if !text.split(char::from(delimiter)).any(is_board) {
                continue;
            }
            let parser = Box::new(ReaderBuilder::new().delimiter(delimiter).build());
            let mut table = Self {
                names: Arc::new([]),
                parser,
                values: Vec::new(),
                field: Vec::new(),
                first_line: 0,
                bytes: 0,
            };
            let Some(names) = table.split(line, &text)? else { continue };
            table.names =
                names.iter().map(|name| name.trim_matches([' ', '"']).to_lowercase()).collect();
            let count = |name: &str| table.names.iter().filter(|known| *known == name).count();
            if let Some(name) = ["goal", "moves", "distance", "h"]
                .iter()
                .chain(&BOARD_NAMES)
                .find(|name| count(name) > 1)
            {
                return Err(Error::Unreadable {
                    line,
                    cause: format!("two columns are named {name}; rename one"),
                });
            }
            return Ok(Some(table));
        }
        Ok(None)
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The line on which a quoted field that is still open began.
    pub fn open_since(&self) -> Option<u64> {
        (self.bytes > 0).then_some(self.first_line)
    }

    /// The row that this line completes, unless that is empty or a comment.
    pub fn push(&mut self, line: u64, text: &str) -> Result<Option<Result<Fields, Mistake>>> {
        let Some(values) = self.split(line, text)? else { return Ok(None) };
        let row = Fields { line: self.first_line, names: Arc::clone(&self.names), values };
        let filled = row
            .values
            .iter()
            .rposition(|value| !value.trim_matches([' ', '\t', '\u{1a}']).is_empty())
            .map_or(0, |last| last + 1);
        // An id may begin with `#` too, so a row that has a board in a later column is data.
        let has_board = row.board().is_some_and(|board| {
            board.contains(|c: char| c.is_ascii_digit()) && !is_comment(board)
        });
        if filled == 0 || is_comment(text) && !has_board {
            return Ok(None);
        }
        Ok(Some(if filled > self.width() {
            Err((
                row.line,
                format!(
                    "the row has {filled} fields and the header {}; put quotes around a field that holds the delimiter",
                    self.width()
                ),
            ))
        } else {
            Ok(row)
        }))
    }

    fn split(&mut self, line: u64, text: &str) -> Result<Option<Vec<String>>> {
        if self.bytes == 0 {
            if text.is_empty() {
                return Ok(None);
            }
            self.first_line = line;
        }
        self.bytes += text.len() + 1;
        if self.bytes > MAX_LINE {
            return Err(unclosed_quote(self.first_line));
        }
        let mut buffer = [0; 256];
        for mut input in [text.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let (result, read, written) = self.parser.read_field(input, &mut buffer);
                input = &input[read..];
                self.field.extend(&buffer[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    self.values.push(String::from_utf8_lossy(&self.field).into_owned());
                    self.field.clear();
                    if record_end {
                        self.bytes = 0;
                        return Ok(Some(std::mem::take(&mut self.values)));
                    }
                }
            }
        }
        Ok(None)
    }
}

pub(super) fn unclosed_quote(line: u64) -> Error {
    Error::Unreadable { line, cause: "a quote opens here and is never closed; close it".into() }
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#') || text.trim_start().starts_with("//")
}
