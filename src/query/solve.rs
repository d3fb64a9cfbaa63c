//! Running a search under the oracle's eye.

use crate::platform::Instant;
use std::{borrow::Borrow, ops::ControlFlow, sync::atomic::AtomicU64};

use rayon::prelude::*;

use super::{Checked, Means, Oracle, Request, batch::by_class, policy, runner::Runner};
use crate::{
    Algorithm, Answer, Board, Expansion, Heuristic, Limit, Limits, Moves, Outcome, Puzzle, Result,
    Search, Table, error::invalid, platform::threads, search::Watch,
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
    pub fn solve(&self, puzzles: &[impl Borrow<Puzzle>], search: &Search) -> Result<Vec<Checked>> {
        self.expect_to_suit(search)?;
        if search.algorithm == Algorithm::Oracle {
            return self.solve_alone(puzzles, search);
        }
        by_class(puzzles, |puzzles| {
            if search.algorithm == Algorithm::Beam {
                return self.check(puzzles, search, self.beam(puzzles, search)?);
            }
            let table = self.heuristic_table(puzzles, search)?;
            let runner = Runner { search, table: table.as_ref(), resources: self.resources() };
            let run = |puzzle: &Puzzle| runner.run(puzzle, Watch::default());
            self.check(puzzles, search, self.search_each(puzzles, run, |outcome| outcome)?)
        })
    }

    /// Like [`solve`](Self::solve), but a puzzle that [is refused](crate::Error::is_refusal), say
    /// because its heuristic can have no table, spoils only its own result.
    pub fn solve_each(
        &self,
        puzzles: &[impl Borrow<Puzzle>],
        search: &Search,
    ) -> Result<Vec<Result<Checked>>> {
        by_class(puzzles, |puzzles| match self.solve(puzzles, search) {
            Err(cause) if cause.is_refusal() && puzzles.len() == 1 => Ok(vec![Err(cause)]),
            Err(cause) if cause.is_refusal() => {
                puzzles.chunks(1).map(|one| Ok(self.solve_each(one, search)?.remove(0))).collect()
            }
            results => Ok(results?.into_iter().map(Ok).collect()),
        })
    }

    /// Like [`solve`](Self::solve) for one puzzle, and shows `observer` each expansion.
    /// `Break` ends the search with [`Error::Cancelled`](crate::Error::Cancelled).
    pub fn trace(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        observer: impl FnMut(&Expansion) -> ControlFlow<()>,
    ) -> Result<Checked> {
        self.watch(puzzle, search, 0, observer)
    }

    /// The same, with so many states of OPEN `listed` in each expansion.
    pub(crate) fn watch(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        listed: usize,
        mut observer: impl FnMut(&Expansion) -> ControlFlow<()>,
    ) -> Result<Checked> {
        if let own @ (Algorithm::Oracle | Algorithm::Beam) = search.algorithm {
            return Err(invalid!(
                "{own} has no expansions to show; choose an algorithm such as astar"
            ));
        }
        self.expect_to_suit(search)?;
        let table = self.heuristic_table(&[puzzle], search)?;
        let runner = Runner { search, table: table.as_ref(), resources: self.resources() };
        let outcome = runner
            .run(puzzle, Watch { observer: Some((&mut observer, listed)), every_path: None })?;
        Ok(self.check(&[puzzle], search, vec![outcome])?.remove(0))
    }

    /// Shows `visit` every shortest path until it says `Break`, and returns their length. Only
    /// the order and the limits of `search` count.
    pub fn all_paths(
        &self,
        puzzle: &Puzzle,
        search: &Search,
        mut visit: impl FnMut(Moves) -> ControlFlow<()>,
    ) -> Result<Answer<u32>> {
        // This climbs to whichever table the puzzle is worth.
        let Search { limits, order, .. } = *search;
        let distance = self.answer(&[puzzle], Request { limits, order })?.remove(0);
        if !matches!(distance, Answer::Found(_)) {
            return Ok(distance);
        }
        let table = self.cache.rung(puzzle.goal())?.table;
        let search = &Search::shortest(table.as_ref(), self.metric(), limits, order);
        let runner = Runner { search, table: table.as_ref(), resources: self.resources() };
        let outcome = runner.run(puzzle, Watch { observer: None, every_path: Some(&mut visit) })?;
        Ok(outcome.answer.map(|path| self.metric().length(&path) as u32))
    }

    /// Runs a search on all puzzles side by side. One that finds the memory taken by the others
    /// goes again alone, so that the threads change no result.
    pub(super) fn search_each<T: Send>(
        &self,
        puzzles: &[&Puzzle],
        run: impl Fn(&Puzzle) -> Result<T> + Sync,
        outcome: impl Fn(&T) -> &Outcome,
    ) -> Result<Vec<T>> {
        let (is_crowded, done) = (threads()? > 1 && puzzles.len() > 1, AtomicU64::new(0));
        let counted = |puzzle: &&Puzzle| {
            let result = run(puzzle)?;
            self.report_board(&done, puzzles.len() as u64).map(|()| result)
        };
        let mut results: Vec<T> =
            puzzles.par_iter().with_max_len(1).map(counted).collect::<Result<_>>()?;
        for (result, puzzle) in results.iter_mut().zip(puzzles).filter(|_| is_crowded) {
            if matches!(outcome(result).answer, Answer::Limit(stop) if stop.limit == Limit::Memory)
            {
                *result = run(puzzle)?;
            }
        }
        Ok(results)
    }

    fn expect_to_suit(&self, search: &Search) -> Result<()> {
        let (own, other) = (self.metric(), search.metric);
        if own != other {
            return Err(invalid!(
                "the search is in the {other}-tile metric, and the oracle in the {own}-tile; give both one metric"
            ));
        }
        if search.algorithm == Algorithm::Oracle { Ok(()) } else { search.validate() }
    }

    fn solve_alone(
        &self,
        puzzles: &[impl Borrow<Puzzle>],
        search: &Search,
    ) -> Result<Vec<Checked>> {
        let started = Instant::now();
        let answers =
            self.answer(puzzles, Request { limits: search.limits, order: search.order })?;
        let time = started.elapsed() / puzzles.len().max(1) as u32;
        let check = |(puzzle, answer): (&Puzzle, Answer<Moves>)| {
            let distance = answer.as_ref().map(|path| self.metric().length(path) as u32);
            Checked::new(puzzle, search, Outcome { answer, counters: None, time }, distance)
        };
        Ok(puzzles.iter().map(Borrow::borrow).zip(answers).map(check).collect())
    }

    fn check(
        &self,
        puzzles: &[&Puzzle],
        search: &Search,
        outcomes: Vec<Outcome>,
    ) -> Result<Vec<Checked>> {
        let goal = puzzles[0].goal();
        let any_search = outcomes.iter().any(|outcome| outcome.answer != Answer::Unreachable);
        if any_search && policy::builds_full(goal.shape()) {
            self.cache.climb(goal, Means::Full)?;
        }
        let has_path = |outcome: &Outcome| matches!(outcome.answer, Answer::Found(_));
        let distances_where = |has_a_path: bool| {
            let part = puzzles.iter().zip(&outcomes).filter(|it| has_path(it.1) == has_a_path);
            let nodes = policy::check_nodes(goal.shape(), search, has_a_path);
            let limits = Limits { nodes, time: search.limits.time, depth: None };
            let part: Vec<_> = part.map(|(puzzle, _)| *puzzle).collect();
            self.answer(&part, Request { limits, order: search.order }).map(Vec::into_iter)
        };
        let (mut found, mut others) = (distances_where(true)?, distances_where(false)?);
        let next = |outcome| if has_path(outcome) { found.next() } else { others.next() };
        let distances: Vec<_> = outcomes.iter().filter_map(next).collect();
        threads()?;
        let results = puzzles.par_iter().zip(outcomes).zip(distances);
        let check = |((puzzle, mut outcome), distance): ((&&Puzzle, Outcome), _)| {
            let mut distance: Answer<u32> = distance;
            // What one of the two has proved holds for both.
            match (&mut outcome.answer, distance) {
                (Answer::Limit(own), Answer::Limit(proved)) => {
                    own.lower_bound = own.lower_bound.max(proved.lower_bound);
                }
                (Answer::Found(path), Answer::Limit(proved))
                    if search.metric.length(path) == proved.lower_bound as usize =>
                {
                    distance = Answer::Found(proved.lower_bound);
                }
                _ => {}
            }
            Checked::new(puzzle, search, outcome, distance)
        };
        Ok(results.map(check).collect())
    }

    fn heuristic_table(&self, puzzles: &[&Puzzle], search: &Search) -> Result<Option<Table>> {
        match puzzles.iter().find(|puzzle| search.algorithm.is_informed() && puzzle.is_solvable()) {
            Some(puzzle) => self.table_for(puzzle.goal(), &search.heuristic),
            None => Ok(None),
        }
    }

    /// The table that `heuristic` reads, if it reads one.
    pub(crate) fn table_for(&self, goal: &Board, heuristic: &Heuristic) -> Result<Option<Table>> {
        match heuristic {
            Heuristic::Exact => self.cache.require(goal, Means::Full).map(Some),
            Heuristic::Patterns => self.cache.patterns(goal).map(Some),
            _ => Ok(None),
        }
    }
}
