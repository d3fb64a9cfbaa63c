//! Matches start boards with their goals.
//!
//! Two consecutive boards make a pair if one of them has a label such as `Goal:`. The goal may come
//! first or second. With the option `pairs`, boards need no labels: they alternate between a start
//! and its goal.
//!
//! A board that may be the first of a pair waits until the next board is read. The waiting board is
//! called the *pending* board.

use super::{Collector, Entry, OwnGoal, Unpaired};
use crate::notation::{
    records::notice::Notice,
    text::{
        mistake::{Mistake, malformed},
        parse_board::ParsedBoard,
        role::Role,
    },
};

impl Entry {
    fn is_labelled_goal(&self) -> bool {
        self.label == Some(Role::Goal)
    }

    /// Marks the entry as invalid with this mistake. An entry that is already invalid keeps its
    /// first mistake.
    fn reject(&mut self, mistake: Mistake) {
        if self.board.is_ok() {
            self.board = Err(mistake);
        }
    }
}

impl Collector {
    /// Adds a board that has no other fields, or the mistake that was found in such a board.
    /// `label` says whether a label marked the board as a start or as a goal.
    pub fn add_board(
        &mut self,
        line: u64,
        board: Result<ParsedBoard, Mistake>,
        label: Option<Role>,
    ) {
        self.add_entry(Entry { line, board, label, fields: None, zero_restored: false });
    }

    /// Pairs `entry` with the pending board if they belong together. Otherwise `entry` becomes the
    /// pending board, or a record of its own.
    pub(super) fn add_entry(&mut self, entry: Entry) {
        if let Some(pending) = self.pending.take() {
            if pending.is_labelled_goal() && self.can_be_start_after_goal(&entry) {
                self.push_pair(entry, pending);
                return;
            }
            if !pending.is_labelled_goal() && self.can_be_goal_after_start(&entry) {
                self.push_pair(pending, entry);
                return;
            }
            self.push_unpaired(pending);
        }
        if entry.label.is_some() || self.options.pairs {
            self.pending = Some(entry);
        } else {
            self.push_unpaired(entry);
        }
    }

    /// Returns whether `entry` can be the start board for the goal that came just before it.
    fn can_be_start_after_goal(&self, entry: &Entry) -> bool {
        // Suppose that earlier starts had no label, and have become records without a goal. Then
        // this goal was meant for the start before it. It must not be given to the next unlabelled
        // start.
        let has_unlabelled_starts = self.first_unpaired.is_some_and(|first| !first.has_label);
        !entry.is_labelled_goal() && (entry.label.is_some() || !has_unlabelled_starts)
    }

    /// Returns whether `entry` can be the goal of a start that came just before it.
    fn can_be_goal_after_start(&self, entry: &Entry) -> bool {
        entry.is_labelled_goal() || (entry.label.is_none() && self.options.pairs)
    }

    /// Queues the record of a start and its goal.
    fn push_pair(&mut self, start: Entry, goal: Entry) {
        if let Some(unpaired) = self.first_unpaired {
            self.add_notice(unpaired.line, Notice::LoneStart);
        }
        self.has_pairs = true;
        self.push_case(start, Some(OwnGoal { line: goal.line, goal: goal.board }));
    }

    /// Queues the record of a board that is not part of a pair. The record is invalid if the board
    /// is a goal. It is also invalid if the board is a start and the input is in pairs.
    fn push_unpaired(&mut self, mut entry: Entry) {
        if entry.is_labelled_goal() {
            entry.reject(malformed("this goal has no start; give it one, with the label Start"));
        } else if self.options.pairs || self.has_pairs {
            entry.reject(Mistake::NoGoal);
        }
        if self.first_unpaired.is_none() {
            self.first_unpaired =
                Some(Unpaired { line: entry.line, has_label: entry.label.is_some() });
        }
        self.push_case(entry, None);
    }

    /// Handles the end of the input. A pending board becomes a record.
    ///
    /// `is_list` says that the input is a plain list of boards. If the boards of such a list seem
    /// to be pairs of a start and its goal, this adds a warning.
    pub fn finish(&mut self, is_list: bool) {
        if let Some(pending) = self.pending.take() {
            self.push_unpaired(pending);
        }
        let Some(Unpaired { line, has_label: false }) = self.first_unpaired else { return };
        let stated_cases = self.stated_count.map(|stated| stated.cases);
        let could_be_pairs = is_list
            && self.cases.is_multiple_of(2)
            && !self.has_pairs
            && !self.has_invalid_case
            && self.options.goal.is_none()
            && stated_cases != Some(self.cases);
        if !could_be_pairs {
            return;
        }
        if self.cases == 2 {
            self.add_notice(line, Notice::TwoBoards);
        } else if !self.has_solvable_case || stated_cases == Some(self.cases / 2) {
            self.add_notice(line, Notice::MayBePairs);
        }
    }

    /// Returns the pending board as it was written, if it is the only thing that has been read.
    pub fn into_only_pending_board(self) -> Option<Result<ParsedBoard, Mistake>> {
        let pending = self.pending?;
        self.latest_records.is_empty().then_some(pending.board)
    }
}
