//! Tries to read a sample as a plain list of boards, and records how well that goes.

use std::ops::Range;

use super::sample::Sample;
use crate::notation::{
    formats::list::{Context, FoundBoard, Item, next_item},
    records::{ReadOptions, StatedCount},
    text::{
        lexer::{Line, Row, lex},
        lines::{Lines, Stop},
        numbers::{numbers_in, resembles_board},
        role::Role,
    },
};

/// A number in this range is more likely a year than a tile.
const YEARS: Range<usize> = 1900..2100;

pub(super) struct ListTrial<'a> {
    /// Where the list begins. Any lines before this position are a title.
    pub start: Lines<'a>,
    /// The text and the first line of the first board that is valid, or is only mistyped.
    pub first_board: Option<(&'a str, u64)>,
    pub valid_boards: usize,
    /// The number of lines that the valid boards take.
    pub valid_lines: usize,
    /// The number of invalid boards, including those that hardly look like boards.
    pub bad_boards: usize,
    /// The lines that are certainly not rows of a table.
    pub claimed_lines: Vec<Range<u64>>,
    pub count: Option<StatedCount>,
    pub has_goal_label: bool,
    /// Why the reading stopped before the end of the sample, if it did.
    pub stop: Option<Stop>,
    /// Whether the reading stopped in what may be a grid, because its next row has not arrived.
    pub is_inside_grid: bool,
}

impl<'a> ListTrial<'a> {
    pub fn new(sample: &Sample<'a>, options: &ReadOptions) -> Self {
        let mut trial = Self {
            start: sample.start,
            first_board: None,
            valid_boards: 0,
            valid_lines: 0,
            bad_boards: 0,
            claimed_lines: Vec::new(),
            count: None,
            has_goal_label: false,
            stop: None,
            is_inside_grid: false,
        };
        let mut context = Context::new(options);
        let mut position = sample.start;
        while position.rest.len() > sample.end.rest.len() {
            match next_item(position, &context) {
                Ok((item, end)) => {
                    context = context.after(&item);
                    trial.add(&item, position, end);
                    position = end;
                }
                Err(Stop::End) => break,
                Err(stop) => {
                    let is_waiting = matches!(stop, Stop::NeedMoreInput);
                    trial.is_inside_grid = is_waiting && could_begin_grid(position.peek_or_empty());
                    trial.stop = Some(stop);
                    break;
                }
            }
        }
        trial
    }

    fn add(&mut self, item: &Item, start: Lines<'a>, end: Lines<'a>) {
        match item {
            Item::Board(found) => self.add_board(found, start, end),
            Item::Count(count) => self.count = Some(*count),
            Item::Label(role) => {
                self.has_goal_label |= *role == Role::Goal;
                self.claimed_lines.push(start.number..start.number + 1);
            }
            Item::Decoration | Item::Gap | Item::Prose(_) | Item::Size(_) => {}
        }
    }

    fn add_board(&mut self, found: &FoundBoard, start: Lines<'a>, end: Lines<'a>) {
        let text = start.up_to(end);
        let lines = start.number..end.number.max(start.number + 1);
        let is_grid = text.contains(['\r', '\n']);
        if found.board.is_ok() {
            self.valid_boards += 1;
            self.valid_lines += lines.clone().count();
        } else {
            self.bad_boards += 1;
        }
        if found.board.is_ok()
            || found.label.is_some()
            || (is_grid && could_begin_grid(start.peek_or_empty()))
        {
            self.claimed_lines.push(lines);
        }

        if self.first_board.is_some() {
            return;
        }
        if found.board.is_ok() || resembles_board(text) {
            self.first_board = Some((text, start.number));
        } else if !is_grid && looks_like_title(text) {
            self.start = end;
        }
    }

    pub fn claims_line(&self, number: u64) -> bool {
        self.claimed_lines.iter().any(|lines| lines.contains(&number))
    }
}

fn rows_of(text: &str) -> Vec<Row> {
    match lex(0, text, true) {
        Line::Rows(rows, _) => rows,
        _ => Vec::new(),
    }
}

/// Returns whether a line could be the first row of a grid. A row of a wide grid may also look like
/// an id and a board.
fn could_begin_grid(text: &str) -> bool {
    matches!(&rows_of(text)[..], [row] if row.could_begin_grid())
}

/// Returns whether a line with numbers, which does not resemble a board, is a title such as
/// `2026-12-01` or `Lab 3, 10:30`.
fn looks_like_title(text: &str) -> bool {
    let numbers = numbers_in(text);
    let has_date = numbers.len() > 1 && numbers.iter().any(|number| YEARS.contains(number));
    let has_words = text.contains(|c: char| c.is_alphabetic() || c == ':');
    has_date || (has_words && rows_of(text).iter().any(|row| row.fault.is_some()))
}
