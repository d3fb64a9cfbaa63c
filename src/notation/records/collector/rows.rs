//! Takes the board and the goal from one row of a CSV-like table, or from one JSON object.
//!
//! The *role* of a column is what it holds, such as the board or the goal. A *notice* is a warning
//! for the user.

use super::{Collector, Entry, OwnGoal, ROWS_SEARCHED_FOR_BOARDS};
use crate::{
    Goal,
    notation::{
        records::{columns::Fields, notice::Notice},
        text::{
            mistake::{Mistake, malformed},
            numbers::resembles_board,
            parse_board::{named_goal, parse_board, parse_board_field},
            role::Role,
        },
    },
};

/// What a row says about its goal.
enum GoalField {
    /// The row has no goal column, so it may still be paired with another row.
    Absent,
    /// The goal column is empty, so the row has the default goal.
    Empty,
    /// The goal column holds a goal, or text that was meant as a goal but is invalid.
    Given(Result<Goal, Mistake>),
}

impl Collector {
    /// Adds one row. `fault` is a mistake that the format's reader has already found in it.
    pub fn add_row(&mut self, line: u64, fields: Fields, fault: Option<Mistake>) {
        if self.cases < ROWS_SEARCHED_FOR_BOARDS {
            self.notice_unused_boards(line, &fields);
        }

        let mut zero_restored = false;
        let goal_field = self.read_goal(line, &fields, &mut zero_restored);
        let board = if let Some(fault) = fault {
            Err(fault)
        } else if self.has_decoding_errors && has_undecodable_field(&fields) {
            Err(Mistake::Undecodable)
        } else if let Some(text) = fields.text(Role::Board) {
            let own_goal = match &goal_field {
                GoalField::Given(Ok(goal)) => Some(goal),
                _ => None,
            };
            parse_board_field(&text, self.options.expected_shape(own_goal), &mut zero_restored)
        } else {
            Err(malformed("there is no \"board\" here; add one"))
        };

        let start = Entry { line, board, label: None, fields: Some(fields), zero_restored };
        match goal_field {
            GoalField::Absent => self.add_entry(start),
            GoalField::Empty => self.push_case(start, None),
            GoalField::Given(goal) => self.push_case(start, Some(OwnGoal { line, goal })),
        }
    }

    /// Reads the goal column of a row. Sets `zero_restored` if it puts back a leading zero.
    fn read_goal(&mut self, line: u64, fields: &Fields, zero_restored: &mut bool) -> GoalField {
        let Some(columns) = fields.schema.columns(Role::Goal) else { return GoalField::Absent };
        let name = &fields.schema.names[columns.start];
        let text = fields.joined(columns);
        if text.trim_matches([' ', ',']).is_empty() {
            return GoalField::Empty;
        }
        let goal = match named_goal(&text) {
            Some(goal) => Ok(goal),
            None => parse_board_field(&text, self.options.size, zero_restored),
        };
        // A column with a name such as `target` or `end` may hold something other than goals.
        if goal.is_err() && !fields.schema.is_certain(Role::Goal) && !resembles_board(&text) {
            self.add_notice(line, Notice::NotAGoal(name.clone()));
            return GoalField::Absent;
        }
        GoalField::Given(goal)
    }

    /// Adds a notice for each column that holds a board but has no role. A group of columns such as
    /// `c0` to `c8`, with one column for each cell, is checked in the same way.
    fn notice_unused_boards(&mut self, line: u64, fields: &Fields) {
        let schema = &fields.schema;
        let single_columns = (0..schema.names.len()).map(|column| column..column + 1);
        for columns in single_columns.chain(schema.cell_runs.iter().cloned()) {
            if schema.is_used(columns.start) {
                continue;
            }
            let name = &schema.names[columns.start];
            let text = fields.joined(columns);
            if resembles_board(&text) && parse_board(&text, None).is_ok() {
                self.add_notice(line, Notice::UnusedBoards(name.clone()));
            }
        }
    }
}

/// Returns whether any field with a role has a character that failed to decode.
fn has_undecodable_field(fields: &Fields) -> bool {
    let mut texts = Role::ALL.into_iter().filter_map(|role| fields.text(role));
    texts.any(|text| text.contains(char::REPLACEMENT_CHARACTER))
}
