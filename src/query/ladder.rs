//! Which table to use for a goal, and when a better one is worth building.
//!
//! Each class of goal climbs a ladder of ever stronger tables. The next is built once the nodes
//! searched without it have cost about as much as building it will, so the total is never far
//! above that of the best choice in hindsight. A rung that does not fit in memory is skipped.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Board, Error, Resources, Result, Table, TableKind, puzzle::Class, table::Strength};

/// Beyond this, a full table takes long enough to build that it is the user's decision.
pub(super) const MAX_BUILT_CELLS: usize = 12;

/// A kind of table, in the order of the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Means {
    /// The user's pattern tables, read into memory.
    Stored,
    Patterns(Strength),
    Full,
}

/// The rungs for a number of cells, each with the nodes to search before it is built. A search
/// with no table seldom ends if it does not end soon, so it gets less than its share.
fn rungs(cells: usize) -> &'static [(Means, u64)] {
    const SMALL: Means = Means::Patterns(Strength::Small);
    const LARGE: Means = Means::Patterns(Strength::Large);
    match cells {
        ..=10 => &[(Means::Full, 0)],
        11..=MAX_BUILT_CELLS => &[(SMALL, 100_000), (Means::Full, 10_000_000)],
        13..=15 => &[(SMALL, 100_000), (LARGE, 10_000_000)],
        16 => &[(SMALL, 200_000), (LARGE, 25_000_000)],
        _ => &[],
    }
}

#[derive(Debug, Default)]
pub(super) struct Ladder {
    pub resources: Resources,
    /// The user's table.
    pub stored: Option<Table>,
    classes: BTreeMap<Class, Height>,
}

/// How far one class has climbed.
#[derive(Debug, Default)]
struct Height {
    tables: BTreeMap<Means, Table>,
    /// The rungs that did not fit.
    refused: BTreeSet<Means>,
    /// Nodes searched since the last climb.
    spent: u64,
}

/// What a class has to work with now.
pub(super) struct Rung {
    pub table: Option<Table>,
    /// The nodes that may be searched before it is time to climb, unless this is the top.
    pub allowance: Option<u64>,
    /// Whether a full table is still to come.
    pub below_full: bool,
}

impl Height {
    fn may_build_full(&self, goal: &Board) -> bool {
        goal.shape().cells() <= MAX_BUILT_CELLS && !self.refused.contains(&Means::Full)
    }
}

impl Ladder {
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    pub fn rung(&mut self, goal: &Board) -> Result<Rung> {
        if let Some(table) = self.stored_full(goal)? {
            return Ok(Rung { table: Some(table), allowance: None, below_full: false });
        }
        if self.next(goal).is_some_and(|(_, nodes)| nodes == 0) {
            self.climb(goal)?;
        }
        let (next, height) = (self.next(goal), self.height(goal));
        Ok(Rung {
            table: height.tables.values().next_back().cloned(),
            allowance: next.map(|(_, nodes)| nodes.saturating_sub(height.spent)),
            below_full: next.is_some() && height.may_build_full(goal),
        })
    }

    pub fn spend(&mut self, goal: &Board, nodes: u64) {
        self.height(goal).spent += nodes;
    }

    /// Builds the next table, or gives it up if it does not fit.
    pub fn climb(&mut self, goal: &Board) -> Result<()> {
        self.next(goal).map_or(Ok(()), |(means, _)| self.try_for(goal, means))
    }

    /// Builds the full table, if the ladder has one and it fits.
    pub fn climb_to_full(&mut self, goal: &Board) -> Result<()> {
        if self.height(goal).may_build_full(goal) {
            self.try_for(goal, Means::Full)?;
        }
        Ok(())
    }

    fn try_for(&mut self, goal: &Board, means: Means) -> Result<()> {
        self.height(goal).spent = 0;
        match self.require(goal, means) {
            Err(Error::Memory { .. }) => _ = self.height(goal).refused.insert(means),
            other => _ = other?,
        }
        Ok(())
    }

    /// The user's pattern tables, or else the strongest that fit.
    pub fn patterns(&mut self, goal: &Board) -> Result<Table> {
        if self.has_stored_patterns() {
            return self.require(goal, Means::Stored);
        }
        match self.require(goal, Means::Patterns(Strength::Large)) {
            Err(Error::Memory { .. }) => self.require(goal, Means::Patterns(Strength::Small)),
            other => other,
        }
    }

    /// A table of just this kind, whatever it costs.
    pub fn require(&mut self, goal: &Board, means: Means) -> Result<Table> {
        let stored = self.stored_full(goal)?.filter(|_| means == Means::Full);
        if let Some(table) = stored.or_else(|| self.height(goal).tables.get(&means).cloned()) {
            return Ok(table);
        }
        let table = match self.build(goal, means) {
            // The tables already held make way, if that is enough.
            Err(Error::Memory { needed, available, .. })
                if needed <= u128::from(available) + u128::from(self.resources.held()) =>
            {
                self.classes.values_mut().for_each(|height| height.tables.clear());
                self.build(goal, means)?
            }
            other => other?,
        };
        self.height(goal).tables.insert(means, table.clone());
        Ok(table)
    }

    fn build(&self, goal: &Board, means: Means) -> Result<Table> {
        match (means, &self.stored) {
            (Means::Stored, Some(table)) => table.load(&self.resources),
            (Means::Patterns(strength), _) => {
                Table::build_as(goal, TableKind::Patterns, strength, &self.resources)
            }
            _ => match Table::build(goal, TableKind::Byte, &self.resources) {
                Err(Error::Memory { .. }) if goal.shape().cells() <= MAX_BUILT_CELLS => {
                    Table::build(goal, TableKind::Bit, &self.resources)
                }
                other => other,
            },
        }
    }

    /// The user's table if it is a full one. Of any kind, it must serve `goal`.
    fn stored_full(&self, goal: &Board) -> Result<Option<Table>> {
        self.stored.iter().try_for_each(|table| table.expect_goal(goal))?;
        Ok(self.stored.clone().filter(Table::is_full))
    }

    fn has_stored_patterns(&self) -> bool {
        self.stored.as_ref().is_some_and(|table| !table.is_full())
    }

    /// Stored patterns take the place of all building, unless they do not fit.
    fn next(&mut self, goal: &Board) -> Option<(Means, u64)> {
        let stored = self.has_stored_patterns().then_some((Means::Stored, 200_000));
        let height = self.height(goal);
        let mut ladder = stored.into_iter().chain(rungs(goal.shape().cells()).iter().copied());
        let best = height.tables.keys().next_back();
        ladder
            .find(|(means, _)| Some(means) > best && !height.refused.contains(means))
            .filter(|_| best != Some(&Means::Stored))
    }

    fn height(&mut self, goal: &Board) -> &mut Height {
        self.classes.entry(Class::canonical(goal.shape(), goal.blank())).or_default()
    }
}
