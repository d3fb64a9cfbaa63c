//! Boards and rows to records, in order: pairing starts with goals, and dropping a table's title.

use super::{
    assemble::Item,
    columns::Fields,
    draft::{Draft, Slip},
    mistake::{Mistake, malformed},
    record::{ReadOptions, Record},
};
use crate::{Board, Puzzle, Shape};

/// The lines above a table's header that are taken for its title.
const MAX_TITLE_LINES: usize = 50;

/// A board's line, the board, and the table's row if it has one.
type Start = (u64, Result<Draft, Slip>, Option<Fields>);

pub(super) struct Records {
    pub options: ReadOptions,
    /// The goal of a lone 3x3, where the options allow one.
    goal_3x3: Option<Board>,
    pub ready: Vec<Record>,
    /// Until the first sound board: the bad records, which may yet prove to be a table's title.
    title: Option<Vec<Record>>,
    /// A start that waits for its goal.
    start: Option<Start>,
    pub cases: u64,
}

impl Records {
    pub fn new(options: ReadOptions) -> Self {
        let goal_3x3 = options.goal_for(Shape::default(), None).ok().filter(|_| !options.pairs);
        Self {
            options,
            goal_3x3,
            ready: Vec::new(),
            title: Some(Vec::new()),
            start: None,
            cases: 0,
        }
    }

    /// Adds a 3x3 without the general route, if the options allow that. Says whether they did.
    #[inline]
    pub fn add_3x3(&mut self, line: u64, start: Board) -> bool {
        let (Some(goal), None) = (&self.goal_3x3, &self.title) else { return false };
        self.cases += 1;
        self.ready.push(Record::new(line, Puzzle::new(start, goal.clone()).map_err(malformed)));
        true
    }

    pub fn finish(&mut self) {
        if let Some((line, ..)) = self.start.take() {
            self.add(Record::new(line, Err(Mistake::NoGoal)));
        }
        self.release_title();
    }

    pub fn add_item(&mut self, item: Item, row: Option<Fields>) {
        let (line, board) = match item {
            Item::Prose(mistake) => return self.add(bad(mistake)),
            Item::Bad(mistake) => (mistake.0, Err(mistake)),
            Item::Board(line, draft) => (line, Ok(draft)),
        };
        let ((line, start, row), goal) = match self.start.take() {
            Some(start) => (start, Some(board)),
            None if self.options.pairs => return self.start = Some((line, board, row)),
            None => ((line, board, row), None),
        };
        let mut record = match (start, goal.transpose()) {
            (Ok(start), Ok(goal)) => {
                Record::new(line, self.options.puzzle(start, goal.map(Draft::into_goal).as_ref()))
            }
            (Err(mistake), _) => bad(mistake),
            (_, Err((line, message))) => bad((line, format!("the goal: {message}"))),
        };
        self.cases += 1;
        record.fields = row.map(Box::new);
        self.add(record);
    }

    pub fn add_row(&mut self, row: Result<Fields, Slip>) {
        match row {
            Ok(row) if self.options.pairs && row.get("goal").is_none() => {
                let parse = || {
                    Draft::parse(row.board().unwrap_or(""), self.options.expected())
                        .map_err(|cause| cause.to_string())
                };
                let draft = row.fault.clone().map_or_else(parse, Err);
                self.add_item(
                    draft.map_or_else(
                        |fault| Item::Bad((row.line, fault)),
                        |draft| Item::Board(row.line, draft),
                    ),
                    Some(row),
                );
            }
            Ok(row) => self.add(self.options.record(row)),
            Err(mistake) => self.add(bad(mistake)),
        }
    }

    fn add(&mut self, record: Record) {
        match &mut self.title {
            Some(title) if record.puzzle.is_err() && title.len() < MAX_TITLE_LINES => {
                title.push(record)
            }
            _ => {
                self.release_title();
                self.ready.push(record);
            }
        }
    }

    pub fn release_title(&mut self) {
        self.ready.extend(self.title.take().into_iter().flatten());
    }

    pub fn drop_title(&mut self) {
        if self.title.take().is_some() {
            self.start = None;
        }
    }
}

fn bad((line, message): Slip) -> Record {
    Record::new(line, Err(Mistake::Malformed(message)))
}
