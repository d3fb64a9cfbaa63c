//! Which table to use for a goal, and when a better one is worth building.
//!
//! Each class of goal climbs a ladder of ever stronger tables. The next is built once the nodes
//! searched without it have cost about as much as building it will, so the total is never far
//! above that of the best choice in hindsight. A rung that does not fit in memory is skipped.

use std::collections::BTreeMap;

use crate::{Board, Error, Resources, Result, Table, TableKind, puzzle::Class};

/// Starting a search takes about as long as this many of its nodes.
pub(super) const SET_UP_NODES: u64 = 100;

/// A kind of table, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Means {
    Full,
}

/// The rungs for a number of cells, each with the nodes to search before it is built.
fn rungs(cells: usize) -> &'static [(Means, u64)] {
    match cells {
        ..=10 => &[(Means::Full, 0)],
        11..=12 => &[(Means::Full, 4_000_000)],
        _ => &[],
    }
}

#[derive(Debug, Default)]
pub(super) struct Ladder {
    pub resources: Resources,
    /// The user's table, which stands in for all others.
    pub stored: Option<Table>,
    classes: BTreeMap<Class, Height>,
}

/// How far one class has climbed.
#[derive(Debug, Default)]
struct Height {
    table: Option<(Means, Table)>,
    /// The strongest means that was built or refused.
    tried: Option<Means>,
    /// Nodes searched since then.
    spent: u64,
}

/// What a class has to work with now.
pub(super) struct Rung {
    pub table: Option<Table>,
    /// The nodes that may be searched before it is time to climb, unless this is the top.
    pub allowance: Option<u64>,
    pub full_is_next: bool,
}

impl Ladder {
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    pub fn rung(&mut self, goal: &Board) -> Result<Rung> {
        if let Some(table) = self.stored_full(goal)? {
            return Ok(Rung { table: Some(table), allowance: None, full_is_next: false });
        }
        if self.next(goal).is_some_and(|(_, nodes)| nodes == 0) {
            self.climb(goal)?;
        }
        let (next, height) = (self.next(goal), self.height(goal));
        Ok(Rung {
            table: height.table.as_ref().map(|(_, table)| table.clone()),
            allowance: next.map(|(_, nodes)| nodes.saturating_sub(height.spent)),
            full_is_next: next.is_some_and(|(means, _)| means == Means::Full),
        })
    }

    pub fn spend(&mut self, goal: &Board, nodes: u64) {
        self.height(goal).spent += nodes;
    }

    /// Builds the next table, or gives it up if it does not fit.
    pub fn climb(&mut self, goal: &Board) -> Result<()> {
        match self.next(goal) {
            Some((means, _)) => self.try_for(goal, means),
            None => Ok(()),
        }
    }

    /// Builds the full table, if the ladder has one and it fits.
    pub fn climb_to_full(&mut self, goal: &Board) -> Result<()> {
        let has_full = rungs(goal.shape().cells()).iter().any(|rung| rung.0 == Means::Full);
        if has_full && self.height(goal).tried < Some(Means::Full) {
            self.try_for(goal, Means::Full)?;
        }
        Ok(())
    }

    fn try_for(&mut self, goal: &Board, means: Means) -> Result<()> {
        let height = self.height(goal);
        (height.tried, height.spent) = (Some(means), 0);
        match self.require(goal, means) {
            Ok(_) | Err(Error::Memory { .. }) => Ok(()),
            Err(cause) => Err(cause),
        }
    }

    /// A table of just this kind, whatever it costs.
    pub fn require(&mut self, goal: &Board, means: Means) -> Result<Table> {
        if let Some(table) = self.stored_full(goal)?.filter(|_| means == Means::Full) {
            return Ok(table);
        }
        if let Some((_, table)) = self.height(goal).table.as_ref().filter(|held| held.0 == means) {
            return Ok(table.clone());
        }
        let build = |resources: &Resources| match means {
            Means::Full => match Table::build(goal, TableKind::Byte, resources) {
                // Beyond 12 cells a bit table takes long enough to be the user's decision.
                Err(Error::Memory { .. }) if goal.shape().cells() <= 12 => {
                    Table::build(goal, TableKind::Bit, resources)
                }
                other => other,
            },
        };
        let table = match build(&self.resources) {
            // The tables already held make way, if that is enough.
            Err(Error::Memory { needed, available, .. })
                if needed <= u128::from(available) + u128::from(self.resources.held()) =>
            {
                self.classes.clear();
                self.height(goal).tried = Some(means);
                build(&self.resources)?
            }
            other => other?,
        };
        let height = self.height(goal);
        if height.table.as_ref().is_none_or(|held| held.0 < means) {
            *height = Height {
                table: Some((means, table.clone())),
                tried: height.tried.max(Some(means)),
                spent: 0,
            };
        }
        Ok(table)
    }

    /// The user's table if it is a full one. Of any kind, it must serve `goal`.
    pub fn stored_full(&self, goal: &Board) -> Result<Option<Table>> {
        self.stored.iter().try_for_each(|table| table.expect_goal(goal))?;
        Ok(self.stored.clone().filter(Table::is_full))
    }

    fn next(&mut self, goal: &Board) -> Option<(Means, u64)> {
        let tried = self.height(goal).tried;
        rungs(goal.shape().cells()).iter().copied().find(|rung| Some(rung.0) > tried)
    }

    fn height(&mut self, goal: &Board) -> &mut Height {
        self.classes.entry(Class::canonical(goal.shape(), goal.blank())).or_default()
    }
}
