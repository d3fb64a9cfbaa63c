//! Decides whether a text is a list of boards, a table or JSON. That is the text's *form*.
//!
//! The decision is made once, from the *preamble*: the lines up to and including the first board.
//!
//! | Where the first board is | The form |
//! |---|---|
//! | in an object, or in an array of several boards | JSON |
//! | in a column that an earlier line names | a table with that line as its header |
//! | on a line with other fields | a table with no header |
//! | anywhere else | a list |

use super::{
    delimited::DelimitedReader,
    json::JsonReader,
    list::{Item, ListReader},
};
use crate::notation::{
    records::{Collector, Columns, Notice, ReadOptions},
    text::{
        lexer::{Line, lex},
        lines::{Lines, ReadResult, Stop, expect_text},
        mistake::{EXCERPT_CHARS, Mistake, excerpt},
        numbers::resembles_board,
        role::{Role, split_label},
    },
};

/// The first board must come within this many lines, not counting comments at the very top.
const MAX_LINES: u64 = 100;
const FORMS: &str =
    "give boards such as 283104765, as lines or grids, or CSV or JSON with a board column";

#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    List(ListReader),
    Delimited(DelimitedReader),
    Json(JsonReader),
}

impl Form {
    /// Takes one step: a record, or a line that is none.
    #[inline]
    pub fn read(&mut self, lines: &mut Lines, records: &mut Collector) -> ReadResult<()> {
        match self {
            Self::List(list) => list.read(lines, records),
            Self::Delimited(table) => table.read(lines, records),
            Self::Json(json) => json.read(lines, records),
        }
    }
}

#[derive(Default)]
struct Preamble<'a> {
    /// The lines that are more than a gap or a comment.
    filled: Vec<Lines<'a>>,
    /// Those that could be a header.
    headers: Vec<(Lines<'a>, DelimitedReader)>,
    /// What they are as a list, and how many bad boards that gives. A few get their rows.
    list: ListReader,
    bad_boards: usize,
    /// The first comment that, in a table with no header, would be a row whose id begins with `#`.
    hashed: Option<(Lines<'a>, DelimitedReader)>,
}

/// Says what form the text has, and moves `lines` to where that form's reader begins. `None` if
/// it has only skipped a line.
pub(crate) fn settle_form(lines: &mut Lines, records: &mut Collector) -> ReadResult<Option<Form>> {
    // JSON may be one line of any length.
    if let Some(json) = JsonReader::detect(*lines, &records.options)? {
        return Ok(Some(Form::Json(json)));
    }
    let (start, text) = (*lines, lines.peek()?.ok_or(Stop::End)?);
    let is_empty = lex(0, text, true).is_empty();
    let mut next = start;
    let is_from_pandas = text.starts_with(",0,1,2,3")
        && next.take().and(next.peek())?.is_some_and(|it| it.starts_with("0,"));
    let is_header = records.awaits_header && !is_empty || is_from_pandas;
    let header = DelimitedReader::from_header(text, &records.options.columns, is_header);
    if header.is_none() && (is_header || is_empty && hashed(text, &records.options).is_none()) {
        records.awaits_header &= is_empty;
        return lines.take().map(|_| None);
    }
    let mut preamble = Preamble { list: ListReader::new(&records.options), ..Preamble::default() };
    let found = match header.filter(|_| is_header) {
        Some(table) => Some((start, Form::Delimited(table))),
        None => preamble.search(start, records)?,
    };
    let (first, form) = preamble.conclude(start, found, records)?;
    let title = preamble
        .filled
        .iter()
        .find(|it| records.stated_count.is_none_or(|count| count.line != it.number));
    if let Some(title) = title.filter(|title| title.number < first.number) {
        records.add_notice(
            title.number,
            Notice::Title(excerpt(title.peek_or_empty().trim(), EXCERPT_CHARS)),
        );
    }
    *lines = first;
    if let Form::Delimited(table) = &form
        && table.has_header()
    {
        table
            .schema
            .validate(&records.options.columns)
            .map_err(|mistake| Stop::Failed { line: first.number, mistake })?;
        lines.take()?;
    }
    Ok(Some(form))
}

impl<'a> Preamble<'a> {
    /// The form that the first board suggests, and where that is, or its header.
    fn search(
        &mut self,
        mut lines: Lines<'a>,
        records: &Collector,
    ) -> ReadResult<Option<(Lines<'a>, Form)>> {
        let (options, end) = (&records.options, lines.number + MAX_LINES);
        while lines.number < end {
            let here = lines;
            if self.headers.is_empty()
                && let Some(json) = JsonReader::detect(here, options)?
            {
                return Ok(Some((here, Form::Json(json))));
            }
            let Some(text) = lines.next()? else { break };
            let (line, header) =
                (lex(0, text, true), DelimitedReader::from_header(text, &options.columns, false));
            if header.is_none() && line.is_empty() {
                self.hashed = self.hashed.take().or_else(|| Some((here, hashed(text, options)?)));
                continue;
            }
            if let Some(at) = self.header_of(text) {
                return Ok(Some(self.take_header(at)));
            }
            self.filled.push(here);
            if let Some(table) =
                header.filter(|it| it.column_count() > 1 || it.is_certain() && !options.pairs)
            {
                if self.headers.iter().all(|it| !it.1.is_certain())
                    && table.is_certain()
                    && table.schema.role_count() > 1
                    && table.delimiter() != ' '
                {
                    return Ok(Some((here, Form::Delimited(table))));
                }
                self.headers.push((here, table));
                continue;
            }
            // A row of a wide grid may look like a number and a board, so the grid goes first.
            let may_be_grid = matches!(&line, Line::Rows(rows, _) if rows.len() == 1 && rows[0].could_begin_grid());
            let bare = DelimitedReader::from_first_row(text, options)
                .filter(|_| !matches!(line, Line::Label(..)));
            lines = here;
            let item = if bare.is_none() || may_be_grid {
                self.list.step(&mut lines)?
            } else {
                Item::Nothing
            };
            let is_grid = here.up_to(lines).contains(['\r', '\n']);
            match (item, bare) {
                (Item::Nothing | Item::Board(_, Err(_)), Some(table)) if !is_grid => {
                    let earlier =
                        self.hashed.take().filter(|it| it.1.delimiter() == table.delimiter());
                    return Ok(Some((earlier.map_or(here, |it| it.0), Form::Delimited(table))));
                }
                (Item::Board(_, parsed), _)
                    if parsed.is_ok() || resembles_board(here.up_to(lines)) =>
                {
                    // A word above a grid, or `start` with a goal to follow, is a label and no header.
                    let is_start = self
                        .headers
                        .iter()
                        .any(|it| it.0.peek_or_empty().trim().eq_ignore_ascii_case("start"));
                    let is_label =
                        is_grid && !text.contains('"') || is_start && goal_follows(lines)?;
                    self.headers.retain(|(_, table)| table.column_count() > 1 || !is_label);
                    return Ok(Some((here, Form::List(ListReader::new(options)))));
                }
                (item, _) => self.bad_boards += usize::from(matches!(item, Item::Board(..))),
            }
        }
        Ok(self.hashed.take().map(|(place, table)| (place, Form::Delimited(table))))
    }

    /// Of the lines that name the column where `row` has a board, the fullest.
    fn header_of(&mut self, row: &str) -> Option<usize> {
        let holds = |(at, (_, table)): (_, &mut (_, DelimitedReader))| {
            let named = table.schema.names.iter().filter(|name| !name.is_empty()).count();
            let is_as_wide = table.split(row).len() == table.column_count();
            let fits = table.column_count() > 1 && (is_as_wide || table.delimiter() != ' ');
            (fits && table.holds_board(row)).then_some((at, (is_as_wide, named)))
        };
        Some(self.headers.iter_mut().enumerate().rev().filter_map(holds).max_by_key(|it| it.1)?.0)
    }

    fn take_header(&mut self, at: usize) -> (Lines<'a>, Form) {
        let (place, table) = self.headers.swap_remove(at);
        (place, Form::Delimited(table))
    }

    /// The form and its first line. A header stands even if its first board is bad.
    fn conclude(
        &mut self,
        start: Lines<'a>,
        found: Option<(Lines<'a>, Form)>,
        records: &mut Collector,
    ) -> ReadResult<(Lines<'a>, Form)> {
        let stands = |(_, table): &(_, DelimitedReader)| {
            table.delimiter() != ' ' && (found.is_none() || table.is_certain())
        };
        let (header, columns) = (self.headers.iter().position(stands), &records.options.columns);
        match (found, header) {
            (Some((place, Form::Delimited(table))), _) if table.has_header() => {
                Ok((place, Form::Delimited(table)))
            }
            (_, Some(at)) => Ok(self.take_header(at)),
            (Some(json @ (_, Form::Json(_))), _) => Ok(json),
            _ if *columns != Columns::default() => {
                let names = start
                    .peek_or_empty()
                    .split([',', ';', '\t', '|'])
                    .map(|it| it.trim().to_owned());
                Err(Stop::Failed {
                    line: start.number,
                    mistake: Mistake::NoBoardColumn(names.collect()),
                })
            }
            (Some((place, Form::Delimited(mut table))), _) => {
                records.stated_count = self.list.count;
                Ok((self.first_row(place, &mut table)?, Form::Delimited(table)))
            }
            (None, _) if self.bad_boards == 0 || self.bad_boards > 1 && self.filled.len() > 2 => {
                self.filled.iter().try_for_each(|&line| expect_text(line, line.peek_or_empty()))?;
                let text = excerpt(start.peek_or_empty().trim(), EXCERPT_CHARS);
                Err(start.fail(format!("{text} is not a board, and no board follows it; {FORMS}")))
            }
            _ => {
                if DelimitedReader::from_header(start.peek_or_empty(), columns, true)
                    .is_some_and(|it| it.delimiter() != ' ' && it.column_count() > 5)
                {
                    records.add_notice(start.number, Notice::CountingLine);
                }
                Ok((start, Form::List(ListReader::new(&records.options))))
            }
        }
    }

    /// An earlier line that begins as `row` does is a bad row, unless it is a header of unknown names.
    fn first_row(&self, row: Lines<'a>, table: &mut DelimitedReader) -> ReadResult<Lines<'a>> {
        let is_word =
            |field: &String| field.trim_start_matches('#').starts_with(char::is_alphabetic);
        let kind = |fields: &[String]| {
            fields.first().map(|it| (is_word(it), it.split_whitespace().count()))
        };
        let sound = table.split(row.peek_or_empty());
        for &place in self.filled.iter().filter(|place| place.number < row.number) {
            let fields = table.split(place.peek_or_empty());
            let (is_as_wide, is_spaced) = (fields.len() == sound.len(), table.delimiter() == ' ');
            if is_as_wide && !is_spaced && fields.iter().all(is_word) {
                return Err(Stop::Failed {
                    line: place.number,
                    mistake: Mistake::NoBoardColumn(fields),
                });
            } else if kind(&fields) == kind(&sound)
                && fields.len() > 1
                && (!is_spaced || is_as_wide && !is_word(&fields[1]))
            {
                return Ok(place);
            }
        }
        Ok(row)
    }
}

/// The table that `text` is a row of, if it only looks like a comment.
fn hashed(text: &str, options: &ReadOptions) -> Option<DelimitedReader> {
    let row = text.strip_prefix('#').filter(|rest| rest.starts_with(char::is_alphanumeric))?;
    DelimitedReader::from_first_row(row, options).filter(|table| table.delimiter() != ' ')
}

fn goal_follows(mut lines: Lines) -> ReadResult<bool> {
    while lines.peek()?.is_some_and(|text| text.trim().is_empty()) {
        lines.take()?;
    }
    Ok(matches!(split_label(lines.peek_or_empty()), Some((Role::Goal, _))))
}
