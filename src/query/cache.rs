//! The oracle's tables, shared between threads.
//!
//! The shelves are locked only to look. A build holds a lock of its own, so that each table is
//! built once, and memory is never promised to two builds.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, TryLockError},
    thread,
    time::Duration,
};

use super::{
    bans::Bans,
    policy::{self, Means},
};
use crate::{
    Board, Distances, Metric, MoveOrder, Resources, Result, Shape, Table,
    platform::in_own_pool,
    puzzle::Class,
    table::{Plan, Strength},
};

/// Clones share what is built.
#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    pub resources: Resources,
    metric: Metric,
    /// The user's tables, of either metric.
    stored: Vec<Table>,
    /// Whether a goal that none of those serves is refused.
    pub only_stored: bool,
    built: Arc<Built>,
}

#[derive(Debug, Default)]
struct Built {
    shelves: Mutex<BTreeMap<Class, Shelf>>,
    building: Mutex<()>,
    /// By the length of the strings too.
    bans: Mutex<HashMap<(Shape, MoveOrder, usize), Arc<Bans>>>,
    /// The full table as the last goal to ask alone saw it. That takes far longer than a lookup.
    latest: RwLock<Option<Distances>>,
}

/// What is kept for one class of goal.
#[derive(Clone, Debug, Default)]
struct Shelf {
    tables: BTreeMap<Means, Table>,
    too_large: BTreeSet<Means>,
    /// The nodes searched towards each rung.
    spent: BTreeMap<Means, u64>,
}

/// What a goal has to work with now.
pub(super) struct Rung {
    pub table: Option<Table>,
    /// The rung above, and the nodes that may be searched before it is time to climb.
    pub next: Option<(Means, u64)>,
    /// Whether a full table is still to come.
    pub below_full: bool,
}

impl Cache {
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    pub fn metric(&self) -> Metric {
        self.metric
    }

    pub fn set_metric(&mut self, metric: Metric) {
        if std::mem::replace(&mut self.metric, metric) != metric {
            self.built = Arc::default();
        }
    }

    pub fn store(&mut self, table: Table, alone: bool) {
        self.stored.retain(|_| !alone);
        self.stored.insert(0, table);
        // Clones have other stored tables now, so this one goes its own way.
        let mut shelves = lock(&self.built.shelves).clone();
        for shelf in shelves.values_mut() {
            shelf.tables.remove(&Means::Stored);
            shelf.too_large.remove(&Means::Stored);
        }
        self.built = Arc::new(Built { shelves: Mutex::new(shelves), ..Built::default() });
    }

    /// The best of the user's tables for `goal`; of equals, the latest.
    pub fn stored(&self, goal: &Board) -> Result<Option<&Table>> {
        let serving = self.stored.iter().filter(|it| it.metric() == self.metric && it.serves(goal));
        match (serving.min_by_key(|table| table.kind() as u8), self.stored.first()) {
            (None, Some(table)) if self.only_stored => {
                table.expect_metric(self.metric)?;
                table.expect_goal(goal).map(|()| None)
            }
            (best, _) => Ok(best),
        }
    }

    pub fn rung(&self, goal: &Board) -> Result<Rung> {
        let stored = self.stored(goal)?;
        if let Some(table) = stored.filter(|table| table.is_full()) {
            return Ok(Rung { table: Some(table.clone()), next: None, below_full: false });
        }
        let (next, rung) = self.shelf(goal, |shelf| {
            let (best, table) = shelf.tables.last_key_value().unzip();
            let ladder = policy::ladder(goal.shape(), self.metric);
            let next = policy::next_rung(ladder, stored.is_some(), best.copied(), &shelf.too_large);
            let unpaid = |(means, nodes): (Means, u64)| {
                (means, nodes.saturating_sub(shelf.spent.get(&means).copied().unwrap_or(0)))
            };
            let below_full = next.is_some()
                && policy::builds_full(goal.shape())
                && !shelf.too_large.contains(&Means::Full);
            (next, Rung { table: table.cloned(), next: next.map(unpaid), below_full })
        });
        match next {
            Some((means, 0)) => self.climb(goal, means).and_then(|()| self.rung(goal)),
            _ => Ok(rung),
        }
    }

    /// What `read` makes of the distances to `goal`, if it has come to a full table.
    #[inline]
    pub fn with_full<T>(
        &self,
        goal: &Board,
        read: impl Fn(&Distances) -> Result<T>,
    ) -> Result<Option<T>> {
        if let Some(found) = self.with_latest(goal, &read) {
            return found.map(Some);
        }
        let Some(table) = self.rung(goal)?.table.filter(Table::is_full) else { return Ok(None) };
        let distances = table.distances(goal)?;
        let found = read(&distances);
        *self.built.latest.write().unwrap_or_else(PoisonError::into_inner) = Some(distances);
        found.map(Some)
    }

    /// The same, if that goal was the last to ask.
    #[inline]
    pub fn with_latest<T>(&self, goal: &Board, read: impl FnOnce(&Distances) -> T) -> Option<T> {
        let latest = self.built.latest.read().unwrap_or_else(PoisonError::into_inner);
        latest.as_ref().filter(|distances| distances.goal() == goal).map(read)
    }

    /// The bans that a search on these pattern tables is worth.
    pub fn bans(&self, shape: Shape, order: MoveOrder, table: &Table) -> Arc<Bans> {
        let length = policy::ban_length(table.file_bytes());
        let build = || Arc::new(Bans::new(shape, order, length));
        Arc::clone(lock(&self.built.bans).entry((shape, order, length)).or_insert_with(build))
    }

    pub fn spend(&self, goal: &Board, towards: Means, nodes: u64) {
        self.shelf(goal, |shelf| *shelf.spent.entry(towards).or_default() += nodes);
    }

    /// Builds a rung, or gives it up for good if it does not fit.
    pub fn climb(&self, goal: &Board, means: Means) -> Result<()> {
        let is_given_up = self.shelf(goal, |shelf| shelf.too_large.contains(&means));
        let is_missing = is_given_up || self.get(goal, means)?.is_none();
        self.shelf(goal, |shelf| {
            shelf.spent.remove(&means);
            shelf.too_large.extend(is_missing.then_some(means));
        });
        Ok(())
    }

    /// The user's pattern tables, or else the strongest that fit.
    pub fn patterns(&self, goal: &Board) -> Result<Table> {
        if self.stored(goal)?.is_some_and(|table| !table.is_full()) {
            return self.require(goal, Means::Stored);
        }
        let large = self.get(goal, Means::Patterns(Strength::Large))?;
        large.map_or_else(|| self.require(goal, Means::Patterns(Strength::Small)), Ok)
    }

    /// Like [`get`](Self::get), but too little memory is an error.
    pub fn require(&self, goal: &Board, means: Means) -> Result<Table> {
        if let Some(table) = self.get(goal, means)? {
            return Ok(table);
        }
        let least = self.plans(goal, means)?.pop().expect("each means has a plan");
        Err(self.resources.shortage(&least.work(), least.bytes))
    }

    /// A table of just this sort, built now if need be, unless it does not fit.
    pub fn get(&self, goal: &Board, means: Means) -> Result<Option<Table>> {
        let stored = self.stored(goal)?.filter(|table| table.is_full() && means == Means::Full);
        let held = || self.shelf(goal, |shelf| shelf.tables.get(&means).cloned());
        if let Some(table) = stored.cloned().or_else(held) {
            return Ok(Some(table));
        }
        let _turn = self.turn_to_build()?;
        if let Some(table) = held() {
            return Ok(Some(table));
        }
        // Threads of the caller's pool may be waiting for this lock, so they cannot be asked to help.
        let plans = self.plans(goal, means)?;
        let table = if plans.iter().any(Plan::is_large) {
            in_own_pool(|| self.build(plans, means))?
        } else {
            self.build(plans, means)?
        };
        self.shelf(goal, |shelf| shelf.tables.extend(table.clone().map(|table| (means, table))));
        Ok(table)
    }

    /// The wait can be cancelled, as a build can.
    fn turn_to_build(&self) -> Result<MutexGuard<'_, ()>> {
        loop {
            match self.built.building.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(1)),
            }
            self.resources.report("waiting for another thread's table", 0, None)?;
        }
    }

    /// The first plan that fits. The tables already held make way, if only that is enough.
    fn build(&self, plans: Vec<Plan>, means: Means) -> Result<Option<Table>> {
        let any_fits = |freed: u64| {
            plans.iter().any(|plan| self.resources.fits(plan.bytes.saturating_sub(freed.into())))
        };
        let shelved = || {
            let shelves = lock(&self.built.shelves);
            shelves.values().flat_map(|shelf| shelf.tables.values()).map(Table::file_bytes).sum()
        };
        if means.may_evict() && !any_fits(0) && any_fits(shelved()) {
            lock(&self.built.shelves).values_mut().for_each(|shelf| shelf.tables.clear());
            *self.built.latest.write().unwrap_or_else(PoisonError::into_inner) = None;
        }
        let plan = plans.into_iter().find(|plan| self.resources.fits(plan.bytes));
        plan.map(|plan| plan.run(&self.resources)).transpose()
    }

    fn plans(&self, goal: &Board, means: Means) -> Result<Vec<Plan>> {
        let stored = self.stored(goal)?.filter(|_| means == Means::Stored).map(Plan::reading);
        let recipes = means.recipes(goal.shape(), self.metric).into_iter();
        recipes
            .map(|(kind, strength)| Plan::building(goal, kind, self.metric, strength))
            .chain(stored.map(Ok))
            .collect()
    }

    fn shelf<T>(&self, goal: &Board, visit: impl FnOnce(&mut Shelf) -> T) -> T {
        let class = Class::canonical(goal.shape(), goal.blank());
        visit(lock(&self.built.shelves).entry(class).or_default())
    }
}

/// A panic in a user's callback leaves nothing here half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
