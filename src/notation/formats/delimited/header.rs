//! Recognises the header of a table. If several files were joined into one, a header may also come
//! further down, and may name the columns in another order.

use std::sync::Arc;

use super::{DelimitedReader, splitter::Splitter};
use crate::notation::{
    records::{Columns, ReadOptions, Schema},
    text::{
        comments::is_comment,
        lexer::skip_gaps,
        lines::{Lines, ReadResult, Stop},
        normalize::normalize,
        numbers::resembles_board,
        role::Role,
    },
};

impl DelimitedReader {
    /// Tries to read `text` as a header, and returns a reader for its table. Returns `None` if no
    /// name in `text` suggests a column of boards.
    ///
    /// `is_header` says that the line is known to be a header. If it is false, a line with no
    /// letters is rejected.
    pub fn from_header(text: &str, chosen: &Columns, is_header: bool) -> Option<Self> {
        let may_have_names = is_header || text.contains(char::is_alphabetic);
        // In `#,board` the `#` is the name of a column of row numbers.
        let is_only_comment = is_comment(text) && !text.starts_with("#,");
        if !may_have_names || is_only_comment {
            return None;
        }
        let text = normalize(text);
        for mut splitter in Splitter::candidates(&text) {
            let values = splitter.split(&text).values;
            let names = values.iter().map(|name| name.trim_matches([' ', '"']).to_owned());
            let schema = Schema::new(names.collect(), chosen, is_header);
            let is_data_row = schema.names.iter().any(|name| resembles_board(name));
            if schema.columns(Role::Board).is_some() && !is_data_row {
                return Some(Self { splitter, schema: Arc::new(schema), headerless: None });
            }
        }
        None
    }

    /// Returns the reader for a new table, if the line at `start` is a header that comes after some
    /// records. `current` is the table so far, if there is one.
    ///
    /// A row of data may hold a word such as `start` too. So the line must either repeat the names
    /// of the current header, or be [unmistakable](Self::is_unmistakable) and have a board below
    /// it.
    pub fn from_later_header(
        start: Lines,
        options: &ReadOptions,
        current: Option<&Self>,
    ) -> ReadResult<Option<Self>> {
        let mut lines = start;
        let text = lines.take()?.trim_start_matches('\u{feff}');
        let Some(mut table) = Self::from_header(text, &options.columns, false) else {
            return Ok(None);
        };
        let has_same_names =
            current.is_some_and(|current| current.sorted_names() == table.sorted_names());
        if !has_same_names {
            if !table.is_unmistakable() {
                return Ok(None);
            }
            skip_gaps(&mut lines)?;
            if !lines.peek()?.is_some_and(|row| table.holds_board(row)) {
                return Ok(None);
            }
        }
        table.validate(start, options)?;
        Ok(Some(table))
    }

    fn sorted_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.schema.names.iter().map(|name| name.to_lowercase()).collect();
        names.sort();
        names
    }

    /// Returns whether the header cannot be a title. It has a clear name for the boards, at least
    /// one other known name, and a delimiter other than the space.
    pub fn is_unmistakable(&self) -> bool {
        self.is_certain() && self.schema.role_count() > 1 && self.delimiter() != ' '
    }

    /// Fails if the header lacks a column that the options choose, or repeats an important name.
    /// `header` is the position of the header.
    pub fn validate(&self, header: Lines, options: &ReadOptions) -> ReadResult<()> {
        let result = self.schema.validate(&options.columns);
        result.map_err(|mistake| Stop::Failed { line: header.number, mistake })
    }
}
