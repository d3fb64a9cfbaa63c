//! One try at a batch's open puzzles, on one rung of the ladder.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{ladder::Rung, report_boards};
use crate::{Answer, Limit, Moves, Puzzle, Resources, Result, Search, search::Aids};

/// Starting a search takes about as long as this many of its nodes.
const SET_UP_NODES: u64 = 100;

/// A batch is not judged before it has used this share of its allowance.
const LEAST_SHARE: f64 = 1.0 / 32.0;

pub(super) struct Round<'a> {
    rung: &'a Rung,
    search: Search,
    spent: AtomicU64,
    /// The puzzles answered before this round, so far, and in the end.
    earlier: u64,
    answered: AtomicU64,
    total: u64,
}

impl<'a> Round<'a> {
    pub fn new(rung: &'a Rung, search: Search, answered: u64, total: u64) -> Self {
        Self {
            rung,
            search,
            spent: AtomicU64::new(0),
            earlier: answered,
            answered: answered.into(),
            total,
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// The answer, or `None` if the puzzle should wait for a better table.
    pub fn attempt(&self, puzzle: &Puzzle, resources: &Resources) -> Result<Option<Answer<Moves>>> {
        let mut search = self.search.clone();
        // A limit of the user's is final, unless a full table is to come and can answer anyway.
        let limit = search.limits.nodes.unwrap_or(u64::MAX);
        let allowance = self.allowance().filter(|&nodes| self.rung.below_full || nodes < limit);
        search.limits.nodes = allowance.or(search.limits.nodes);
        let outcome = search.run_with(
            puzzle,
            resources,
            Aids { table: self.rung.table.as_ref(), ..Aids::default() },
        )?;
        self.spent.fetch_add(
            outcome.counters.map_or(0, |counters| counters.generated + SET_UP_NODES),
            Relaxed,
        );
        if allowance.is_some()
            && matches!(outcome.answer, Answer::Limit(stop) if stop.limit == Limit::Nodes)
        {
            return Ok(None);
        }
        report_boards(resources, &self.answered, self.total as usize)?;
        Ok(Some(outcome.answer))
    }

    /// The nodes left for the next puzzle. A batch need not use all of its allowance to show that
    /// it would: it climbs once the puzzles left would cost that much at the rate so far.
    fn allowance(&self) -> Option<u64> {
        let answered = self.answered.load(Relaxed);
        let done_per_left = (answered + 1 - self.earlier) as f64 / (self.total - answered) as f64;
        let share = self.rung.allowance? as f64 * done_per_left.clamp(LEAST_SHARE, 1.0);
        Some((share as u64).saturating_sub(self.spent()))
    }
}
