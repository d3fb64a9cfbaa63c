//! Boards in the form that searches store.

use std::hash::Hash;

use crate::{Board, Shape};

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

    /// The state after the blank goes from `old` to `new`, past so many `tiles`.
    #[inline]
    fn pushed(&self, old: usize, new: usize, tiles: u8) -> Self {
        if tiles == 1 {
            return self.after(Slide { tile: self.tile(new), from: new, to: old });
        }
        Slide::all(self, old, new, tiles).fold(self.clone(), |state, slide| state.after(slide))
    }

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

impl Slide {
    /// What each of so many `tiles` does, in turn, as the blank goes from `old` to `new`.
    #[inline]
    pub fn all(
        state: &impl Tiles,
        old: usize,
        new: usize,
        tiles: u8,
    ) -> impl Iterator<Item = Self> {
        let stride = usize::from(old.abs_diff(new) as u8 / tiles);
        let cell =
            move |passed| if new > old { old + passed * stride } else { old - passed * stride };
        (0..tiles.into()).map(move |passed| {
            let (from, to) = (cell(passed + 1), cell(passed));
            Self { tile: state.tile(from), from, to }
        })
    }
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
