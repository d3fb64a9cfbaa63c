//! Which tiles make up each pattern. A tile goes by its goal cell, and a set of cells is a mask.

use std::ops::Range;

use super::sets::cells;
use crate::{
    Board, Result, Shape,
    error::invalid,
    puzzle::{Class, Frame, MAX_PATTERN_CELLS},
};

pub(super) const MAX_PATTERNS: usize = 4;

/// Two blocks and a row: a third fewer nodes than the usual 6-6-3, and quicker to build.
const SMALL_4X4: [u8; 16] = *b"1122112211223333";
const BLOCKS_6X4: [u8; 24] = *b"112211221122334433443344";
/// Korf and Felner's (2002). The tile in the centre joins the pattern that has the blank.
const PINWHEEL_5X5: [u8; 25] = *b"1112211122330223344433444";

/// The trade between the time to build tables and the nodes that they save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Strength {
    /// Up to six tiles a pattern: 6 MiB for the 4x4.
    Small,
    /// As few patterns as fit in 550 MiB: for the 4x4, seven tiles and eight.
    Large,
}

/// The upright goal cells of each pattern, and then empty sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Partition(pub [u32; MAX_PATTERNS]);

impl Partition {
    /// Cuts the canonical goal, so that a goal and its mirrors get equally good patterns.
    pub fn choose(goal: &Board, strength: Strength) -> Result<Self> {
        let shape = goal.shape();
        if shape.cells() > MAX_PATTERN_CELLS {
            return Err(invalid!(
                "the {shape} is too large for pattern tables, which take up to {MAX_PATTERN_CELLS} cells; \
                 search it with linear-conflict"
            ));
        }
        let [plain, canonical] = [Class::plain, Class::canonical].map(|class| {
            Frame::fitting(goal, class(shape, goal.blank())).next().expect("its own class fits")
        });
        let mut numbers = vec![0; shape.cells()];
        for cell in (0..shape.cells()).filter(|&cell| cell != goal.blank()) {
            numbers[usize::from(plain.upright_cell[cell])] =
                pattern_of(canonical.upright_cell[cell].into(), canonical.class, strength);
        }
        Ok(Self::of_numbers(&numbers))
    }

    /// From the number of each cell's pattern, counted from 1.
    pub fn of_numbers(numbers: &[u8]) -> Self {
        Self(std::array::from_fn(|pattern| {
            let is_own = |number: u8| usize::from(number) == pattern + 1;
            (0..).zip(numbers).map(|(cell, &number)| u32::from(is_own(number)) << cell).sum()
        }))
    }

    /// Those numbers, if format version 1 can hold them: up to three patterns in 16 cells.
    pub fn numbers(self) -> Option<[u8; 16]> {
        let mut numbers = [0; 16];
        for (number, home) in (1..).zip(self.0) {
            for cell in cells(home) {
                *numbers.get_mut(cell).filter(|_| number <= 3)? = number;
            }
        }
        Some(numbers)
    }

    /// The goal cells of each pattern.
    pub fn homes(self) -> impl Iterator<Item = u32> {
        self.0.into_iter().take_while(|&home| home != 0)
    }

    /// Each pattern with its part of the payload: a byte for each way to place its tiles.
    pub fn ranges(self, shape: Shape) -> impl Iterator<Item = (u32, Range<usize>)> {
        self.homes().scan(0, move |end, home| {
            let start = *end;
            *end += (1..=shape.cells()).rev().take(home.count_ones() as usize).product::<usize>();
            Some((home, start..*end))
        })
    }

    /// Whether every tile, and nothing else, is in just one pattern that the engine can build.
    pub fn is_sound(self, class: Class) -> bool {
        let (cells, sizes) = (class.shape.cells(), self.0.map(u32::count_ones));
        cells <= MAX_PATTERN_CELLS
            && self.homes().fold(0, |all, home| all | home) == ((1 << cells) - 1) ^ 1 << class.blank
            && sizes.iter().sum::<u32>() as usize == cells - 1
            && sizes.iter().all(|size| matches!(size, 0 | 2..=8))
    }
}

/// The number of the pattern whose tile belongs in `cell`: by a picture, or else in bands of rows.
fn pattern_of(cell: usize, Class { shape, blank }: Class, strength: Strength) -> u8 {
    let tiles = shape.cells() - 1;
    let from_end = tiles - 1 - (cell - usize::from(cell > blank));
    let bands = match (strength, shape.cells(), shape.cols()) {
        (Strength::Small, 16, 4) => return SMALL_4X4[cell] - b'0',
        (Strength::Small, 13..=16, _) => return 3 - from_end as u8 / 5,
        (_, 24, 4) => return BLOCKS_6X4[cell] - b'0',
        (_, 25, _) => return PINWHEEL_5X5[if cell == 12 { blank } else { cell }] - b'0',
        (_, 4, _) => 1,
        (Strength::Small, ..=12, _) | (Strength::Large, ..=16, _) => 2,
        (Strength::Large, ..=20, _) => 3,
        _ => 4,
    };
    (bands - from_end * bands / tiles) as u8
}
