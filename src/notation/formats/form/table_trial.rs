//! Tries to read a sample as a table with no header, and records how well that goes.
//!
//! A row is *weak* if it could as well be a title. `CS 3120` is an id and a 2x2 board, and
//! `Example: 283104765` is an id and a 3x3 board.

use super::{
    list_trial::ListTrial,
    sample::{Sample, SampleLine},
};
use crate::notation::{
    answer::is_only_directions,
    formats::delimited::{DelimitedReader, RowFit},
    records::ReadOptions,
    text::{
        lines::{Lines, ReadResult, Stop},
        mistake::Mistake,
        numbers::resembles_board,
    },
};

/// The most layouts that are tried. Only a text with many broken rows suggests more.
const MAX_LAYOUTS: usize = 8;

/// The words that people write in a field that has no value.
const PLACEHOLDERS: [&str; 9] =
    ["absent", "missing", "none", "null", "n/a", "na", "nan", "tbd", "error"];

pub(super) struct TableTrial<'a> {
    pub table: DelimitedReader,
    /// The numbers of the lines whose boards are valid.
    pub valid_lines: Vec<u64>,
    /// The number of lines that have as many fields as the layout.
    pub whole_rows: usize,
    /// The number of rows whose boards are almost valid.
    pub doubtful_rows: usize,
    /// The first row that is valid or almost valid.
    pub first_row: SampleLine<'a>,
    /// The line of a weak row that is taken for a title.
    title_line: Option<u64>,
}

/// Tries each layout that a line of the sample suggests, unless `list` has a certain use for that
/// line.
pub(super) fn try_tables<'a>(
    sample: &Sample<'a>,
    list: &ListTrial,
    options: &ReadOptions,
) -> Vec<TableTrial<'a>> {
    let mut trials: Vec<TableTrial> = Vec::new();
    for line in sample.filled_lines().filter(|line| !list.claims_line(line.number())) {
        if trials.len() >= MAX_LAYOUTS
            || trials.iter().any(|trial| trial.valid_lines.contains(&line.number()))
        {
            continue;
        }
        for table in DelimitedReader::all_without_header(line.text, options) {
            if trials.iter().all(|trial| trial.table != table) {
                trials.extend(TableTrial::new(table, sample, options));
            }
        }
    }
    trials
}

/// Returns the table of which `text` is a row, if `text` only looks like a comment. That is so if
/// its id begins with `#`, as in `#1,283104765`.
pub(super) fn table_of_row_with_hash(text: &str, options: &ReadOptions) -> Option<DelimitedReader> {
    let row = text.strip_prefix('#').filter(|rest| rest.starts_with(char::is_alphanumeric))?;
    let table = DelimitedReader::all_without_header(row, options).into_iter().next()?;
    (table.delimiter() != ' ').then_some(table)
}

impl<'a> TableTrial<'a> {
    /// Reads each line of the sample as a row of `table`. Returns `None` if no line fits.
    fn new(mut table: DelimitedReader, sample: &Sample<'a>, options: &ReadOptions) -> Option<Self> {
        let mut rows: Vec<(SampleLine, RowFit)> =
            sample.filled_lines().map(|&line| (line, table.fit_of(line.text, options))).collect();
        let count = |rows: &[(_, RowFit)], fit| rows.iter().filter(|row| row.1 == fit).count();

        // One weak row proves nothing, but several are a table.
        let mut title_line = None;
        if count(&rows, RowFit::Weak) == 1 {
            let weak = rows.iter().position(|row| row.1 == RowFit::Weak)?;
            let first_valid = rows.iter().position(|row| row.1 == RowFit::Valid);
            rows[weak].1 = match first_valid {
                None => RowFit::Doubtful,
                Some(first_valid) if first_valid < weak => RowFit::Valid,
                Some(_) => {
                    title_line = Some(rows[weak].0.number());
                    RowFit::None
                }
            };
        }

        // A board with no other field counts only after a whole row has shown that this is a table.
        let mut valid_lines = Vec::new();
        for (line, fit) in &rows {
            if matches!(fit, RowFit::Valid | RowFit::Weak)
                || (*fit == RowFit::Bare && !valid_lines.is_empty())
            {
                valid_lines.push(line.number());
            }
        }
        let (first_row, _) =
            *rows.iter().find(|row| !matches!(row.1, RowFit::None | RowFit::Bare))?;
        let doubtful_rows = count(&rows, RowFit::Doubtful);
        let whole_rows = rows.iter().filter(|(line, _)| table.is_whole_row(line.text)).count();
        Some(Self { table, valid_lines, whole_rows, doubtful_rows, first_row, title_line })
    }

    /// Returns where the table begins. An earlier line that looks like a row is a bad record. Lines
    /// before that are a title. Fails if an earlier line is a header whose names are not known.
    pub fn find_start(
        &mut self,
        sample: &Sample<'a>,
        options: &ReadOptions,
    ) -> ReadResult<Lines<'a>> {
        let delimiter = self.table.delimiter();
        let is_row_with_hash = |line: &&SampleLine| {
            table_of_row_with_hash(line.text, options)
                .is_some_and(|table| table.delimiter() == delimiter)
        };
        let mut comments = sample
            .lines
            .iter()
            .filter(|line| !line.is_filled && line.number() < self.first_row.number());
        let first_row = *comments.find(is_row_with_hash).unwrap_or(&self.first_row);

        let model = self.table.split(first_row.text);
        let is_spaced = delimiter == ' ';
        for line in sample.filled_lines().take_while(|line| line.number() < first_row.number()) {
            if self.title_line == Some(line.number()) {
                continue;
            }
            let fields = self.table.split(line.text);
            if !is_spaced
                && fields.len() == model.len()
                && fields.iter().all(|field| is_column_name(field))
            {
                return Err(Stop::Failed {
                    line: line.number(),
                    mistake: Mistake::NoBoardColumn(fields),
                });
            }
            // `Example: 283104765` is a title, but `ann;283104765` is a row with the wrong
            // delimiter.
            let is_like_board = |text: &str| resembles_board(text) && !text.contains(':');
            let has_board =
                is_like_board(line.text) || fields.iter().any(|field| is_like_board(field));
            if has_board || begins_like(&fields, &model, is_spaced) {
                return Ok(line.start);
            }
        }
        Ok(first_row.start)
    }
}

fn is_word(field: &str) -> bool {
    field.trim_start_matches([' ', '#']).starts_with(char::is_alphabetic)
}

/// Returns whether a field could be the name of a column, and is not a path or a mistyped board.
fn is_column_name(field: &str) -> bool {
    let is_placeholder = PLACEHOLDERS.iter().any(|word| field.trim().eq_ignore_ascii_case(word));
    let has_few_digits = field.matches(char::is_numeric).count() < 3;
    is_word(field) && has_few_digits && !is_placeholder && !is_only_directions(field)
}

/// Returns whether `fields` begin as the fields of a good row, `model`, do. The first field must
/// have as many words, and must likewise begin with a letter or not.
fn begins_like(fields: &[String], model: &[String], is_spaced: bool) -> bool {
    let ([first, second, ..], [first_of_model, ..]) = (fields, model) else { return false };
    let kind = |field: &str| (is_word(field), field.split_whitespace().count());
    // Any title can be split at its spaces, so such a row needs more likeness.
    let is_like_spaced_row = fields.len() == model.len() && !is_word(second);
    kind(first) == kind(first_of_model) && (!is_spaced || is_like_spaced_row)
}
