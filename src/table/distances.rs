//! A table as one goal sees it.

use std::{borrow::Cow, ops::Range};

use super::{Histogram, Table};
use crate::{
    Board, Index, MoveOrder, Moves, Result,
    error::invalid,
    index::Cursor,
    puzzle::{Class, Frame},
};

/// The exact distance of every board to one goal. It comes from [`Table::distances`].
///
/// The methods that take a board fail on one of another shape, and give `None` for one that
/// cannot reach the goal.
#[derive(Clone, Debug)]
pub struct Distances {
    table: Table,
    goal: Board,
    /// The index that the table's entries follow, which may be a mirror of the public one.
    index: Index,
}

/// The shortest paths from one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// How many there are. The goal has one, of no moves.
    pub count: u64,
    /// Each move that begins one.
    pub best_moves: Moves,
}

impl Distances {
    pub(super) fn new(table: Table, goal: &Board, frame: Frame) -> Self {
        Self { table, goal: goal.clone(), index: Index::in_frame(frame) }
    }

    /// The board at distance 0.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The number of boards at each distance.
    pub fn histogram(&self) -> &Histogram {
        &self.table.0.header.histogram
    }

    /// The length of the shortest path from `board`.
    #[inline]
    pub fn get(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.index.cursor(board)?.map(|cursor| self.entry(cursor).into()))
    }

    /// The shortest path from `board` that comes first in `order`.
    pub fn path(&self, board: &Board, order: MoveOrder) -> Result<Option<Moves>> {
        let Some(mut cursor) = self.index.cursor(board)? else { return Ok(None) };
        let mut moves = Vec::with_capacity(self.entry(cursor).into());
        for left in (0..self.entry(cursor)).rev() {
            for step in order.0 {
                let next = self.index.step(cursor, self.index.frame.upright_move(step));
                if let Some(next) = next.filter(|&next| self.entry(next) == left) {
                    moves.push(step);
                    cursor = next;
                    break;
                }
            }
        }
        Ok(Some(Moves(moves)))
    }

    /// How many shortest paths lead from `board`, and the moves that begin one.
    pub fn solutions(&self, board: &Board, order: MoveOrder) -> Result<Option<Solutions>> {
        let Some(start) = self.index.cursor(board)? else { return Ok(None) };
        let mut best_moves = Vec::new();
        // The boards on shortest paths, a distance at a time, each with the ways to get to it.
        let (mut level, mut nearer) = (vec![(start, 1u64)], Vec::new());
        for left in (0..self.entry(start)).rev() {
            for (cursor, ways) in level.drain(..) {
                for step in order.0 {
                    let next = self.index.step(cursor, self.index.frame.upright_move(step));
                    if let Some(next) = next.filter(|&next| self.entry(next) == left) {
                        nearer.push((next, ways));
                        best_moves.extend((cursor == start).then_some(step));
                    }
                }
            }
            nearer.sort_unstable();
            let merge = |same: &[(Cursor, u64)]| {
                (same[0].0, same.iter().fold(0u64, |sum, way| sum.saturating_add(way.1)))
            };
            level.extend(nearer.chunk_by(|a, b| a.0 == b.0).map(merge));
            nearer.clear();
        }
        Ok(Some(Solutions {
            count: level.first().map_or(0, |goal| goal.1),
            best_moves: Moves(best_moves),
        }))
    }

    /// The distances of the boards that [`Index::new`] gives these numbers.
    pub fn by_index(&self, numbers: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let states = self.index.states();
        if numbers.start > numbers.end || numbers.end > states {
            return Err(invalid!("the indices {numbers:?} do not lie within 0..{states}"));
        }
        if self.is_in_index_order() {
            return Ok(
                self.table.0.payload.bytes()[numbers.start as usize..numbers.end as usize].into()
            );
        }
        let index = Index::new(&self.goal)?;
        numbers.map(|number| Ok(self.get(&index.board(number))?.unwrap_or(0) as u8)).collect()
    }

    /// Whether [`by_index`](Self::by_index) only has to hand out the entries.
    pub(crate) fn is_in_index_order(&self) -> bool {
        self.index.frame.class == Class::plain(self.goal.shape(), self.goal.blank())
    }

    #[inline]
    fn entry(&self, cursor: Cursor) -> u8 {
        self.table.0.payload.bytes()[self.index.number(cursor) as usize]
    }
}
