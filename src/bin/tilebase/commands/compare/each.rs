//! `--each`: a row for each board and search.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Answer, Checked, Puzzle, Search};

use crate::{
    args::PathArgs,
    commands::solve::report::{self, Finding},
    exit_code::Exit,
    output::Output,
    output::encoder::Value,
    output::text,
};

pub struct Each<'a> {
    pub searches: &'a [Search],
    pub spelling: &'a PathArgs,
    /// A table of text is aligned once it is whole.
    pub lines: Vec<Vec<String>>,
}

impl Each<'_> {
    /// A board that could not be read has no `results`.
    pub fn add(
        &mut self,
        output: &mut Output,
        [id, board, goal]: [Value; 3],
        results: Option<(&Puzzle, &[Checked])>,
    ) -> Result<()> {
        for (at, search) in self.searches.iter().enumerate() {
            let found: Finding = results.map(|(_, results)| &results[at]).ok_or(Exit::Bad);
            if output.is_text() {
                self.lines
                    .extend(results.map(|(puzzle, results)| line(puzzle, search, &results[at])));
                continue;
            }
            let weight = Value::real(search.algorithm.is_weighted().then_some(search.weight));
            let seconds =
                found.ok().map(|checked| Value::Seconds(checked.outcome.time.as_secs_f64()));
            let last = [weight, seconds.unwrap_or(Value::Empty), id];
            report::row(output, [board, goal], (search, self.spelling), found, &last)?;
        }
        Ok(())
    }

    pub fn finish(self, output: &mut Output) -> Result<()> {
        if self.lines.is_empty() {
            return Ok(());
        }
        let headings = ["board", "search", "length", "distance", "expanded", "time"];
        output.line(text::table(&headings, self.lines.into_iter(), 2, usize::MAX))
    }
}

fn line(
    puzzle: &Puzzle,
    search: &Search,
    Checked { outcome, distance, .. }: &Checked,
) -> Vec<String> {
    let count = |count: Option<u64>| count.map_or(String::new(), |it| HumanCount(it).to_string());
    let length = match &outcome.answer {
        Answer::Found(path) => count(Some(search.metric.length(path) as u64)),
        other => Exit::of(other).status().into(),
    };
    let (optimal, expanded) =
        (distance.found().map(u64::from), outcome.counters.map(|it| it.expanded));
    let (board, search) = (puzzle.start().to_string(), search.to_string());
    vec![board, search, length, count(optimal), count(expanded), text::time(outcome.time)]
}
