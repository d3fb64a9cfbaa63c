//! The oracle's queries about all boards of one goal: their distances, and how many boards there
//! are at each distance.

use super::Oracle;
use crate::{
    Board, Census, Distances, Histogram, Result, Table,
    puzzle::Class,
    query::policy::{self, TableChoice},
};

impl Oracle {
    /// Returns the distance of every board to `goal`, from a full table.
    ///
    /// If the oracle has no such table, it builds one, however large the shape. Fails if that table
    /// does not fit in the memory budget.
    pub fn all_distances(&self, goal: &Board) -> Result<Distances> {
        let distances = self.cache.required_table(goal, TableChoice::Full)?.distances(goal)?;
        if distances.is_in_index_order() || !policy::builds_full_table(goal.shape()) {
            return Ok(distances);
        }
        // The caller will probably read every entry, and that is much faster in index order.
        let upright_blank = Class::plain(goal.shape(), goal.blank()).blank;
        match self.cache.table_if_it_fits(goal, TableChoice::FullInIndexOrder { upright_blank })? {
            Some(table) => table.distances(goal),
            None => Ok(distances),
        }
    }

    /// Returns the distance of every board to `goal`, if that takes little time.
    ///
    /// It uses a full table that the oracle was given, or builds one for up to 12 cells. It returns
    /// `None` for a larger shape with no such table, and if the table does not fit in memory.
    pub fn known_distances(&self, goal: &Board) -> Result<Option<Distances>> {
        if !self.offers_full_table(goal)? {
            return Ok(None);
        }
        match self.cache.table_if_it_fits(goal, TableChoice::Full)? {
            Some(table) => table.distances(goal).map(Some),
            None => Ok(None),
        }
    }

    /// Returns whether the oracle was given a full table for `goal`, or would build one without
    /// being asked. The answer does not depend on how much memory is free.
    pub(crate) fn offers_full_table(&self, goal: &Board) -> Result<bool> {
        if policy::builds_full_table(goal.shape()) {
            return Ok(true);
        }
        Ok(self.cache.stored_table(goal)?.is_some_and(Table::is_full))
    }

    /// Returns the number of boards at each distance from `goal`.
    ///
    /// If the oracle was given a full table for `goal`, the numbers come from that table. Otherwise
    /// it counts them with a [`Census`], and fails if that does not fit in the memory budget.
    pub fn histogram(&self, goal: &Board) -> Result<Histogram> {
        // If the oracle may use only pattern tables, asking them for distances gives the error.
        if let Some(table) = self.cache.stored_table(goal)?
            && (table.is_full() || self.cache.only_stored)
        {
            return Ok(table.distances(goal)?.histogram().clone());
        }
        let census = Census { metric: self.metric(), ..Census::new(goal) };
        Ok(census.run(self.resources())?.histogram)
    }
}
