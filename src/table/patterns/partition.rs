//! Which tiles make up each pattern. A tile goes by its goal cell, and a set of cells is a mask.

use std::ops::Range;

use crate::{
    Board, Result, Shape,
    error::invalid,
    index::FACTORIAL,
    puzzle::{Class, Frame},
};

pub(super) const MAX_CELLS: usize = 16;
pub(super) const MAX_PATTERNS: usize = 3;

/// Two blocks and a row: a third fewer nodes than the usual 6-6-3, and quicker to build.
const SMALL_4X4: [usize; 16] = [1, 1, 2, 2, 1, 1, 2, 2, 1, 1, 2, 2, 3, 3, 3, 3];

/// The trade between the time to build tables and the nodes that they save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// Up to six tiles a pattern: 6 MiB for the 4x4.
    Small,
    /// Two halves: for the 4x4, seven tiles and eight, in 550 MiB.
    Large,
}

/// For each upright cell, the number of its tile's pattern, from 1; and 0 for the blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::table) struct Partition(pub [u8; MAX_CELLS]);

impl Partition {
    /// Cuts the canonical goal, so that a goal and its mirrors get equally good patterns.
    pub fn choose(goal: &Board, strength: Strength) -> Result<Self> {
        let shape = goal.shape();
        if shape.cells() > MAX_CELLS {
            return Err(invalid!(
                "the {shape} is too large for pattern tables, which take up to 16 cells; search it with linear-conflict"
            ));
        }
        let (plain, class) = (Frame::plain(goal)?, Class::canonical(shape, goal.blank()));
        let canonical = Frame::fitting(goal, class).next().unwrap_or_else(|| plain.clone());
        let tiles = shape.cells() - 1;
        let pattern = |cell: usize| {
            let from_end = tiles - 1 - (cell - usize::from(cell > class.blank));
            match (strength, shape.cells()) {
                (_, 4) => 1,
                (Strength::Small, 16) if shape.rows() == 4 => SMALL_4X4[cell],
                (Strength::Small, 13..) => 3 - from_end / 5,
                _ => 2 - from_end / tiles.div_ceil(2),
            }
        };
        let mut partition = Self::default();
        for cell in (0..shape.cells()).filter(|&cell| cell != goal.blank()) {
            partition.0[usize::from(plain.upright_cell[cell])] =
                pattern(canonical.upright_cell[cell].into()) as u8;
        }
        Ok(partition)
    }

    /// The goal cells of each pattern.
    pub fn homes(self) -> impl Iterator<Item = u16> {
        let home = move |pattern| {
            (0..).zip(self.0).map(|(cell, number)| u16::from(number == pattern) << cell).sum()
        };
        (1..=MAX_PATTERNS as u8).map(home).take_while(|&home| home != 0)
    }

    /// Each pattern with its part of the payload: a byte for each way to place its tiles.
    pub fn ranges(self, shape: Shape) -> impl Iterator<Item = (u16, Range<usize>)> {
        self.homes().scan(0, move |end, home| {
            let start = *end;
            *end += (FACTORIAL[shape.cells()]
                / FACTORIAL[shape.cells() - home.count_ones() as usize])
                as usize;
            Some((home, start..*end))
        })
    }

    /// Whether every tile, and nothing else, is in a pattern that the engine can build.
    pub fn is_sound(self, class: Class) -> bool {
        let is_tile = |cell| cell < class.shape.cells() && cell != class.blank;
        let covered = self.homes().fold(0, |covered, home| covered | home);
        class.shape.cells() <= MAX_CELLS
            && (0..MAX_CELLS).all(|cell| {
                if is_tile(cell) { covered >> cell & 1 == 1 } else { self.0[cell] == 0 }
            })
            && self.homes().all(|home| (2..=8).contains(&home.count_ones()))
    }
}
