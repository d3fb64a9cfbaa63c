//! The oracle: exact distances and optimal paths for any start and goal.

use std::{borrow::Borrow, collections::BTreeMap};

use rayon::prelude::*;

use crate::{
    Board, Distances, MoveOrder, Moves, Puzzle, Resources, Result, Table, TableKind, puzzle::Class,
};

/// What is known of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    /// The distance or the path.
    Found(T),
    /// No moves lead from the start to the goal.
    Unreachable,
}

impl<T> Answer<T> {
    /// The distance or the path, if there is one.
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(found) => Some(found),
            Self::Unreachable => None,
        }
    }
}

/// Answers puzzles exactly. It builds each class of table once, when a puzzle first needs it.
#[derive(Debug, Default)]
pub struct Oracle {
    resources: Resources,
    order: MoveOrder,
    tables: BTreeMap<Class, Table>,
}

impl Oracle {
    /// An oracle that keeps within `resources`.
    pub fn new(resources: Resources) -> Self {
        Self { resources, ..Self::default() }
    }

    /// The length of the shortest path.
    pub fn distance(&mut self, puzzle: &Puzzle) -> Result<Answer<u32>> {
        Ok(self.distances(&[puzzle])?.remove(0))
    }

    /// The first of the shortest paths.
    pub fn path(&mut self, puzzle: &Puzzle) -> Result<Answer<Moves>> {
        let order = self.order;
        Ok(self.answer(&[puzzle], |distances, board| distances.path(board, order))?.remove(0))
    }

    /// The distance of each puzzle, in parallel.
    pub fn distances(
        &mut self,
        puzzles: &[impl Borrow<Puzzle> + Sync],
    ) -> Result<Vec<Answer<u32>>> {
        self.answer(puzzles, Distances::get)
    }

    /// The distance of every board to `goal`.
    pub fn all_distances(&mut self, goal: &Board) -> Result<Distances> {
        let class = Class::canonical(goal.shape(), goal.blank());
        if let Some(table) = self.tables.get(&class) {
            return table.distances(goal);
        }
        let table = Table::build(goal, TableKind::Byte, &self.resources)?;
        self.tables.entry(class).or_insert(table).distances(goal)
    }

    fn answer<T: Send>(
        &mut self,
        puzzles: &[impl Borrow<Puzzle> + Sync],
        look_up: impl Fn(&Distances, &Board) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<Answer<T>>> {
        let mut answers = Vec::new();
        for run in puzzles.chunk_by(|a, b| a.borrow().goal() == b.borrow().goal()) {
            if !run.iter().any(|puzzle| puzzle.borrow().is_solvable()) {
                answers.extend(run.iter().map(|_| Answer::Unreachable));
                continue;
            }
            let distances = self.all_distances(run[0].borrow().goal())?;
            let found = run.par_iter().map(|puzzle| look_up(&distances, puzzle.borrow().start()));
            let found: Vec<_> = found.collect::<Result<_>>()?;
            answers.extend(
                found.into_iter().map(|found| found.map_or(Answer::Unreachable, Answer::Found)),
            );
        }
        Ok(answers)
    }
}
