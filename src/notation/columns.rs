//! Tables with a header: CSV with commas, semicolons or tabs.
//!
//! The header is the first line with a column named `board`, `start` or `state`.

use std::{borrow::Cow, sync::Arc};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{cells::plain, decode::MAX_LINE};
use crate::{Error, Result};

/// The names of a board's column, the preferred first.
const BOARD_NAMES: [&str; 3] = ["board", "start", "state"];

/// A quoted field may hold a grid with rules, or a note of some lines.
const MAX_ROW_LINES: usize = 64;

/// One row of a table, or one JSON object.
#[derive(Debug)]
pub(super) struct Fields {
    pub line: u64,
    /// In lower case.
    pub names: Arc<[String]>,
    pub values: Vec<String>,
    /// Why the values cannot be trusted to be in their columns.
    pub fault: Option<String>,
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
    /// The lines of a row whose quoted field is still open.
    held: Vec<(u64, String)>,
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
            let mut table = Self { names: Arc::new([]), parser, held: Vec::new() };
            let (names, true) = table.split(&text) else { continue };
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

    pub fn is_mid_row(&self) -> bool {
        !self.held.is_empty()
    }

    /// Gives `take` the row that this line completes, unless that is empty or a comment.
    pub fn push(&mut self, line: u64, text: &str, take: &mut impl FnMut(Fields)) {
        let whole: Cow<'_, str> = match &self.held[..] {
            [] => text.into(),
            held => held
                .iter()
                .flat_map(|(_, text)| [text, "\n"])
                .chain([text])
                .collect::<String>()
                .into(),
        };
        let (values, is_complete) = self.split(&whole);
        // The parser forgives text after a closing quote, and so a stray quote would swallow rows.
        let is_quoted = |value: &String| {
            !value.contains('\n') || whole.contains(&format!("\"{}\"", value.replace('"', "\"\"")))
        };
        if is_complete && values.iter().all(is_quoted) {
            let line = self.held.drain(..).next().map_or(line, |(first, _)| first);
            return self.row(line, values, is_comment(&whole)).into_iter().for_each(take);
        }
        self.held.push((line, text.to_owned()));
        if is_complete || self.held.len() > MAX_ROW_LINES || whole.len() > MAX_LINE {
            self.give_up(take);
        }
    }

    /// Makes a bad row of the line whose quote is open, and reads the lines after it afresh.
    pub fn give_up(&mut self, take: &mut impl FnMut(Fields)) {
        let mut held = std::mem::take(&mut self.held).into_iter();
        if let Some((line, text)) = held.next().filter(|(_, text)| !is_comment(text)) {
            let fault = Some("a quote opens here and is not closed; close it, or remove it".into());
            take(Fields {
                line,
                names: Arc::clone(&self.names),
                values: self.split(&text).0,
                fault,
            });
        }
        held.for_each(|(line, text)| self.push(line, &text, take));
    }

    fn row(&self, line: u64, mut values: Vec<String>, is_commented: bool) -> Option<Fields> {
        // The apostrophe that keeps a spreadsheet from running a formula is no part of the text.
        for value in values.iter_mut().filter(|value| {
            value.strip_prefix('\'').is_some_and(|rest| rest.starts_with(['=', '+', '-', '@']))
        }) {
            value.remove(0);
        }
        let filled = values
            .iter()
            .rposition(|value| !value.trim_matches([' ', '\t', '\u{1a}']).is_empty())?
            + 1;
        let (width, remedy) =
            (self.names.len(), "put quotes around a field that holds the delimiter");
        let fault = (filled > width)
            .then(|| format!("the row has {filled} fields and the header {width}; {remedy}"));
        let row = Fields { line, names: Arc::clone(&self.names), values, fault };
        // An id may begin with `#` too, so a row that has a board in a later column is data.
        let has_board = row.board().is_some_and(|board| {
            board.contains(|c: char| c.is_ascii_digit()) && !is_comment(board)
        });
        (has_board || !is_commented).then_some(row)
    }

    /// The fields of `text`, and whether they end with it.
    fn split(&mut self, text: &str) -> (Vec<String>, bool) {
        let (mut values, mut field, mut buffer) = (Vec::new(), Vec::new(), [0; 256]);
        self.parser.reset();
        for mut input in [text.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let unindented = &input[input.iter().take_while(|&&byte| byte == b' ').count()..];
                if field.is_empty() && unindented.starts_with(b"\"") {
                    input = unindented;
                }
                let (result, read, written) = self.parser.read_field(input, &mut buffer);
                input = &input[read..];
                field.extend(&buffer[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    values.push(String::from_utf8_lossy(&field).into_owned());
                    field.clear();
                    if record_end {
                        return (values, true);
                    }
                }
            }
        }
        (values, text.is_empty())
    }
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#') || text.trim_start().starts_with("//")
}
