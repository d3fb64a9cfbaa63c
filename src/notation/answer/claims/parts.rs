//! Joins the parts of a path, such as the lines of a list of moves.
//!
//! Two parts are joined only if the text shows that the second continues the first. Otherwise the
//! answer has two paths. So `First try: RD` and `Second try: RD` never become `RDRD`.

use std::mem::discriminant;

use crate::notation::answer::{
    clause::{Announces, Label},
    directions::MAX_MOVES,
    replay::WrittenPath,
};

/// A path in an answer, or one part of a path.
pub(super) struct Part {
    pub path: WrittenPath,
    /// The index of the line, counted from 0. For a joined path, it is the line of the last part.
    pub line: usize,
    /// The label before the part, or else the heading above it.
    pub label: Label,
    /// The label that names this attempt, such as `BFS`.
    pub name: Option<String>,
    /// The number of the step. For a joined path, it is the number of the last step.
    pub step: Option<u64>,
}

impl Part {
    /// Makes the part for a path that has no label.
    pub fn unlabelled(path: WrittenPath, line: usize) -> Self {
        Self { path, line, label: Label::default(), name: None, step: None }
    }

    /// Returns whether the label says that this is the answer's path.
    pub fn is_labelled_as_path(&self) -> bool {
        matches!(self.label.announces, Announces::Path | Announces::PathOrLength)
    }
}

/// A path to which more parts may be added.
struct OpenPath {
    whole: Part,
    part_count: usize,
    /// Whether the last part was one move.
    ends_with_one_move: bool,
    /// Whether a board has come since the last part.
    is_before_board: bool,
}

impl OpenPath {
    fn is_continued_by(&self, part: &Part) -> bool {
        let whole = &self.whole;
        if part.name.is_some() && part.name != whole.name {
            return false;
        }
        if let Some(step) = part.step {
            return whole.step.is_some_and(|last| step > last);
        }
        let are_single_moves = self.ends_with_one_move && part.path.is_one_move();
        if part.label.announces != Announces::Anything {
            return are_single_moves && part.label.text == whole.label.text;
        }
        if part.line == whole.line {
            return true;
        }
        // A list of single moves may be followed by a summary of the same path.
        let is_list = whole.step.is_some() || (self.ends_with_one_move && self.part_count > 1);
        if is_list {
            return are_single_moves && whole.step.is_none();
        }
        are_single_moves || self.is_before_board || part.line == whole.line + 1
    }
}

/// The paths that have been found so far, other than a path of boards.
#[derive(Default)]
pub(super) struct Paths {
    paths: Vec<OpenPath>,
    /// The number of moves in all paths.
    move_count: usize,
}

impl Paths {
    /// Adds `part` to the last path that is written in the same way, or begins a new path. Returns
    /// `None` if there are then too many moves.
    pub fn add(&mut self, part: Part) -> Option<()> {
        self.move_count += part.path.written_moves();
        if self.move_count > MAX_MOVES {
            return None;
        }
        let ends_with_one_move = part.path.is_one_move();
        let is_same_kind =
            |open: &&mut OpenPath| discriminant(&open.whole.path) == discriminant(&part.path);
        // Directions and tiles may alternate, so the path to continue is one of the last two.
        match self.paths.iter_mut().rev().take(2).find(is_same_kind) {
            Some(open) if open.is_continued_by(&part) => {
                open.whole.path.append(part.path);
                open.whole.line = part.line;
                open.whole.step = part.step.or(open.whole.step);
                open.part_count += 1;
                open.ends_with_one_move = ends_with_one_move;
                open.is_before_board = false;
            }
            _ => self.paths.push(OpenPath {
                whole: part,
                part_count: 1,
                ends_with_one_move,
                is_before_board: false,
            }),
        }
        Some(())
    }

    /// Records that a board stands between the parts so far and the next part.
    pub fn note_board(&mut self) {
        for open in self.paths.iter_mut().rev().take(2) {
            open.is_before_board = true;
        }
    }

    /// Returns whether `step` is the number that the last numbered list needs next.
    pub fn expects_step(&self, step: u64) -> bool {
        self.paths.last().is_some_and(|open| open.whole.step.is_some_and(|last| last + 1 == step))
    }

    pub fn into_parts(self) -> Vec<Part> {
        self.paths.into_iter().map(|open| open.whole).collect()
    }
}
