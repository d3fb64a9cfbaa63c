//! Running one search: with the guide that its heuristic names, and within a budget.

use super::{
    guides::with_guide,
    policy::{self, Budget},
};
use crate::{
    Algorithm, Answer, Heuristic, Limit, Limits, Metric, MoveOrder, Moves, Outcome, Puzzle,
    Resources, Result, Search, Table,
    search::{Blind, Guided, Run, Watch},
};

pub(super) struct Runner<'a> {
    pub search: &'a Search,
    /// The table that the heuristic reads.
    pub table: Option<&'a Table>,
    pub resources: &'a Resources,
}

impl Runner<'_> {
    /// Searches to the end, or to the search's own limits.
    pub fn run(&self, puzzle: &Puzzle, watch: Watch<'_>) -> Result<Outcome> {
        self.run_for(puzzle, policy::node_limit(self.search, puzzle.shape()), watch)
    }

    /// What it cost in nodes, and the answer unless a trial ran out first.
    pub fn attempt(&self, puzzle: &Puzzle, budget: Budget) -> Result<(u64, Option<Answer<Moves>>)> {
        let Outcome { answer, counters, .. } = match budget {
            Budget::Final => self.run(puzzle, Watch::default())?,
            Budget::Trial(nodes) => self.run_for(puzzle, nodes, Watch::default())?,
        };
        let ran_out = matches!(answer, Answer::Limit(stop) if stop.limit == Limit::Nodes);
        let cost = counters.map_or(0, |counters| counters.generated + policy::SET_UP_NODES);
        Ok((cost, (budget == Budget::Final || !ran_out).then_some(answer)))
    }

    fn run_for(&self, puzzle: &Puzzle, max_nodes: u64, watch: Watch<'_>) -> Result<Outcome> {
        let Self { search, table, resources } = *self;
        search.validate()?;
        if !puzzle.is_solvable() {
            return Ok(Outcome::UNREACHABLE);
        }
        let run = Run { search, puzzle, resources, max_nodes, watch };
        if search.algorithm.is_informed() {
            with_guide(search, puzzle.goal(), table, run)?
        } else {
            run.guided_by(&Blind)
        }
    }
}

impl Search {
    /// Searches, with no check on the result. Anything that needs a table fails here, and runs
    /// under [`Oracle::solve`](crate::Oracle::solve).
    pub fn run(&self, puzzle: &Puzzle, resources: &Resources) -> Result<Outcome> {
        Runner { search: self, table: None, resources }.run(puzzle, Watch::default())
    }

    /// The oracle's own: IDA* on the best that `table` offers.
    pub(super) fn shortest(
        table: Option<&Table>,
        metric: Metric,
        limits: Limits,
        order: MoveOrder,
    ) -> Self {
        let heuristic = match table {
            Some(table) if table.is_full() => Heuristic::Exact,
            Some(_) => Heuristic::Patterns,
            None if metric == Metric::Single => Heuristic::LinearConflict,
            None => Heuristic::Crossings,
        };
        Self { heuristic, order, limits, metric, ..Self::new(Algorithm::IdaStar) }
    }
}
