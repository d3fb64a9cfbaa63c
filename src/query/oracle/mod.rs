//! The public type [`Oracle`]. This file has its settings, and the other files have its queries.
//!
//! | Module | What it answers |
//! |---|---|
//! | [`distances`] | the distance and the shortest path of a puzzle |
//! | [`flat`] | the distances of boards that are given as the rows of a matrix |
//! | [`whole_space`] | the distances of all boards to one goal, and their histogram |
//! | [`best_moves`] | which first moves begin a shortest path |
//! | [`losses`] | which moves of a given path are wasted |
//! | [`solve`], [`beam`] | the outcome of a search that the user chose |
//! | [`check`] | whether such an outcome is right |
//!
//! They all rely on [`batch`], which answers many puzzles by lookup or by search, and on
//! [`options`], which says what a query asks for.

mod batch;
mod beam;
mod best_moves;
mod check;
mod distances;
mod flat;
mod losses;
mod options;
mod solve;
mod whole_space;

use std::ops::ControlFlow;

use self::options::QueryOptions;
use super::{cache::Cache, policy};
use crate::{Limits, Metric, Progress, Resources, Shape, Table};

/// Gives exact distances and shortest paths for puzzles of any shape, and checks other searches.
///
/// The oracle chooses its own method. It begins by searching without a table, and builds a table
/// only once its searches have cost about as much as that table will. Small boards get a table at
/// once. The tables stay in memory, and nothing is written to disk.
///
/// Threads can share one oracle, and so can the tasks of a `rayon` pool. However many of them ask,
/// each table is built only once, as long as there is memory to keep it.
///
/// A puzzle that is not solvable, and a search that reaches a limit, are both
/// [`Answer`](crate::Answer)s and not errors. Any query fails if the user cancels it, if a table
/// that was given is unreadable or damaged, or if [`use_table`](Self::use_table) rules out its
/// goal.
#[derive(Debug, Default)]
pub struct Oracle {
    /// The options of each query that brings none of its own.
    options: QueryOptions,
    cache: Cache,
}

impl Oracle {
    /// Returns an oracle that stays within the memory budget of `resources`, and reports progress
    /// to its callback. The oracle starts in the single-tile metric, with no tables.
    pub fn new(resources: Resources) -> Self {
        Self { options: QueryOptions::default(), cache: Cache::new(resources) }
    }

    /// Sets the limits of the search for each distance or path.
    ///
    /// These do not apply to [`solve`](Self::solve), which uses the limits of its
    /// [`Search`](crate::Search).
    pub fn set_limits(&mut self, limits: Limits) {
        self.options.limits = limits;
    }

    /// Makes the oracle count moves in `metric`. If that changes the metric, the oracle drops the
    /// tables that it has built.
    ///
    /// ```
    /// use tilebase::{Answer, Metric, Oracle, Puzzle};
    ///
    /// let mut oracle = Oracle::default();
    /// oracle.set_metric(Metric::Multi);
    /// assert_eq!(oracle.distance(&Puzzle::parse("867254301", "last")?)?, Answer::Found(20));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn set_metric(&mut self, metric: Metric) {
        self.cache.set_metric(metric);
    }

    /// Returns the metric in which the oracle counts moves. The default is the single-tile metric.
    pub fn metric(&self) -> Metric {
        self.cache.metric()
    }

    /// Makes the oracle answer from `table`, in place of any tables that it was given before. From
    /// then on, a query fails if `table` does not serve its goal or the oracle's metric.
    pub fn use_table(&mut self, table: Table) {
        self.cache.use_only(table);
    }

    /// Makes the oracle answer from `table` for the goals that it serves. The oracle treats all
    /// other goals as it did before.
    pub fn add_table(&mut self, table: Table) {
        self.cache.add_stored(table);
    }

    /// Returns the oracle's memory budget and progress callback.
    pub fn resources(&self) -> &Resources {
        &self.cache.resources
    }

    /// Returns an oracle that shares this one's tables and memory budget, but reports its progress
    /// to `callback`. With it you can follow or cancel one call, while other calls go on.
    #[must_use]
    pub fn with_progress(
        &self,
        callback: impl Fn(Progress<'_>) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        let mut cache = self.cache.clone();
        cache.resources = cache.resources.on_progress(callback);
        Self { options: self.options, cache }
    }

    /// Returns whether the oracle can find the distance of any board of `shape` within seconds. It
    /// can for up to 16 cells, or up to 12 in the multi-tile metric.
    pub fn is_in_reach(&self, shape: Shape) -> bool {
        policy::solves_every_board_quickly(shape, self.metric())
    }
}
