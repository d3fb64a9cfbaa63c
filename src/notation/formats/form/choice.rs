//! Weighs the evidence in a sample, and chooses the form of the text.

use super::{
    Form,
    header::{Header, HeaderSearch, find_header},
    list_trial::ListTrial,
    sample::Sample,
    table_trial::{TableTrial, table_of_row_with_hash, try_tables},
};
use crate::notation::{
    formats::{delimited::DelimitedReader, json::JsonReader, list::ListReader},
    records::{Columns, Notice, ReadOptions, StatedCount},
    text::{
        lines::{Lines, ReadResult, Stop, expect_text},
        mistake::{EXCERPT_CHARS, Mistake, excerpt},
        numbers::resembles_board,
    },
};

/// If at least this many valid records come before a header, they are not a part of the title.
const MIN_RECORDS_BEFORE_HEADER: usize = 3;

const ACCEPTED_FORMS: &str =
    "give boards such as 283104765, as lines or grids, or CSV or JSON with a board column";

/// The form that was chosen for a text.
pub(super) struct Choice<'a> {
    pub form: Form,
    /// The position of the header, or else of the first record.
    pub start: Lines<'a>,
    /// The number of cases, if a line before `start` gives it.
    pub count: Option<StatedCount>,
    pub notice: Option<Notice>,
}

impl<'a> Choice<'a> {
    pub fn new(form: Form, start: Lines<'a>) -> Self {
        Self { form, start, count: None, notice: None }
    }

    fn of_header(header: Header<'a>) -> Self {
        Self::new(Form::Delimited(header.table), header.line.start)
    }
}

pub(super) fn choose<'a>(sample: &Sample<'a>, options: &ReadOptions) -> ReadResult<Choice<'a>> {
    let header = find_header(sample, options);
    let sample = match &header {
        HeaderSearch::Found(header) => &sample.before(header.line.start),
        HeaderSearch::Unconfirmed(_) => sample,
    };
    let evidence = Evidence::new(sample, options);
    if let Some(json) = evidence.find_json()? {
        return Ok(json);
    }
    match header {
        HeaderSearch::Found(mut header) => {
            if evidence.outweighs_header(&mut header) {
                evidence.choose_layout()
            } else {
                Ok(Choice::of_header(header))
            }
        }
        HeaderSearch::Unconfirmed(candidates) => {
            if !sample.is_full && !evidence.is_enough(&candidates) {
                return Err(Stop::NeedMoreInput);
            }
            match candidates.into_iter().find(|header| evidence.allows_header(header)) {
                Some(header) => Ok(Choice::of_header(header)),
                None => evidence.choose_layout(),
            }
        }
    }
}

/// How well the layouts with no header read a sample.
struct Evidence<'s, 'a> {
    sample: &'s Sample<'a>,
    options: &'s ReadOptions,
    list: ListTrial<'a>,
    /// The best table, if it reads the sample better than the list does.
    table: Option<TableTrial<'a>>,
    /// Whether the lines are also valid boards if their last number is taken for a distance.
    has_two_readings: bool,
}

impl<'s, 'a> Evidence<'s, 'a> {
    fn new(sample: &'s Sample<'a>, options: &'s ReadOptions) -> Self {
        let list = ListTrial::new(sample, options);
        let mut tables = try_tables(sample, &list, options);
        let valid_rows = |trial: &TableTrial| trial.valid_lines.len();
        let with_distance = tables.iter().filter(|trial| trial.table.has_number_after_cells());
        let rows_with_distance = with_distance.map(valid_rows).max().unwrap_or(0);
        // One line with a number too many is more likely a mistyped board than a board and its
        // distance.
        tables.retain(|trial| !trial.table.has_number_after_cells() || valid_rows(trial) > 1);

        // Of equally good tables, the first is taken.
        let best = tables
            .into_iter()
            .rev()
            .max_by_key(|trial| (valid_rows(trial), trial.whole_rows, trial.doubtful_rows));
        let table =
            best.filter(|trial| valid_rows(trial) > list.valid_lines || list.valid_lines == 0);
        let has_two_readings = table.as_ref().is_some_and(|trial| {
            !trial.table.has_number_after_cells() && rows_with_distance >= valid_rows(trial).max(1)
        });
        Self { sample, options, list, table, has_two_readings }
    }

    fn has_record(&self) -> bool {
        self.table.is_some() || self.list.first_board.is_some()
    }

    /// Returns JSON that begins after a title, or after one broken object.
    fn find_json(&self) -> ReadResult<Option<Choice<'a>>> {
        // A line of JSON may look like a row of a table, and so may a broken line before it.
        let last_line = match &self.table {
            Some(table) => table.valid_lines.get(1).or(table.valid_lines.first()).copied(),
            None => {
                self.list.first_board.filter(|_| self.list.valid_boards > 0).map(|(_, line)| line)
            }
        };
        let starts = self.sample.lines.iter().map(|line| line.start);
        let unread = (!self.has_record()).then_some(self.sample.end);
        for start in starts
            .chain(unread)
            .take_while(|start| last_line.is_none_or(|last| start.number <= last))
        {
            if let Some(json) = JsonReader::detect(start, self.options)? {
                let mut earlier =
                    self.sample.filled_lines().take_while(|line| line.number() < start.number);
                let broken =
                    earlier.find(|line| json.has_objects && line.text.contains(['{', '}']));
                return Ok(Some(Choice::new(
                    Form::Json(json),
                    broken.map_or(start, |line| line.start),
                )));
            }
        }
        Ok(None)
    }

    /// Returns whether the lines before a header are records, and not its title.
    fn outweighs_header(&self, header: &mut Header) -> bool {
        if let Some(trial) = &self.table {
            // A row that fits the header's own columns must not be lost.
            let (table, row) = (&mut header.table, trial.first_row.text);
            let fits_header = table.delimiter() != ' '
                && table.split(row).len() == table.column_count()
                && table.split(row).iter().any(|field| resembles_board(field))
                && table.holds_board(row);
            return fits_header || trial.valid_lines.len() >= MIN_RECORDS_BEFORE_HEADER;
        }
        // On a pipe, a board in the first line is answered before any header can arrive. A file
        // must give the same result. But four digits may be a year.
        let begins_with_board = self.list.first_board.is_some_and(|(text, _)| {
            self.sample.start.rest.trim_start_matches('\n').starts_with(text) && text.len() > 4
        });
        self.list.valid_boards >= MIN_RECORDS_BEFORE_HEADER
            || (begins_with_board && self.list.valid_boards > 0)
    }

    /// Returns whether the form can be chosen now, although more lines may arrive. `headers` are
    /// the lines that could still be confirmed as a header.
    fn is_enough(&self, headers: &[Header]) -> bool {
        if matches!(self.list.stop, Some(Stop::Failed { .. })) {
            return true;
        }
        // Nobody waits for an answer in the middle of a line. A file's last line may lack its line
        // end.
        if !self.sample.end.rest.trim_start_matches('\n').is_empty() {
            return false;
        }
        if self.table.is_some() {
            return !self.list.is_inside_grid;
        }
        let Some((text, _)) = self.list.first_board else { return false };
        // A bad board after a word may be the first row of a table.
        let may_be_row = self.list.valid_boards == 0 && text.starts_with(char::is_alphabetic);
        // `start` above a board is a label if a goal comes next.
        let may_be_label =
            headers.iter().any(|header| header.line.text.trim().eq_ignore_ascii_case("start"));
        let boards = self.list.valid_boards + self.list.bad_boards;
        !may_be_row && (!may_be_label || boards > 1 || self.list.has_goal_label)
    }

    /// Returns whether a line is the header, although no row has a board in the column that it
    /// names.
    fn allows_header(&self, header: &Header) -> bool {
        let table = &header.table;
        if table.delimiter() == ' ' || !self.has_record() {
            return table.delimiter() != ' ';
        }
        let first_record = match (&self.table, self.list.first_board) {
            (Some(trial), _) => {
                return table.is_certain() && header.line.number() < trial.first_row.number();
            }
            (None, Some((text, line))) if header.line.number() < line => text,
            (None, _) => return false,
        };
        // A field in quotes may hold a whole grid.
        let is_list = self.list.valid_boards > 0 && !first_record.contains('"');
        // One word is a label, if a grid or a goal follows it.
        let is_label = self.list.has_goal_label
            || (first_record.contains(['\r', '\n']) && !first_record.contains('"'));
        table.is_certain() && if table.column_count() == 1 { !is_label } else { !is_list }
    }

    /// Chooses between the list and the best table with no header.
    fn choose_layout(mut self) -> ReadResult<Choice<'a>> {
        let start = self.sample.start;
        if self.options.columns != Columns::default() {
            let names = start.peek_or_empty().split([',', ';', '\t', '|']);
            let mistake =
                Mistake::NoBoardColumn(names.map(|name| name.trim().to_owned()).collect());
            return Err(Stop::Failed { line: start.number, mistake });
        }
        if let Some(mut trial) = self.table.take() {
            let first_row = trial.find_start(self.sample, self.options)?;
            let mut choice = Choice::new(Form::Delimited(trial.table), first_row);
            choice.count = self.list.count.filter(|count| count.line < first_row.number);
            choice.notice = self.has_two_readings.then_some(Notice::TwoReadings);
            return Ok(choice);
        }
        if self.list.first_board.is_none() {
            return self.choose_without_boards();
        }
        Ok(self.choose_list(self.list.start))
    }

    fn choose_list(&self, start: Lines<'a>) -> Choice<'a> {
        let mut choice = Choice::new(Form::List(ListReader::new(self.options)), start);
        let as_header =
            DelimitedReader::from_header(start.peek_or_empty(), &self.options.columns, true);
        if as_header.is_some_and(|table| table.delimiter() != ' ' && table.column_count() > 5) {
            choice.notice = Some(Notice::CountingLine);
        }
        choice
    }

    /// Handles a sample in which nothing resembles a board. It is usually the wrong file, and gets
    /// one message. But a short input gets a message for each bad board.
    fn choose_without_boards(mut self) -> ReadResult<Choice<'a>> {
        if let Some(failure @ Stop::Failed { .. }) = self.list.stop.take() {
            return Err(failure);
        }
        for line in &self.sample.lines {
            if let Some(table) = table_of_row_with_hash(line.text, self.options) {
                return Ok(Choice::new(Form::Delimited(table), line.start));
            }
        }
        let is_short = self.list.bad_boards == 1 || self.sample.filled_lines().count() <= 2;
        if self.list.bad_boards > 0 && is_short {
            return Ok(self.choose_list(self.sample.start));
        }

        for line in self.sample.filled_lines() {
            expect_text(line.start, line.text)?;
        }
        // The sample may have ended at a line that is too long.
        if let Err(failure @ Stop::Failed { .. }) = self.sample.end.peek() {
            return Err(failure);
        }
        let start = self.sample.start;
        let quoted = excerpt(start.peek_or_empty().trim(), EXCERPT_CHARS);
        Err(start
            .fail(format!("{quoted} is not a board, and no board follows it; {ACCEPTED_FORMS}")))
    }
}
