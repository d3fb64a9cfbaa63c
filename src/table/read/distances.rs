//! Looks single boards up in a full table: their distances and their shortest paths.
//!
//! A byte table holds each distance. A bit table holds only bit 1 of it, and the cell of the blank
//! gives bit 0. Two neighbours of a board are either equally far or differ by two, so the distance
//! modulo 4 still shows which neighbours are nearer. With a bit table, the distance is therefore
//! found by walking to the goal and counting the moves.

use std::{borrow::Cow, ops::Range};

use bitvec::prelude::*;

use crate::{
    Board, Error, Histogram, Index, Metric, Move, MoveOrder, Moves, Resources, Result, Solutions,
    TableKind,
    count::FirstPushes,
    error::invalid,
    index::Cursor,
    puzzle::{Class, Push},
    table::{BuildOptions, Plan, Table},
};

/// The exact distance of every board to one goal. It comes from [`Table::distances`].
///
/// The methods that take a board return `None` if it cannot reach the goal. They fail if it has
/// another shape than the goal, and if the table's file cannot be read or turns out to be damaged.
#[derive(Clone, Debug)]
pub struct Distances {
    table: Table,
    goal: Board,
    /// The index that the table's entries follow. It may be a mirror image of the index that
    /// [`Index::new`] gives for the goal.
    index: Index,
    is_bit_table: bool,
}

/// A board that is one push away from another.
#[derive(Clone, Copy)]
struct Neighbour {
    cursor: Cursor,
    /// The number of tiles that the push moves.
    tiles: u8,
}

/// A board on a shortest path, and the number of shortest ways to it from the path's start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    cursor: Cursor,
    ways: u64,
}

impl Table {
    /// Returns the distances of all boards to `goal`. This copies nothing.
    ///
    /// It fails if the table holds patterns, which are only lower bounds, or if it does not serve
    /// that goal.
    pub fn distances(&self, goal: &Board) -> Result<Distances> {
        if !self.is_full() {
            return Err(invalid!(
                "{} holds pattern tables, not every board's distance; this needs a byte or bit table",
                self.name().display()
            ));
        }
        Ok(Distances {
            table: self.clone(),
            goal: goal.clone(),
            index: Index::in_frame(self.frame(goal)?),
            is_bit_table: self.kind() == TableKind::Bit,
        })
    }
}

impl Distances {
    /// Returns the goal, which is the board at distance 0.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Returns what the distances count as one move.
    #[inline]
    pub fn metric(&self) -> Metric {
        self.table.metric()
    }

    /// Returns the number of boards at each distance.
    pub fn histogram(&self) -> &Histogram {
        &self.table.header().histogram
    }

    /// Returns the length of a shortest path from `board` to the goal, or `None` if there is no path.
    #[inline]
    pub fn get(&self, board: &Board) -> Result<Option<u32>> {
        if self.is_bit_table {
            return self.walk(board, MoveOrder::default(), |_| {});
        }
        let Some(cursor) = self.index.cursor(board)? else { return Ok(None) };
        let distance = u32::from(self.known_bits(cursor)?);
        if distance > self.histogram().radius() {
            return Err(self.no_path_error(board));
        }
        Ok(Some(distance))
    }

    /// Looks up several boards whose `tiles` lie end to end, and returns each distance that a single
    /// lookup can give.
    ///
    /// For a board that gets `None`, the caller must use [`get`](Self::get). That is rare with a
    /// byte table, but with a bit table it is every board.
    pub(crate) fn get_batch(&self, tiles: &[u8]) -> [Option<u8>; Index::MATRIX_ROWS] {
        let mut distances = [None; Index::MATRIX_ROWS];
        if self.is_bit_table {
            return distances;
        }
        let payload = self.table.payload();
        let radius = self.histogram().radius() as u8;
        for (distance, number) in distances.iter_mut().zip(self.index.rank_matrix(tiles)) {
            let entry = number.and_then(|number| payload.byte(number).ok());
            *distance = entry.filter(|&entry| entry <= radius);
        }
        distances
    }

    /// Returns a shortest path from `board` to the goal, or `None` if there is no path. Where
    /// several moves are equally good, it takes the one that comes first in `order`.
    pub fn path(&self, board: &Board, order: MoveOrder) -> Result<Option<Moves>> {
        let mut moves = Vec::with_capacity(self.histogram().radius() as usize);
        let distance = self.walk(board, order, |push| push.append_to(&mut moves))?;
        Ok(distance.map(|_| Moves(moves)))
    }

    /// Counts the shortest paths from `board` to the goal, and lists their first moves in the given
    /// `order`. Returns `None` if there is no path.
    pub fn solutions(&self, board: &Board, order: MoveOrder) -> Result<Option<Solutions>> {
        let Some(start) = self.index.cursor(board)? else { return Ok(None) };
        let Some(distance) = self.get(board)? else { return Ok(None) };
        let mut first_pushes = FirstPushes::default();
        // Follow all the shortest paths at once, a move at a time, until they meet at the goal.
        let mut current = vec![Reached { cursor: start, ways: 1 }];
        let mut nearer = Vec::new();
        for moves_left in (0..distance).rev() {
            for Reached { cursor, ways } in current.drain(..) {
                for step in order.0 {
                    let upright_step = self.index.frame.upright_move(step);
                    let mut neighbour = Neighbour { cursor, tiles: 0 };
                    while let Some(next) = self.extend_push(self.metric(), neighbour, upright_step)
                    {
                        neighbour = next;
                        if self.is_at_distance(next.cursor, moves_left as u8)? {
                            nearer.push(Reached { cursor: next.cursor, ways });
                            first_pushes[step as usize] |= u16::from(cursor == start) << next.tiles;
                        }
                    }
                }
            }
            merge_equal_boards(&mut nearer, &mut current);
        }
        match current[..] {
            [end] if self.is_goal(end.cursor) => {
                Ok(Some(Solutions::new(end.ways, first_pushes, order)))
            }
            _ => Err(self.no_path_error(board)),
        }
    }

    /// Returns the distances of the boards that have these `numbers` in the goal's [`Index`]. It
    /// fails if the range is not within the index.
    ///
    /// With a bit table, or a table that was built for a mirror image of the goal, each board is
    /// looked up by itself, which is slow. [`in_memory`](Self::in_memory) avoids that.
    pub fn by_index(&self, numbers: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let states = self.index.states();
        if numbers.start > numbers.end || numbers.end > states {
            return Err(invalid!("the indices {numbers:?} do not lie within 0..{states}"));
        }
        if self.is_in_index_order() {
            return self.table.payload().bytes(numbers);
        }
        let index = Index::new(&self.goal)?;
        numbers.map(|number| Ok(self.get(&index.board(number))?.unwrap_or(0) as u8)).collect()
    }

    /// Returns the same distances as one byte for each board, in memory and in the order of the
    /// goal's [`Index`]. [`by_index`](Self::by_index) can then lend them without a copy.
    ///
    /// A byte table in a file is read whole. A bit table, or a table that was built for a mirror
    /// image of the goal, is replaced by a new build. It fails if that does not fit in memory.
    pub fn in_memory(&self, resources: &Resources) -> Result<Self> {
        let table = if self.is_in_index_order() {
            Plan::to_load(&self.table).run(resources)?
        } else {
            let mut options = BuildOptions::new(TableKind::Byte);
            options.metric = self.metric();
            options.build(&self.goal, resources)?
        };
        table.distances(&self.goal)
    }

    /// Returns whether entry `i` of the table is the distance of board `i` in the goal's own index.
    pub(crate) fn is_in_index_order(&self) -> bool {
        let own_class = Class::plain(self.goal.shape(), self.goal.blank());
        !self.is_bit_table && self.index.frame.class == own_class
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    /// Walks a shortest path from `board` to the goal, calls `on_push` with each move, and returns
    /// the path's length. If the table is false, it fails after at most as many moves as the radius.
    fn walk(
        &self,
        board: &Board,
        order: MoveOrder,
        on_push: impl FnMut(Push),
    ) -> Result<Option<u32>> {
        // The first arm gets a copy of the loop in which the metric is a constant. So the
        // single-tile metric spends no time on the loop over longer pushes.
        match self.metric() {
            Metric::Single => self.walk_in_metric(Metric::Single, board, order, on_push),
            metric => self.walk_in_metric(metric, board, order, on_push),
        }
    }

    #[inline(always)]
    fn walk_in_metric(
        &self,
        metric: Metric,
        board: &Board,
        order: MoveOrder,
        mut on_push: impl FnMut(Push),
    ) -> Result<Option<u32>> {
        let Some(mut cursor) = self.index.cursor(board)? else { return Ok(None) };
        // With a bit table, only the two low bits of this number mean anything.
        let mut distance = self.known_bits(cursor)?;
        let upright_steps = order.0.map(|step| self.index.frame.upright_move(step));
        'moves: for moves_made in 0..=self.histogram().radius() {
            if distance & self.known_bits_mask() == 0 && self.is_goal(cursor) {
                return Ok(Some(moves_made));
            }
            distance = distance.wrapping_sub(1);
            for (step, upright_step) in order.0.into_iter().zip(upright_steps) {
                let mut neighbour = Neighbour { cursor, tiles: 0 };
                while let Some(next) = self.extend_push(metric, neighbour, upright_step) {
                    neighbour = next;
                    if self.is_at_distance(next.cursor, distance)? {
                        on_push(Push { step, tiles: next.tiles });
                        cursor = next.cursor;
                        continue 'moves;
                    }
                }
            }
            // No neighbour is nearer.
            break;
        }
        Err(self.no_path_error(board))
    }

    /// Returns the board that a push of one more tile leads to, if the metric and the board's edge
    /// allow it. `step` is the direction on the upright board.
    #[inline(always)]
    fn extend_push(&self, metric: Metric, from: Neighbour, step: Move) -> Option<Neighbour> {
        if from.tiles == metric.max_tiles_per_move() {
            return None;
        }
        Some(Neighbour { cursor: self.index.step(from.cursor, step)?, tiles: from.tiles + 1 })
    }

    /// Returns whether the table puts a board at `distance`, as far as its known bits tell.
    #[inline(always)]
    fn is_at_distance(&self, cursor: Cursor, distance: u8) -> Result<bool> {
        Ok(self.known_bits(cursor)? == distance & self.known_bits_mask())
    }

    /// Returns a board's distance from a byte table, or its distance modulo 4 from a bit table.
    #[inline(always)]
    fn known_bits(&self, cursor: Cursor) -> Result<u8> {
        let payload = self.table.payload();
        let number = self.index.number(cursor);
        if !self.is_bit_table {
            return payload.byte(number);
        }
        let class = self.index.frame.class;
        let bit_1 = payload.byte(number / 8)?.view_bits::<Lsb0>()[number as usize % 8];
        // Each move takes the blank one step, so the distance has the parity of its steps from home.
        let bit_0 = class.shape.steps_between(cursor.blank, class.blank) as u8 % 2;
        Ok(2 * u8::from(bit_1) + bit_0)
    }

    /// Returns a mask of the bits of a distance that [`known_bits`](Self::known_bits) gives.
    #[inline]
    fn known_bits_mask(&self) -> u8 {
        if self.is_bit_table { 0b11 } else { u8::MAX }
    }

    fn is_goal(&self, cursor: Cursor) -> bool {
        cursor.rank == 0 && cursor.blank == self.index.frame.class.blank
    }

    /// Returns the error for a false table, whose entries give no path from a solvable `board`.
    #[cold]
    fn no_path_error(&self, board: &Board) -> Error {
        self.table.contents_error(format!("its entries do not lead from {board} to the goal"))
    }
}

/// Moves the items of `boards` to `merged`. Items of the same board become one, with the sum of
/// their ways.
fn merge_equal_boards(boards: &mut Vec<Reached>, merged: &mut Vec<Reached>) {
    boards.sort_unstable();
    for same_board in boards.chunk_by(|a, b| a.cursor == b.cursor) {
        let ways = same_board.iter().fold(0u64, |sum, item| sum.saturating_add(item.ways));
        merged.push(Reached { cursor: same_board[0].cursor, ways });
    }
    boards.clear();
}
