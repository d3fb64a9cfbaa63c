//! Makes random inputs from a fixed seed, so that a test gets the same cases in every run.

use std::ops::RangeInclusive;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use tilebase::{Board, Puzzle, Shape};

use super::boards::{puzzle, shapes_up_to, with_two_tiles_swapped};

/// Ranges of printable characters outside ASCII. Most ranges were chosen because the reader of
/// boards treats their characters specially, or because they look like such characters.
const PRINTABLE_RANGES: [RangeInclusive<char>; 10] = [
    '\u{a0}'..='\u{ac}',       // the no-break space and Latin-1 signs
    '\u{ae}'..='\u{36f}',      // Latin letters and combining accents
    '\u{2010}'..='\u{2027}',   // dashes and quotes
    '\u{2190}'..='\u{21ff}',   // arrows
    '\u{2460}'..='\u{25ff}',   // circled numbers, box drawing and squares
    '\u{3000}'..='\u{303f}',   // Chinese punctuation
    '\u{4e00}'..='\u{9fa5}',   // Chinese characters
    '\u{ff01}'..='\u{ff5e}',   // full-width ASCII
    '\u{fffc}'..='\u{fffd}',   // replacement characters
    '\u{1f300}'..='\u{1f64f}', // emoji
];

/// A source of random inputs. Every new source gives the same sequence.
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(8))
    }

    /// Returns a number from 0 up to `limit - 1`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u64() as usize % limit
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Returns `true` half of the time.
    pub fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    pub fn choose<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Returns a string of `length` characters, each taken from `alphabet`.
    pub fn text(&mut self, alphabet: &str, length: usize) -> String {
        let characters: Vec<char> = alphabet.chars().collect();
        (0..length).map(|_| self.choose(&characters)).collect()
    }

    /// Returns a character that is not a control character. About half of the results are ASCII.
    pub fn printable_character(&mut self) -> char {
        match self.below(4) {
            0 => self.letter_of_any_script(),
            1 => {
                let range = self.choose(&PRINTABLE_RANGES);
                self.character_in(range).unwrap()
            }
            _ => self.character_in(' '..='~').unwrap(),
        }
    }

    fn letter_of_any_script(&mut self) -> char {
        loop {
            match self.character_in('\0'..='\u{1ffff}') {
                Some(letter) if letter.is_alphanumeric() => return letter,
                _ => {}
            }
        }
    }

    /// Returns a random character in `range`. Returns `None` if the random code is a Unicode
    /// surrogate, which is not a character.
    fn character_in(&mut self, range: RangeInclusive<char>) -> Option<char> {
        let code = self.within(*range.start() as usize..=*range.end() as usize);
        char::from_u32(code as u32)
    }

    pub fn shape_up_to(&mut self, cells: usize) -> Shape {
        self.choose(&shapes_up_to(cells))
    }

    /// Returns any arrangement of the tiles, each with the same chance.
    pub fn board(&mut self, shape: Shape) -> Board {
        let mut tiles: Vec<u8> = (0..shape.cells()).map(|tile| tile as u8).collect();
        for cell in 1..tiles.len() {
            tiles.swap(cell, self.within(0..=cell));
        }
        Board::new(shape, &tiles).unwrap()
    }

    /// Returns a random start and goal of up to `cells` cells. Half of such puzzles are solvable.
    pub fn puzzle_up_to(&mut self, cells: usize) -> Puzzle {
        let shape = self.shape_up_to(cells);
        puzzle(&self.board(shape), &self.board(shape))
    }

    /// Returns a random goal, with a random start that can reach it.
    pub fn solvable_puzzle(&mut self, shape: Shape) -> Puzzle {
        let goal = self.board(shape);
        let mut start = self.board(shape);
        if !start.can_reach(&goal) {
            start = with_two_tiles_swapped(&start);
        }
        puzzle(&start, &goal)
    }
}
