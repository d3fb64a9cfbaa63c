//! Boards in the form that searches store, and the moves between them.

use std::hash::Hash;

use super::{Algorithm, Priority, Search};
use crate::{Board, Move, Puzzle, Shape};

/// Anything that can say which tile is in a cell.
pub(crate) trait Tiles {
    fn tile(&self, cell: usize) -> u8;

    fn board(&self, shape: Shape) -> Board {
        let tiles: [u8; 256] =
            std::array::from_fn(|cell| if cell < shape.cells() { self.tile(cell) } else { 0 });
        Board::from_permutation(shape, &tiles[..shape.cells()])
    }
}

pub(crate) trait State: Tiles + Clone + Eq + Hash + Send + Sync {
    fn of(board: &Board) -> Self;

    fn after(&self, slide: Slide) -> Self;

    /// The memory that one state takes outside its own `size_of`.
    fn heap_bytes(&self) -> usize;
}

/// A tile moves from its cell to the blank's.
#[derive(Clone, Copy)]
pub(crate) struct Slide {
    pub tile: u8,
    pub from: usize,
    pub to: usize,
}

impl Tiles for &[u8] {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }
}

/// Up to 16 cells, at four bits each.
impl Tiles for u64 {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        (self >> (4 * cell) & 15) as u8
    }
}

impl State for u64 {
    fn of(board: &Board) -> Self {
        board.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile))
    }

    #[inline]
    fn after(&self, Slide { tile, from, to }: Slide) -> Self {
        self ^ u64::from(tile) << (4 * from) ^ u64::from(tile) << (4 * to)
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// Up to 25 cells, at five bits each.
impl Tiles for u128 {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        (self >> (5 * cell) & 31) as u8
    }
}

impl State for u128 {
    fn of(board: &Board) -> Self {
        board.tiles().iter().rev().fold(0, |packed, &tile| packed << 5 | u128::from(tile))
    }

    #[inline]
    fn after(&self, Slide { tile, from, to }: Slide) -> Self {
        self ^ u128::from(tile) << (5 * from) ^ u128::from(tile) << (5 * to)
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Tiles for Box<[u8]> {
    #[inline]
    fn tile(&self, cell: usize) -> u8 {
        self[cell]
    }
}

impl State for Box<[u8]> {
    fn of(board: &Board) -> Self {
        board.tiles().into()
    }

    #[inline]
    fn after(&self, Slide { from, to, .. }: Slide) -> Self {
        let mut next = self.clone();
        next.swap(from, to);
        next
    }

    fn heap_bytes(&self) -> usize {
        self.len().next_multiple_of(16) + 16
    }
}

/// Where the blank is, and the move that brought it there.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub blank: u8,
    pub by: Option<Move>,
}

/// One puzzle as a graph to search.
pub(super) struct Space<S> {
    pub shape: Shape,
    pub start: S,
    pub start_arrival: Arrival,
    pub goal: S,
    pub max_depth: u32,
    /// Whether the heuristic never overestimates, and so can rule a state out.
    is_admissible: bool,
    pub algorithm: Algorithm,
    pub priority: Priority,
    /// For each arrival: the moves onward, in the order asked for, and how many there are.
    onward: Vec<([Arrival; 4], u8)>,
}

impl<S: State> Space<S> {
    pub fn new(puzzle: &Puzzle, search: &Search) -> Self {
        let shape = puzzle.shape();
        let start_arrival = Arrival { blank: puzzle.start().blank() as u8, by: None };
        let mut onward = vec![([start_arrival; 4], 0); 5 * shape.cells()];
        for (cell, lists) in onward.chunks_mut(5).enumerate() {
            for step in search.order.0 {
                let Some(blank) = shape.neighbour(cell, step) else { continue };
                for (_, (list, len)) in
                    lists.iter_mut().enumerate().filter(|(by, _)| *by != step.opposite() as usize)
                {
                    list[usize::from(*len)] = Arrival { blank: blank as u8, by: Some(step) };
                    *len += 1;
                }
            }
        }
        let (start, goal) = (S::of(puzzle.start()), S::of(puzzle.goal()));
        let (max_depth, priority) = (search.limits.depth.unwrap_or(u32::MAX), Priority::of(search));
        Self {
            shape,
            start,
            start_arrival,
            goal,
            max_depth,
            is_admissible: search.promise().is_some(),
            algorithm: search.algorithm,
            priority,
            onward,
        }
    }

    /// Whether a path through a state other than the goal could keep within the depth limit.
    #[inline]
    pub fn is_in_reach(&self, g: u32, h: u32) -> bool {
        g.saturating_add(if self.is_admissible { h.max(1) } else { 1 }) <= self.max_depth
    }

    /// Every move but the one that undoes the last.
    #[inline]
    pub fn onward(&self, here: Arrival) -> &[Arrival] {
        let (list, len) =
            &self.onward[5 * usize::from(here.blank) + here.by.map_or(4, |by| by as usize)];
        &list[..usize::from(*len)]
    }
}

impl Arrival {
    /// What the tile does when the blank goes on to `next`.
    #[inline]
    pub fn slide(self, state: &impl Tiles, next: Self) -> Slide {
        let from = usize::from(next.blank);
        Slide { tile: state.tile(from), from, to: self.blank.into() }
    }
}
