//! Settling the input's form, once, from its **preamble**: the lines up to its first board.
//!
//! | The first board is | The form |
//! |---|---|
//! | in an object, or one of several in an array | JSON |
//! | in a column that an earlier line names | a table under that header |
//! | on a line with other fields | a table with no header |
//! | anywhere else | a list |

use super::{
    Mistake, Notice, ReadOptions,
    cells::{self, Line},
    columns::{Columns, Role},
    draft::resembles_board,
    excerpt,
    json::Json,
    lines::{Lines, Stall, Step},
    list::{Item, List},
    records::Records,
    sheet::Sheet,
};

/// The first board must come within this many lines, not counting comments at the very top.
const MAX_LINES: u64 = 100;
const FORMS: &str =
    "give boards such as 283104765, as lines or grids, or CSV or JSON with a board column";

#[derive(Clone, PartialEq)]
pub(super) enum Form {
    List(List),
    Sheet(Sheet),
    Json(Json),
}

impl Form {
    /// Takes one step: a record, or a line that is none.
    #[inline]
    pub fn read(&mut self, lines: &mut Lines, records: &mut Records) -> Step<()> {
        match self {
            Self::List(list) => list.read(lines, records),
            Self::Sheet(table) => table.read(lines, records),
            Self::Json(json) => json.read(lines, records),
        }
    }
}

#[derive(Default)]
struct Preamble<'a> {
    /// The lines that are more than a gap or a comment.
    filled: Vec<Lines<'a>>,
    /// Those that could be a header.
    headers: Vec<(Lines<'a>, Sheet)>,
    /// What they are as a list, and how many bad boards that gives. A few get their rows.
    list: List,
    bad_boards: usize,
    /// The first comment that, in a table with no header, would be a row whose id begins with `#`.
    hashed: Option<(Lines<'a>, Sheet)>,
}

/// Says what form the text has, and moves `lines` to where that form's reader begins. `None` if
/// it has only skipped a line.
pub(super) fn settle(lines: &mut Lines, records: &mut Records) -> Step<Option<Form>> {
    // JSON may be one line of any length.
    if let Some(json) = Json::at(*lines, &records.options)? {
        return Ok(Some(Form::Json(json)));
    }
    let (start, text) = (*lines, lines.peek()?.ok_or(Stall::End)?);
    let is_empty = cells::lex(0, text, true).is_empty();
    let mut next = start;
    let is_from_pandas = text.starts_with(",0,1,2,3")
        && next.take().and(next.peek())?.is_some_and(|it| it.starts_with("0,"));
    let is_header = records.lacks_header && !is_empty || is_from_pandas;
    let header = Sheet::under(text, &records.options.columns, is_header);
    if header.is_none() && (is_header || is_empty && hashed(text, &records.options).is_none()) {
        records.lacks_header &= is_empty;
        return lines.take().map(|_| None);
    }
    let mut preamble = Preamble { list: List::new(&records.options), ..Preamble::default() };
    let found = match header.filter(|_| is_header) {
        Some(sheet) => Some((start, Form::Sheet(sheet))),
        None => preamble.search(start, records)?,
    };
    let (first, form) = preamble.conclude(start, found, records)?;
    let title =
        preamble.filled.iter().find(|it| records.count.is_none_or(|(at, _)| at != it.number));
    if let Some(title) = title.filter(|title| title.number < first.number) {
        records.notice(title.number, Notice::Title(excerpt(title.text().trim(), 24)));
    }
    *lines = first;
    if let Form::Sheet(sheet) = &form
        && sheet.has_header()
    {
        sheet
            .heading
            .check(&records.options.columns)
            .map_err(|it| Stall::Fail(first.number, it))?;
        lines.take()?;
    }
    Ok(Some(form))
}

impl<'a> Preamble<'a> {
    /// The form that the first board suggests, and where that is, or its header.
    fn search(
        &mut self,
        mut lines: Lines<'a>,
        records: &Records,
    ) -> Step<Option<(Lines<'a>, Form)>> {
        let (options, end) = (&records.options, lines.number + MAX_LINES);
        while lines.number < end {
            let here = lines;
            if self.headers.is_empty()
                && let Some(json) = Json::at(here, options)?
            {
                return Ok(Some((here, Form::Json(json))));
            }
            let Some(text) = lines.next()? else { break };
            let (line, header) =
                (cells::lex(0, text, true), Sheet::under(text, &options.columns, false));
            if header.is_none() && line.is_empty() {
                self.hashed = self.hashed.take().or_else(|| Some((here, hashed(text, options)?)));
                continue;
            }
            if let Some(at) = self.header_of(text) {
                return Ok(Some(self.take_header(at)));
            }
            self.filled.push(here);
            if let Some(sheet) =
                header.filter(|it| it.width() > 1 || it.is_sure() && !options.pairs)
            {
                if self.headers.iter().all(|it| !it.1.is_sure())
                    && sheet.is_sure()
                    && sheet.heading.roles.iter().flatten().count() > 1
                    && sheet.delimiter != ' '
                {
                    return Ok(Some((here, Form::Sheet(sheet))));
                }
                self.headers.push((here, sheet));
                continue;
            }
            // A row of a wide grid may look like a number and a board, so the grid goes first.
            let may_be_grid = matches!(&line, Line::Rows(rows, _) if rows.len() == 1 && rows[0].could_begin_grid());
            let bare = Sheet::around(text, options).filter(|_| !matches!(line, Line::Label(..)));
            lines = here;
            let item = if bare.is_none() || may_be_grid {
                self.list.step(&mut lines)?
            } else {
                Item::Nothing
            };
            let is_grid = here.up_to(lines).contains(['\r', '\n']);
            match (item, bare) {
                (Item::Nothing | Item::Board(_, Err(_)), Some(sheet)) if !is_grid => {
                    let earlier = self.hashed.take().filter(|it| it.1.delimiter == sheet.delimiter);
                    return Ok(Some((earlier.map_or(here, |it| it.0), Form::Sheet(sheet))));
                }
                (Item::Board(_, draft), _)
                    if draft.is_ok() || resembles_board(here.up_to(lines)) =>
                {
                    // A word above a grid, or `start` with a goal to follow, is a label and no header.
                    let is_start = self
                        .headers
                        .iter()
                        .any(|it| it.0.text().trim().eq_ignore_ascii_case("start"));
                    let is_label =
                        is_grid && !text.contains('"') || is_start && goal_follows(lines)?;
                    self.headers.retain(|(_, sheet)| sheet.width() > 1 || !is_label);
                    return Ok(Some((here, Form::List(List::new(options)))));
                }
                (item, _) => self.bad_boards += usize::from(matches!(item, Item::Board(..))),
            }
        }
        Ok(self.hashed.take().map(|(place, sheet)| (place, Form::Sheet(sheet))))
    }

    /// Of the lines that name the column where `row` has a board, the fullest.
    fn header_of(&mut self, row: &str) -> Option<usize> {
        let holds = |(at, (_, sheet)): (_, &mut (_, Sheet))| {
            let named = sheet.heading.names.iter().filter(|name| !name.is_empty()).count();
            let is_as_wide = sheet.split(row).0.len() == sheet.width();
            let fits = sheet.width() > 1 && (is_as_wide || sheet.delimiter != ' ');
            (fits && sheet.holds_board(row)).then_some((at, (is_as_wide, named)))
        };
        Some(self.headers.iter_mut().enumerate().rev().filter_map(holds).max_by_key(|it| it.1)?.0)
    }

    fn take_header(&mut self, at: usize) -> (Lines<'a>, Form) {
        let (place, sheet) = self.headers.swap_remove(at);
        (place, Form::Sheet(sheet))
    }

    /// The form and its first line. A header stands even if its first board is bad.
    fn conclude(
        &mut self,
        start: Lines<'a>,
        found: Option<(Lines<'a>, Form)>,
        records: &mut Records,
    ) -> Step<(Lines<'a>, Form)> {
        let stands = |(_, sheet): &(_, Sheet)| {
            sheet.delimiter != ' ' && (found.is_none() || sheet.is_sure())
        };
        let (header, columns) = (self.headers.iter().position(stands), &records.options.columns);
        match (found, header) {
            (Some((place, Form::Sheet(sheet))), _) if sheet.has_header() => {
                Ok((place, Form::Sheet(sheet)))
            }
            (_, Some(at)) => Ok(self.take_header(at)),
            (Some(json @ (_, Form::Json(_))), _) => Ok(json),
            _ if *columns != Columns::default() => {
                let names =
                    start.text().split([',', ';', '\t', '|']).map(|it| it.trim().to_owned());
                Err(Stall::Fail(start.number, Mistake::NoBoardColumn(names.collect())))
            }
            (Some((place, Form::Sheet(mut sheet))), _) => {
                records.count = self.list.count;
                Ok((self.first_row(place, &mut sheet)?, Form::Sheet(sheet)))
            }
            (None, _) if self.bad_boards == 0 || self.bad_boards > 1 && self.filled.len() > 2 => {
                self.filled.iter().try_for_each(|&line| cells::expect_text(line, line.text()))?;
                let text = excerpt(start.text().trim(), 24);
                Err(start.fail(format!("{text} is no board, nor does one follow; {FORMS}")))
            }
            _ => {
                if Sheet::under(start.text(), columns, true)
                    .is_some_and(|it| it.delimiter != ' ' && it.width() > 5)
                {
                    records.notice(start.number, Notice::CountingLine);
                }
                Ok((start, Form::List(List::new(&records.options))))
            }
        }
    }

    /// An earlier line that begins as `row` does is a bad row, unless it is a header of unknown names.
    fn first_row(&self, row: Lines<'a>, sheet: &mut Sheet) -> Step<Lines<'a>> {
        let is_word =
            |field: &String| field.trim_start_matches('#').starts_with(char::is_alphabetic);
        let kind = |fields: &[String]| {
            fields.first().map(|it| (is_word(it), it.split_whitespace().count()))
        };
        let sound = sheet.split(row.text()).0;
        for &place in self.filled.iter().filter(|place| place.number < row.number) {
            let fields = sheet.split(place.text()).0;
            let (is_as_wide, is_spaced) = (fields.len() == sound.len(), sheet.delimiter == ' ');
            if is_as_wide && !is_spaced && fields.iter().all(is_word) {
                return Err(Stall::Fail(place.number, Mistake::NoBoardColumn(fields)));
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
fn hashed(text: &str, options: &ReadOptions) -> Option<Sheet> {
    let row = text.strip_prefix('#').filter(|rest| rest.starts_with(char::is_alphanumeric))?;
    Sheet::around(row, options).filter(|sheet| sheet.delimiter != ' ')
}

fn goal_follows(mut lines: Lines) -> Step<bool> {
    while lines.peek()?.is_some_and(|text| text.trim().is_empty()) {
        lines.take()?;
    }
    Ok(matches!(cells::label(lines.text()), Some((Role::Goal, _))))
}
