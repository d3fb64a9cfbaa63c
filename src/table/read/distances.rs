//! Finds the distance and the shortest paths of one board, from a byte table or a bit table.
//!
//! A byte table holds each distance. A bit table holds only bit 1 (the second-lowest bit) of each
//! distance, and the cell of the blank gives bit 0. So a bit table gives the distance modulo 4.
//!
//! That is enough to find a neighbour that is nearer to the goal. For example, the neighbours of a
//! board at distance 6 are at distance 5 or 7, and modulo 4 those are 1 and 3. So with a bit table,
//! the code walks to the goal and counts the moves.
//!
//! This file uses these terms:
//!
//! - A board's **index** is its position in the numbering of all solvable boards, from 0.
//! - A board is **upright** if it is no wider than it is tall. A wider board is transposed first.
//! - A **push** is one move. It slides one tile, or in the multi-tile metric one or more tiles.
//! - A [`Cursor`] is a compact form of a board. It gives the indices of the board's neighbours
//!   quickly.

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
/// The methods that take a board return `None` if the board cannot reach the goal. They fail if the
/// board's shape differs from the goal's shape. They also fail if the table's file cannot be read
/// or is damaged.
#[derive(Clone, Debug)]
pub struct Distances {
    table: Table,
    goal: Board,
    /// The numbering of the boards that the table's entries use. If the table was built for a
    /// mirror image of the goal, this numbering differs from the one that [`Index::new`] gives.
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
    /// It fails if the table holds pattern tables, which give only lower bounds. It also fails if
    /// the table does not serve `goal`.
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

    /// Returns the metric of the distances, which is the rule for counting moves.
    #[inline]
    pub fn metric(&self) -> Metric {
        self.table.metric()
    }

    /// Returns the number of boards at each distance.
    pub fn histogram(&self) -> &Histogram {
        &self.table.header().histogram
    }

    /// Returns the length of a shortest path from `board` to the goal, or `None` if there is no
    /// path.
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

    /// Looks up several boards at once. `tiles` holds the tiles of all the boards, one board after
    /// another. A board gets its distance only if one read of the table is enough to give it.
    ///
    /// If a board gets `None`, the caller must use [`get`](Self::get) for it. With a byte table
    /// that is rare. With a bit table, every board gets `None`.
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
        // Follow all the shortest paths together, one move at a time, until they meet at the goal.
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

    /// Returns the distances of the boards whose indices are in the range `numbers`. The indices
    /// are those of the goal's [`Index`]. It fails if the range is not within the index.
    ///
    /// With a bit table, or with a table that was built for a mirror image of the goal, each board
    /// is looked up separately. That is slow. Call [`in_memory`](Self::in_memory) first to avoid
    /// it.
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

    /// Returns these distances in the form that is fastest to read: in memory, with one byte for
    /// each board, and in the order of the goal's [`Index`]. [`by_index`](Self::by_index) can then
    /// return them without copying.
    ///
    /// If a byte table is in a file, the whole file is read. For a bit table, or a table that was
    /// built for a mirror image of the goal, a new byte table is built. It fails if the byte table
    /// does not fit in memory.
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
    /// the path's length. A wrong table cannot cause an endless walk: the walk fails when it
    /// becomes longer than the greatest distance in the table.
    fn walk(
        &self,
        board: &Board,
        order: MoveOrder,
        on_push: impl FnMut(Push),
    ) -> Result<Option<u32>> {
        // The two arms do the same work. But for the first arm, the compiler makes a copy of the
        // loop in which the metric is a constant. So the single-tile metric spends no time on the
        // loop over longer pushes.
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
        // With a bit table, only the two lowest bits of `distance` are valid.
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

    /// Makes the push `from` longer by one tile, and returns the resulting board. Returns `None` if
    /// the metric or the edge of the board does not allow a longer push. `step` is the direction of
    /// the push on the upright board.
    #[inline(always)]
    fn extend_push(&self, metric: Metric, from: Neighbour, step: Move) -> Option<Neighbour> {
        if from.tiles == metric.max_tiles_per_move() {
            return None;
        }
        Some(Neighbour { cursor: self.index.step(from.cursor, step)?, tiles: from.tiles + 1 })
    }

    /// Returns whether the table says that a board is at `distance`. A bit table compares the
    /// distances only modulo 4.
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
        // Each move takes the blank one step. So the distance is odd exactly when the blank is an
        // odd number of steps from its goal cell.
        let bit_0 = class.shape.steps_between(cursor.blank, class.blank) as u8 % 2;
        Ok(2 * u8::from(bit_1) + bit_0)
    }

    /// Returns a mask that shows which bits of a distance [`known_bits`](Self::known_bits) can
    /// give.
    #[inline]
    fn known_bits_mask(&self) -> u8 {
        if self.is_bit_table { 0b11 } else { u8::MAX }
    }

    fn is_goal(&self, cursor: Cursor) -> bool {
        cursor.rank == 0 && cursor.blank == self.index.frame.class.blank
    }

    /// Returns the error for a wrong table: `board` is solvable, but the entries give no path from
    /// it to the goal.
    #[cold]
    fn no_path_error(&self, board: &Board) -> Error {
        self.table.contents_error(format!("its entries do not lead from {board} to the goal"))
    }
}

/// Moves the items of `boards` to `merged`. Items that have the same board are merged into one
/// item, and their `ways` are added.
fn merge_equal_boards(boards: &mut Vec<Reached>, merged: &mut Vec<Reached>) {
    boards.sort_unstable();
    for same_board in boards.chunk_by(|a, b| a.cursor == b.cursor) {
        let ways = same_board.iter().fold(0u64, |sum, item| sum.saturating_add(item.ways));
        merged.push(Reached { cursor: same_board[0].cursor, ways });
    }
    boards.clear();
}
