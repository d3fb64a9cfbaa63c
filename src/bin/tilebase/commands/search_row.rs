//! Defines the output row that describes one search on one board. Both `solve` and `compare --each`
//! write such rows.

use tilebase::{Algorithm, Answer, Checked, Counters, Heuristic, Moves, Search};

use crate::{
    args::PathArgs,
    batch::PuzzleColumns,
    exit_code::Exit,
    output::{Columns, Row, Value},
};

/// The result of a search. If the board could not be searched, this is the exit code that says why.
pub type SearchResult<'a> = Result<&'a Checked, Exit>;

/// Returns the word for the `status` column.
pub fn status(result: SearchResult) -> &'static str {
    match result {
        Ok(checked) => Exit::of_answer(&checked.outcome.answer).status(),
        Err(outcome) => outcome.status(),
    }
}

/// Returns the heuristic of `search`, or `None` if its algorithm uses none.
pub fn heuristic_used(search: &Search) -> Option<&Heuristic> {
    search.algorithm.is_informed().then_some(&search.heuristic)
}

/// Returns the weight of `search`, or `None` if its algorithm uses none.
pub fn weight_used(search: &Search) -> Option<f64> {
    search.algorithm.is_weighted().then_some(search.weight)
}

/// The output row for one search on one board. Only `compare --each` shows the columns `weight` and
/// `seconds`.
pub struct SearchRow<'a> {
    puzzle: PuzzleColumns<'a>,
    search: &'a Search,
    result: SearchResult<'a>,
    /// The path as letters, if one was found.
    moves: Option<String>,
}

impl Row for SearchRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("board", |row| row.puzzle.board.into());
        columns.add("goal", |row| row.puzzle.goal.into());
        columns.add("algorithm", |row| Value::Display(&row.search.algorithm));
        columns.add("heuristic", |row| Value::display(heuristic_used(row.search)));
        columns.add("length", |row| row.length().into());
        columns.add("distance", |row| row.distance().into());
        columns.add("moves", |row| Value::word(row.moves.as_deref()));
        columns.add("expanded", |row| row.counters().map(|counters| counters.expanded).into());
        columns.add("generated", |row| row.counters().map(|counters| counters.generated).into());
        columns.add("max_open", |row| row.counters().map(|counters| counters.max_open).into());
        columns.add("lower_bound", |row| row.lower_bound().into());
        columns.add("status", |row| Value::Word(status(row.result)));
        columns.add_optional("weight", |row| weight_used(row.search).into());
        columns.add_optional("seconds", |row| {
            row.result.ok().map(|checked| checked.outcome.time).into()
        });
        columns.add_optional("id", |row| Value::user_text(row.puzzle.id));
    }
}

impl<'a> SearchRow<'a> {
    pub fn new(
        puzzle: PuzzleColumns<'a>,
        search: &'a Search,
        result: SearchResult<'a>,
        path_args: &PathArgs,
    ) -> Self {
        let moves = found_path(result).map(|path| path_args.format(path));
        Self { puzzle, search, result, moves }
    }

    /// Returns the length of the path that the search found.
    fn length(&self) -> Option<usize> {
        found_path(self.result).map(|path| self.search.metric.length(path))
    }

    /// Returns the length of a shortest path, if the oracle knows it.
    fn distance(&self) -> Option<u32> {
        self.result.ok()?.distance.found()
    }

    fn counters(&self) -> Option<Counters> {
        self.result.ok()?.outcome.counters
    }

    /// Returns a lower bound on the distance: no path can be shorter. There is a bound only if a
    /// limit stopped the search, or if the algorithm is beam search.
    fn lower_bound(&self) -> Option<u32> {
        let checked = self.result.ok()?;
        if let Answer::Limit(stop) = checked.outcome.answer {
            return Some(stop.lower_bound);
        }
        if self.search.algorithm != Algorithm::Beam {
            return None;
        }
        match checked.distance {
            Answer::Limit(stop) => Some(stop.lower_bound),
            distance => distance.found(),
        }
    }
}

fn found_path(result: SearchResult<'_>) -> Option<&Moves> {
    result.ok()?.outcome.answer.as_ref().found()
}
