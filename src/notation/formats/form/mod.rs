//! Decides whether a text is a list of boards, a table or JSON. That is the text's *form*.
//!
//! The decision rests on the first hundred lines, which are called the *sample*. So a title or a
//! mistyped first record cannot spoil the other records.
//!
//! 1. JSON is recognised by its brackets, if it begins before the other records.
//! 2. A header wins over the lines before it, unless those lines are clearly records.
//! 3. Otherwise each possible *layout* reads the sample: the plain list, and each table with no
//!    header that some line suggests. The layout that reads the most lines wins.
//!
//! A program on a pipe may wait for each answer before it sends more. So the decision is made as
//! soon as the lines that have arrived hold a record.
//!
//! | Module | Its job |
//! |---|---|
//! | `sample` | holds the first lines |
//! | `header` | finds the header of a table |
//! | `list_trial`, `table_trial` | try one layout on the sample |
//! | `choice` | weighs the results, and finds where the title ends |

mod choice;
mod header;
mod list_trial;
mod sample;
mod table_trial;

use choice::{Choice, choose};
use sample::Sample;
use table_trial::table_of_row_with_hash;

use super::{delimited::DelimitedReader, json::JsonReader, list::ListReader};
use crate::notation::{
    records::{Collector, Notice},
    text::{
        lexer::lex,
        lines::{Lines, ReadResult, Stop},
        mistake::{EXCERPT_CHARS, excerpt},
    },
};

/// The reader for one form of text.
#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    List(ListReader),
    Delimited(DelimitedReader),
    Json(JsonReader),
}

impl Form {
    /// Reads one record, or skips one line that holds none. If that line is a new header, the form
    /// becomes the table that the header begins.
    #[inline]
    pub fn read(&mut self, lines: &mut Lines, records: &mut Collector) -> ReadResult<()> {
        let new_table = match self {
            Self::List(list) => list.read(lines, records)?,
            Self::Delimited(table) => table.read(lines, records)?,
            Self::Json(json) => return json.read(lines, records),
        };
        if let Some(table) = new_table {
            *self = Self::Delimited(table);
        }
        Ok(())
    }
}

/// Returns the form of the text, and moves `lines` to its first record. Returns `None` if it has
/// only skipped an empty line or a comment, and must be called again.
pub(crate) fn settle_form(lines: &mut Lines, records: &mut Collector) -> ReadResult<Option<Form>> {
    // This comes before any line is read, because JSON may be one line of any length.
    if let Some(json) = JsonReader::detect(*lines, &records.options)? {
        return Ok(Some(Form::Json(json)));
    }

    let start = *lines;
    let text = start.peek()?.ok_or(Stop::End)?;
    let is_empty = lex(0, text, true).is_empty();
    let is_header = (records.awaits_header && !is_empty) || is_header_from_pandas(start)?;
    let header = DelimitedReader::from_header(text, &records.options.columns, is_header);
    let choice = match header {
        Some(table) if is_header => Choice::new(Form::Delimited(table), start),
        None if is_header
            || (is_empty && table_of_row_with_hash(text, &records.options).is_none()) =>
        {
            records.awaits_header &= is_empty;
            lines.take()?;
            return Ok(None);
        }
        _ => {
            let sample = Sample::new(start);
            let choice = choose(&sample, &records.options)?;
            notice_title(&sample, &choice, records);
            choice
        }
    };

    *lines = choice.start;
    if let Form::Delimited(table) = &choice.form
        && table.has_header()
    {
        table.validate(choice.start, &records.options)?;
        lines.take()?;
    }
    records.stated_count = choice.count;
    if let Some(notice) = choice.notice {
        records.add_notice(choice.start.number, notice);
    }
    Ok(Some(choice.form))
}

/// Returns whether `lines` begins as pandas writes a table of numbered columns with its row index.
fn is_header_from_pandas(mut lines: Lines) -> ReadResult<bool> {
    let is_numbered = lines.take()?.starts_with(",0,1,2,3");
    Ok(is_numbered && lines.peek()?.is_some_and(|row| row.starts_with("0,")))
}

/// Warns of any text that is skipped because it comes before the first record.
fn notice_title(sample: &Sample, choice: &Choice, records: &mut Collector) {
    let skipped = sample.filled_lines().take_while(|line| line.number() < choice.start.number);
    let mut titles =
        skipped.filter(|line| choice.count.is_none_or(|count| count.line != line.number()));
    if let Some(title) = titles.next() {
        records
            .add_notice(title.number(), Notice::Title(excerpt(title.text.trim(), EXCERPT_CHARS)));
    }
}
