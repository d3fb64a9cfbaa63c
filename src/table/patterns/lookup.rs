//! Reading pattern tables, a move at a time.

use std::sync::OnceLock;

use super::{
    graph::{SET_NUMBERS, cells},
    partition::{MAX_CELLS, MAX_PATTERNS},
};
use crate::{
    Board, Result, Table,
    error::invalid,
    index::FACTORIAL,
    puzzle::Frame,
    table::{TableKind, payload::Payload},
};

/// Pattern tables as one goal sees them.
///
/// A goal that a mirror maps to itself sees them in two ways, and the larger sum is the better
/// bound. Any other goal has the one view twice.
pub(crate) struct Patterns<'a> {
    views: [View; 2],
    tables: Vec<Entries<'a>>,
    set_numbers: &'static [u16; 1 << 16],
    cells: usize,
}

#[derive(Clone, Copy, Default)]
struct View {
    upright_cell: [u8; MAX_CELLS],
    /// Each tile's pattern, and its place among that pattern's tiles in the goal.
    tiles: [(u8, u8); MAX_CELLS],
}

struct Entries<'a> {
    bytes: &'a [u8],
    /// The orders of one parity.
    half: usize,
    ranks: &'static Ranks,
}

/// Where one pattern's tiles are, and its entry for that, in one word so that it copies cheaply.
/// From the lowest bit: the order (three bits a tile, 32 in all), the set of cells, the entry.
#[derive(Clone, Copy, Default)]
pub(crate) struct Part(u64);

#[derive(Clone, Copy, Default)]
struct Placement {
    order: u32,
    set: u16,
}

/// The first four digits of an order depend only on its first four tiles, and the others only on
/// the others. So its rank is the sum of two lookups, with the digits' sum above bit 16.
type Ranks = [[u32; 1 << 12]; 2];

fn ranks(tiles: usize) -> &'static Ranks {
    static RANKS: [OnceLock<Box<Ranks>>; 9] = [const { OnceLock::new() }; 9];
    let part = |half: usize, packed: usize| {
        let names = [0, 3, 6, 9].map(|shift| packed >> shift & 7);
        let names = &names[..tiles.saturating_sub(4 * half).min(4)];
        let term = |(i, &name): (usize, &usize)| {
            let smaller = |others: &[usize]| others.iter().filter(|&&other| other < name).count();
            let digit = if half == 0 {
                name.saturating_sub(smaller(&names[..i]))
            } else {
                smaller(&names[i..])
            };
            digit as u32 * (FACTORIAL[tiles - 1 - 4 * half - i] as u32 + (1 << 16))
        };
        names.iter().enumerate().map(term).sum()
    };
    RANKS[tiles].get_or_init(|| {
        Box::new([0, 1].map(|half| std::array::from_fn(|packed| part(half, packed))))
    })
}

impl<'a> Patterns<'a> {
    pub const PARTS: usize = MAX_PATTERNS;

    /// `table` must be in memory: a search cannot wait for a disk at each node.
    pub fn new(table: &'a Table, goal: &Board) -> Result<Self> {
        table.expect_goal(goal)?;
        let header = &table.0.header;
        let (TableKind::Patterns, Payload::Memory(buffer)) = (header.kind, &table.0.payload) else {
            return Err(invalid!("{} holds no pattern tables", table.name().display()));
        };
        let view = |frame: Frame| {
            let mut view = View::default();
            view.upright_cell.copy_from_slice(&frame.upright_cell[..MAX_CELLS]);
            for (pattern, home) in (0..).zip(header.patterns.homes()) {
                for (name, cell) in (0..).zip(cells(home)) {
                    view.tiles[usize::from(goal.tiles()[usize::from(frame.user_cell[cell])])] =
                        (pattern, name);
                }
            }
            view
        };
        let views: Vec<_> = Frame::fitting(goal, header.class()).map(view).collect();
        let entries = |(home, range): (u16, _)| {
            let tiles = home.count_ones() as usize;
            let (bytes, half) = (&buffer.bytes()[range], FACTORIAL[tiles] as usize / 2);
            Entries { bytes, half, ranks: ranks(tiles) }
        };
        let tables = header.patterns.ranges(header.shape).map(entries).collect();
        let views = [views[0], views[views.len() - 1]];
        Ok(Self { views, tables, set_numbers: &SET_NUMBERS, cells: goal.shape().cells() })
    }

    /// Each pattern of a board in one view.
    pub fn parts(&self, view: usize, tile_in: impl Fn(usize) -> u8) -> [Part; MAX_PATTERNS] {
        let (view, mut placements) = (&self.views[view], [Placement::default(); MAX_PATTERNS]);
        for cell in (0..self.cells).filter(|&cell| tile_in(cell) != 0) {
            let (pattern, name) = view.tiles[usize::from(tile_in(cell))];
            placements[usize::from(pattern)].put(name, view.upright_cell[cell]);
        }
        std::array::from_fn(|i| {
            self.tables.get(i).map_or(Part(0), |table| self.part(table, placements[i]))
        })
    }

    /// The pattern that holds `tile`, and its part after the tile moves.
    #[inline(always)]
    pub fn slide(
        &self,
        view: usize,
        parts: &[Part; MAX_PATTERNS],
        tile: u8,
        from: usize,
        to: usize,
    ) -> (usize, Part) {
        let view = &self.views[view];
        let (pattern, name) = view.tiles[usize::from(tile) % MAX_CELLS];
        let Part(packed) = parts[usize::from(pattern)];
        let mut placement = Placement { order: packed as u32, set: (packed >> 32) as u16 };
        placement.take(view.upright_cell[from % MAX_CELLS]);
        placement.put(name, view.upright_cell[to % MAX_CELLS]);
        (pattern.into(), self.part(&self.tables[usize::from(pattern)], placement))
    }

    #[inline(always)]
    fn part(&self, table: &Entries<'_>, Placement { order, set }: Placement) -> Part {
        let ranked = (table.ranks[0][order as usize % 4096]
            + table.ranks[1][(order >> 12) as usize % 4096]) as usize;
        let plane = 2 * usize::from(self.set_numbers[usize::from(set)]) + (ranked >> 16 & 1);
        let moves = table.bytes[plane * table.half + (ranked & 0xffff) / 2];
        Part(u64::from(moves) << 48 | u64::from(set) << 32 | u64::from(order))
    }
}

impl Part {
    #[inline(always)]
    pub fn moves(self) -> u32 {
        (self.0 >> 48) as u32
    }
}

impl Placement {
    #[inline(always)]
    fn take(&mut self, cell: u8) {
        let earlier = self.earlier(cell) - 1;
        self.order = self.order & earlier | self.order >> 3 & !earlier;
        self.set ^= 1 << cell;
    }

    #[inline(always)]
    fn put(&mut self, name: u8, cell: u8) {
        let place = self.earlier(cell);
        self.order =
            self.order & (place - 1) | (u32::from(name) * place) | (self.order & !(place - 1)) << 3;
        self.set ^= 1 << cell;
    }

    /// The lowest bit of `order` that is not for a tile before `cell`.
    #[inline(always)]
    fn earlier(self, cell: u8) -> u32 {
        1 << (3 * crate::index::count_ones(u32::from(self.set) & ((1 << cell) - 1)))
    }
}
