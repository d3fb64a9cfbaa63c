//! The results of `solve`: a row for a program, or a page for a person.

use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Answer, Checked, Moves, Puzzle, Record, Search};

use super::Solve;
use crate::{Exit, Job, Output, Value, job, text};

pub const COLUMNS: [&str; 12] = [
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
    pub options: &'a Solve,
    pub search: &'a Search,
    pub pages: u64,
}

impl Report<'_> {
    /// Reports a search's result, or the status of a board that had no search.
    pub fn result(
        &mut self,
        output: &mut Output,
        record: &Record,
        checked: Result<&Checked, Exit>,
    ) -> Result<()> {
        if !output.is_text() {
            return self.row(output, record, checked);
        }
        let page = match (&record.puzzle, checked) {
            (Ok(puzzle), Ok(checked)) => self.page(puzzle, checked, output.width()),
            _ => checked.err().unwrap_or(Exit::Bad).status().to_owned(),
        };
        self.pages += 1;
        output.line(format_args!("{}{page}", if self.pages > 1 { "\n" } else { "" }))
    }

    /// Reports each optimal path of a board for which `checked` holds the first; as text, one a line.
    pub fn all_paths(
        &mut self,
        job: &mut Job<'_>,
        record: &Record,
        puzzle: &Puzzle,
        checked: &mut Checked,
    ) -> Result<()> {
        let (output, mut count, mut written) = (&mut job.output, 0, Ok(()));
        let Answer::Found(distance) = checked.distance else {
            return self.result(output, record, Ok(checked));
        };
        let listed = job.oracle.all_paths(puzzle, self.search, |path| {
            count += 1;
            written = if output.is_text() {
                output.line(self.options.tuning.spelling.spell(&path))
            } else {
                checked.outcome.answer = Answer::Found(path);
                self.row(output, record, Ok(checked))
            };
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written?;
        if let Answer::Limit(stop) = listed {
            checked.outcome.answer = Answer::Limit(stop);
            return self.result(output, record, Ok(checked));
        }
        let (paths, moves) = (text::counted(count, "optimal path"), text::moves(distance as usize));
        if output.is_text() { output.line(format_args!("{paths} of {moves}")) } else { Ok(()) }
    }

    fn row(
        &self,
        output: &mut Output,
        record: &Record,
        result: Result<&Checked, Exit>,
    ) -> Result<()> {
        let checked = result.ok();
        let answer = checked.map(|checked| &checked.outcome.answer);
        let path = answer.and_then(|answer| answer.as_ref().found());
        let path = path.map(|path| self.options.tuning.spelling.spell(path));
        let counters = checked.and_then(|checked| checked.outcome.counters);
        let lower_bound =
            if let Some(Answer::Limit(stop)) = answer { Some(stop.lower_bound) } else { None };
        let [id, board, goal] = job::values(record);
        output.row(&[
            board,
            goal,
            Value::Shown(&self.search.algorithm),
            Value::shown(self.search.algorithm.is_informed().then_some(&self.search.heuristic)),
            path.as_ref().map(|path| path.len() as u64).into(),
            checked.and_then(|checked| checked.distance.found()).into(),
            Value::shown(path.as_ref()),
            counters.map(|counters| counters.expanded).into(),
            counters.map(|counters| counters.generated).into(),
            counters.map(|counters| counters.max_open).into(),
            lower_bound.into(),
            Value::Text(
                result.map_or_else(|exit| exit, |it| Exit::of(&it.outcome.answer)).status(),
            ),
            id,
        ])
    }

    fn page(&self, puzzle: &Puzzle, checked: &Checked, width: usize) -> String {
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
                format!(
                    "{}\n\n{}; {optimum}",
                    self.path(puzzle, path, width),
                    text::moves(path.len())
                )
            }
            Answer::Unreachable => return Exit::No.status().to_owned(),
            Answer::Limit(stop) => {
                let known =
                    checked.distance.found().map_or(String::new(), |_| format!("; {optimum}"));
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
    fn path(&self, puzzle: &Puzzle, path: &Moves, width: usize) -> String {
        let letters = self.options.tuning.spelling.spell(path).to_string();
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
