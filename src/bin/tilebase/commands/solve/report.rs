//! The results of `solve`: a row for a program, or a page for a person.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Answer, Checked, Moves, Puzzle, Record, Search};

use super::Solve;
use crate::{
    input::{self, Input},
    output::Output,
    rows::{Cell, Rows},
    status::Exit,
    text,
};

const COLUMNS: [&str; 12] = [
    "board",
    "goal",
    "algorithm",
    "heuristic",
    "length",
    "distance",
    "moves",
    "expanded",
    "generated",
    "max_open",
    "lower_bound",
    "status",
];

/// A longer path shows only its two ends, of this many moves each.
const LONGEST_SHOWN: usize = 100;
const END_SHOWN: usize = 8;

pub struct Report<'a> {
    options: &'a Solve,
    search: &'a Search,
    output: Output,
    rows: Rows,
    pages: u64,
}

impl<'a> Report<'a> {
    pub fn new(options: &'a Solve, search: &'a Search) -> Result<Self> {
        let output = options.destination.open(&COLUMNS)?;
        Ok(Self { options, search, rows: output.rows(), output, pages: 0 })
    }

    /// Reports a search's result, or the status of a board that had no search.
    pub fn result(&mut self, record: &Record, checked: Result<&Checked, Exit>) -> Result<()> {
        if self.rows.is_text() {
            let page = match (&record.puzzle, checked) {
                (Ok(puzzle), Ok(checked)) => self.page(puzzle, checked),
                _ => checked.err().unwrap_or(Exit::Bad).status().to_owned(),
            };
            self.rows.line(format_args!("{}{page}", if self.pages > 0 { "\n" } else { "" }))?;
            self.pages += 1;
        } else {
            self.row(record, checked)?;
        }
        self.output.drain(&mut self.rows)
    }

    /// As text, a list of all paths has one a line.
    pub fn one_of_all(&mut self, record: &Record, checked: &Checked) -> Result<()> {
        match &checked.outcome.answer {
            Answer::Found(path) if self.rows.is_text() => {
                self.rows.line(format_args!("{}", self.options.tuning.spelling.spell(path)))?;
                self.output.drain(&mut self.rows)
            }
            _ => self.result(record, Ok(checked)),
        }
    }

    pub fn count_of_all(&mut self, count: u64, distance: u32) -> Result<()> {
        if self.rows.is_text() {
            let (paths, moves) =
                (text::counted(count, "optimal path"), text::moves(distance as usize));
            self.rows.line(format_args!("{paths} of {moves}"))?;
        }
        Ok(())
    }

    /// Writes out what is answered, and only then waits for more boards.
    pub fn next_batch(&mut self, input: &mut Input) -> Result<Option<Vec<Record>>> {
        self.output.write(std::mem::replace(&mut self.rows, self.output.rows()))?;
        let records = input.batch_for(&mut self.output)?;
        self.rows = self.output.rows();
        Ok(records)
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish()
    }

    fn row(&mut self, record: &Record, result: Result<&Checked, Exit>) -> Result<()> {
        let checked = result.ok();
        let answer = checked.map(|checked| &checked.outcome.answer);
        let path = answer.and_then(|answer| answer.as_ref().found());
        let path = path.map(|path| self.options.tuning.spelling.spell(path));
        let counters = checked.and_then(|checked| checked.outcome.counters);
        let lower_bound =
            if let Some(Answer::Limit(stop)) = answer { Some(stop.lower_bound) } else { None };
        let [id, board, goal] = input::cells(record);
        self.rows.row(&[
            board,
            goal,
            Cell::Shown(&self.search.algorithm),
            Cell::shown(self.search.algorithm.is_informed().then_some(&self.search.heuristic)),
            path.as_ref().map(|path| path.len() as u64).into(),
            checked.and_then(|checked| checked.distance.found()).into(),
            Cell::shown(path.as_ref()),
            counters.map(|counters| counters.expanded).into(),
            counters.map(|counters| counters.generated).into(),
            counters.map(|counters| counters.max_open).into(),
            lower_bound.into(),
            Cell::Shown(&result.err().unwrap_or(Exit::of(answer)).status()),
            id,
        ])
    }

    fn page(&self, puzzle: &Puzzle, checked: &Checked) -> String {
        let optimum = match checked.distance {
            Answer::Found(distance) => format!("optimal is {distance}"),
            Answer::Limit(stop) => {
                format!("optimal is out of reach, but at least {}", stop.lower_bound)
            }
            Answer::Unreachable => "the oracle knows no path".to_owned(),
        };
        let verdict = match &checked.outcome.answer {
            Answer::Found(path) if path.is_empty() => format!("0 moves; {optimum}"),
            Answer::Found(path) => {
                format!("{}\n\n{}; {optimum}", self.path(puzzle, path), text::moves(path.len()))
            }
            Answer::Unreachable => return Exit::No.status().to_owned(),
            Answer::Limit(stop) => {
                let known = if checked.distance.found().is_some() {
                    format!("; {optimum}")
                } else {
                    String::new()
                };
                format!("limit: at least {}{known}", text::moves(stop.lower_bound as usize))
            }
        };
        let Some(counters) = checked.outcome.counters else { return verdict };
        let [expanded, generated, open] =
            [counters.expanded, counters.generated, counters.max_open].map(HumanCount);
        format!(
            "{verdict}\n{}: {expanded} expanded, {generated} generated, at most {open} open",
            self.search
        )
    }

    /// The moves, and the boards along them.
    fn path(&self, puzzle: &Puzzle, path: &Moves) -> String {
        let (letters, width) =
            (self.options.tuning.spelling.spell(path).to_string(), self.output.width());
        let whole = self.options.steps || path.len() <= LONGEST_SHOWN;
        let steps =
            text::steps(puzzle.start(), path, self.options.tuning.spelling.lettering.letters);
        let is_shown = |done: usize| whole || done <= END_SHOWN || done + END_SHOWN > path.len();
        let boards: Vec<_> =
            steps.enumerate().filter(|(done, _)| is_shown(*done)).map(|(_, step)| step).collect();
        if whole {
            let lines = (0..letters.len())
                .step_by(width)
                .map(|at| &letters[at..letters.len().min(at + width)]);
            return format!(
                "{}\n\n{}",
                lines.collect::<Vec<_>>().join("\n"),
                text::strip(&boards, width)
            );
        }
        let (first, last) = boards.split_at(boards.len().min(END_SHOWN + 1));
        format!(
            "{}...{}\n\n{}\n\n... {} left out; --steps shows them all ...\n\n{}",
            &letters[..2 * END_SHOWN],
            &letters[letters.len() - 2 * END_SHOWN..],
            text::strip(first, width),
            text::moves(path.len() - 2 * END_SHOWN),
            text::strip(last, width),
        )
    }
}
