//! The results of `solve`: a row for a program, or a page for a person.

use std::ops::ControlFlow;

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Algorithm, Answer, Checked, Metric, Moves, Puzzle, Record, Search, Stop};

use super::Solve;
use crate::{
    args::PathArgs, batch, batch::BatchRun, exit_code::Exit, output::Output,
    output::encoder::Value, output::text,
};

pub const COLUMNS: &str = "board,goal,algorithm,heuristic,length,distance,moves,\
    expanded,generated,max_open,lower_bound,status";

/// A longer path shows the boards of only its two ends, of this many moves each.
const LONGEST_SHOWN: usize = 100;
const END_SHOWN: usize = 8;

/// More letters would flood a terminal. A pipe or a file gets them all.
const MOST_ON_A_SCREEN: usize = 10_000;

/// A search's result, or the status of a board that had no search.
pub type Finding<'a> = Result<&'a Checked, Exit>;

pub struct Report<'a> {
    pub options: &'a Solve,
    pub search: &'a Search,
    pub is_after_page: bool,
}

impl Report<'_> {
    pub fn result(&mut self, output: &mut Output, record: &Record, found: Finding) -> Result<()> {
        let page = match (&record.puzzle, found) {
            _ if !output.is_text() && self.options.lists => return Ok(()),
            _ if !output.is_text() => return self.row(output, record, found),
            (Ok(puzzle), Ok(checked)) => self.page(puzzle, checked, output),
            _ => status(found).to_owned(),
        };
        self.gap(output)?;
        self.is_after_page = true;
        output.line(page)
    }

    /// Reports each optimal path of a board for which `first` holds one; as text, one a line.
    pub fn all_paths(
        &mut self,
        job: &mut BatchRun,
        record: &Record,
        first: &mut Checked,
    ) -> Result<()> {
        let (output, mut count, mut written) = (&mut job.output, 0, Ok(()));
        let (Ok(puzzle), Answer::Found(distance)) = (&record.puzzle, first.distance) else {
            return self.result(output, record, Ok(first));
        };
        let listed = job.oracle.all_paths(puzzle, self.search, |path| {
            count += 1;
            written = if output.is_text() {
                output.line(self.options.tuning.spelling.spell(&path))
            } else {
                first.outcome.answer = Answer::Found(path);
                self.row(output, record, Ok(first))
            };
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        if let Answer::Limit(stop) = written.map(|()| listed)? {
            first.outcome.answer = Answer::Limit(stop);
            return self.result(output, record, Ok(first));
        }
        let (paths, moves) = (text::counted(count, "optimal path"), text::moves(distance as usize));
        if output.is_text() { output.line(format_args!("{paths} of {moves}")) } else { Ok(()) }
    }

    fn row(&self, output: &mut Output, record: &Record, found: Finding) -> Result<()> {
        let [id, board, goal] = batch::values(record);
        row(output, [board, goal], (self.search, &self.options.tuning.spelling), found, &[id])
    }

    /// Sets a board's text off from the one before.
    pub fn gap(&mut self, output: &mut Output) -> Result<()> {
        if std::mem::take(&mut self.is_after_page) { output.line("") } else { Ok(()) }
    }

    fn page(&self, puzzle: &Puzzle, checked: &Checked, output: &Output) -> String {
        let optimum = match checked.distance {
            Answer::Found(distance) => format!("; optimal is {distance}"),
            Answer::Limit(Stop { lower_bound, .. }) => {
                format!("; optimal is not known, but at least {}", HumanCount(lower_bound.into()))
            }
            Answer::Unreachable => "; the oracle knows no path".to_owned(),
        };
        let verdict = match &checked.outcome.answer {
            Answer::Found(path) if path.is_empty() => format!("0 moves{optimum}"),
            Answer::Found(path) => {
                let length = match self.search.metric {
                    Metric::Single => text::moves(path.len()),
                    metric => text::both_lengths(path, metric),
                };
                self.path(puzzle, path, output) + "\n\n" + &length + &optimum
            }
            Answer::Unreachable => return Exit::No.status().to_owned(),
            Answer::Limit(stop) => {
                let known = checked.distance.found().map_or("", |_| &optimum);
                format!("limit: at least {}{known}", text::moves(stop.lower_bound as usize))
            }
        };
        let Some(counters) = checked.outcome.counters else { return verdict };
        let [expanded, generated, open] =
            [counters.expanded, counters.generated, counters.max_open].map(HumanCount);
        let work = format!("{expanded} expanded, {generated} generated, at most {open} open");
        format!("{verdict}\n{}: {work}", self.search)
    }

    /// The moves, and the boards along them.
    fn path(&self, puzzle: &Puzzle, path: &Moves, output: &Output) -> String {
        let width = output.width();
        let (spelling, metric) = (&self.options.tuning.spelling, self.search.metric);
        let moves: Vec<_> = metric.split(path).collect();
        let steps = || puzzle.start().steps(path, spelling.lettering.letters, metric);
        let (len, strip) =
            (moves.len(), |skip, take| text::board_strip(steps().skip(skip).take(take), width));
        if self.options.steps || len <= LONGEST_SHOWN {
            return spelling.spell(path) + "\n\n" + &strip(0, len + 1);
        }
        let ends = [&moves[..2 * END_SHOWN], &moves[len - 2 * END_SHOWN..]];
        let letters = if output.is_terminal() && len > MOST_ON_A_SCREEN {
            ends.map(|end| spelling.spell(&end.concat().into_iter().collect())).join("...")
        } else {
            spelling.spell(path)
        };
        let (first, last) = (strip(0, END_SHOWN + 1), strip(len + 1 - END_SHOWN, END_SHOWN));
        let left_out = text::moves(len - 2 * END_SHOWN);
        format!(
            "{letters}\n\n{first}\n\n... {left_out} left out; --steps shows them all ...\n\n{last}"
        )
    }
}

/// The [`COLUMNS`], and then the `last` values.
pub fn row(
    output: &mut Output,
    [board, goal]: [Value; 2],
    (search, spelling): (&Search, &PathArgs),
    found: Finding,
    last: &[Value],
) -> Result<()> {
    let checked = found.ok();
    let answer = checked.map(|checked| &checked.outcome.answer);
    let path = answer.and_then(|answer| answer.as_ref().found());
    let length = path.map(|path| search.metric.length(path) as u64);
    let path = path.map(|path| spelling.spell(path));
    let counters = checked.and_then(|checked| checked.outcome.counters);
    let lower_bound = checked.and_then(|it| match (&it.outcome.answer, it.distance) {
        (Answer::Limit(stop), _) => Some(stop.lower_bound),
        _ if search.algorithm != Algorithm::Beam => None,
        (_, Answer::Limit(stop)) => Some(stop.lower_bound),
        (_, distance) => distance.found(),
    });
    let own = [
        board,
        goal,
        Value::Shown(&search.algorithm),
        Value::shown(search.algorithm.is_informed().then_some(&search.heuristic)),
        length.into(),
        checked.and_then(|checked| checked.distance.found()).into(),
        path.as_deref().map_or(Value::Empty, Value::Word),
        counters.map(|counters| counters.expanded).into(),
        counters.map(|counters| counters.generated).into(),
        counters.map(|counters| counters.max_open).into(),
        lower_bound.into(),
        Value::Word(status(found)),
    ];
    output.row(&[&own, last].concat())
}

fn status(found: Finding) -> &'static str {
    found.map_or_else(|exit| exit, |checked| Exit::of(&checked.outcome.answer)).status()
}
