//! Running a search under the oracle's eye.

use std::{borrow::Borrow, ops::ControlFlow, sync::atomic::AtomicU64, time::Instant};

use rayon::prelude::*;

use super::{Checked, Means, Oracle, borrowed, by_class, report_boards};
use crate::{
    Algorithm, Answer, Board, Expansion, Heuristic, Limits, Moves, Outcome, Puzzle, Result, Search,
    Table, error::invalid, search::Aids,
};

impl Oracle {
    /// Runs `search` on each puzzle, in parallel, and checks each result against the optimum.
    ///
    /// ```
    /// use tilebase::{Algorithm, Answer, Oracle, Puzzle, Search};
    ///
    /// let puzzle = Puzzle::parse("216408753", "spiral")?;
    /// let checked = Oracle::default().solve(&[puzzle], &Search::new(Algorithm::Dfs))?.remove(0);
    /// assert_eq!(checked.outcome.answer.found().unwrap().len(), 46_702);
    /// assert_eq!((checked.distance, checked.breach), (Answer::Found(18), None));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn solve(
        &mut self,
        puzzles: &[impl Borrow<Puzzle>],
        search: &Search,
    ) -> Result<Vec<Checked>> {
        let puzzles = borrowed(puzzles);
        if search.algorithm == Algorithm::Oracle {
            return self.solve_alone(&puzzles, search);
        }
        by_class(&puzzles, |puzzles| {
            let table = self.heuristic_table(puzzles, search)?;
            let (resources, done) = (self.resources(), AtomicU64::new(0));
            let run = |puzzle: &&Puzzle| {
                let outcome = search.run_with(
                    puzzle,
                    resources,
                    Aids { table: table.as_ref(), ..Aids::default() },
                )?;
                report_boards(resources, &done, puzzles.len()).map(|()| outcome)
            };
            let outcomes = puzzles.par_iter().with_max_len(1).map(run).collect::<Result<_>>()?;
            self.check(puzzles, search, outcomes)
        })
    }

    /// Like [`solve`](Self::solve) for one puzzle, and shows `observer` each expansion.
    /// `Break` ends the search with [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn trace(
        &mut self,
        puzzle: &Puzzle,
        search: &Search,
        mut observer: impl FnMut(&Expansion) -> ControlFlow<()>,
    ) -> Result<Checked> {
        if search.algorithm == Algorithm::Oracle {
            return Err(invalid!(
                "the oracle has no expansions to show; choose an algorithm such as astar"
            ));
        }
        let table = self.heuristic_table(&[puzzle], search)?;
        let aids = Aids { table: table.as_ref(), observer: Some(&mut observer), every_path: None };
        let outcome = search.run_with(puzzle, self.resources(), aids)?;
        Ok(self.check(&[puzzle], search, vec![outcome])?.remove(0))
    }

    /// Shows `visit` every shortest path until it says `Break`, and returns their length. Only
    /// the order and the limits of `search` count.
    pub fn all_paths(
        &mut self,
        puzzle: &Puzzle,
        search: &Search,
        mut visit: impl FnMut(Moves) -> ControlFlow<()>,
    ) -> Result<Answer<u32>> {
        // This climbs to whichever table the puzzle is worth.
        let distance = self.answer(&[puzzle], search.limits, search.order)?.remove(0);
        if !matches!(distance, Answer::Found(_)) {
            return Ok(distance);
        }
        let table = self.ladder.rung(puzzle.goal())?.table;
        let search = super::own_search(table.as_ref(), search.limits, search.order);
        let aids = Aids { table: table.as_ref(), observer: None, every_path: Some(&mut visit) };
        Ok(search.run_with(puzzle, self.resources(), aids)?.answer.map(|path| path.len() as u32))
    }

    fn solve_alone(&mut self, puzzles: &[&Puzzle], search: &Search) -> Result<Vec<Checked>> {
        let started = Instant::now();
        let answers: Vec<Answer<Moves>> = self.answer(puzzles, search.limits, search.order)?;
        let time = started.elapsed() / puzzles.len().max(1) as u32;
        let check = |(puzzle, answer): (&&Puzzle, Answer<Moves>)| {
            let distance = answer.as_ref().map(|path| path.len() as u32);
            Checked::new(puzzle, search, Outcome { answer, counters: None, time }, distance)
        };
        Ok(puzzles.iter().zip(answers).map(check).collect())
    }

    fn check(
        &mut self,
        puzzles: &[&Puzzle],
        search: &Search,
        outcomes: Vec<Outcome>,
    ) -> Result<Vec<Checked>> {
        let goal = puzzles[0].goal();
        if outcomes.iter().any(|outcome| outcome.answer != Answer::Unreachable) {
            self.ladder.climb_to_full(goal)?;
        }
        // A check is not worth a long wait, least of all after a search that gave up.
        let any_path = outcomes.iter().any(|outcome| matches!(outcome.answer, Answer::Found(_)));
        let nodes = match (any_path, goal.shape().cells()) {
            (true, ..=16) => 500_000_000,
            _ => 20_000_000,
        };
        let limits = Limits { nodes: Some(nodes), time: search.limits.time, depth: None };
        let distances = self.answer(puzzles, limits, search.order)?;
        let results = puzzles.par_iter().zip(outcomes).zip(distances);
        Ok(results
            .map(|((puzzle, outcome), distance)| Checked::new(puzzle, search, outcome, distance))
            .collect())
    }

    fn heuristic_table(&mut self, puzzles: &[&Puzzle], search: &Search) -> Result<Option<Table>> {
        match puzzles.iter().find(|puzzle| search.algorithm.is_informed() && puzzle.is_solvable()) {
            Some(puzzle) => self.table_for(puzzle.goal(), &search.heuristic),
            None => Ok(None),
        }
    }

    /// The table that `heuristic` reads, if it reads one.
    pub(crate) fn table_for(
        &mut self,
        goal: &Board,
        heuristic: &Heuristic,
    ) -> Result<Option<Table>> {
        match heuristic {
            Heuristic::Exact => self.ladder.require(goal, Means::Full).map(Some),
            Heuristic::Patterns => self.ladder.patterns(goal).map(Some),
            _ => Ok(None),
        }
    }
}
