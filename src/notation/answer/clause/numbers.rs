//! Defines [`Numbers`], a clause that holds only numbers and signs for the blank.
//!
//! Such a clause could be a length, a list of tiles to move, a board, or one row of a board. The
//! clauses around it decide which, so this type offers each of those readings.

use super::words::is_separator;
use crate::{Shape, notation::text::lexer::Cell};

/// A board with more cells than this has tiles of two digits.
const MAX_DECIMAL_CELLS: usize = 10;

/// A board with more cells than this cannot be written with one character for each cell.
const MAX_PACKED_CELLS: usize = 16;

#[derive(Debug)]
pub(in crate::notation::answer) struct Numbers {
    /// The text as it was written, with its spacing.
    text: String,
}

impl Numbers {
    /// Makes the clause of a `text` that is known to hold only numbers and signs.
    pub(super) fn new(text: String) -> Self {
        Self { text }
    }

    /// Returns the clause if every word of `text` is a number, or a cell of a board of this
    /// `shape`.
    pub(super) fn parse(text: &str, shape: Shape) -> Option<Self> {
        let is_allowed =
            |c: char| c.is_ascii_hexdigit() || is_separator(c) || "_.*#xnoul".contains(c);
        if !text.chars().all(is_allowed) {
            return None;
        }
        let numbers = Self::new(with_minus_one_as_blank(text, shape));
        let is_negative =
            numbers.text.trim_start().strip_prefix('-').is_some_and(starts_with_digit);
        if is_negative {
            return None;
        }
        if numbers.values().is_some() {
            return Some(numbers);
        }
        // With letters or signs, the text must be a whole row or whole boards.
        let cells = numbers.cells(shape);
        let is_whole = cells.len() == shape.cols() || cells.len().is_multiple_of(shape.cells());
        let is_hex_row = shape.cells() > MAX_DECIMAL_CELLS && numbers.words().count() > 1;
        let has_digit = text.contains(|c: char| c.is_ascii_digit());
        let is_only_down = cells.iter().all(|&cell| cell == Cell::parse("d"));
        let fits = |cell: &Cell| match cell {
            Cell::Letter(_) => shape.cells() > MAX_DECIMAL_CELLS || cell.is_blank_letter(),
            _ => *cell != Cell::Unknown,
        };
        let has_tiles = has_digit || (is_hex_row && !is_only_down);
        (is_whole && has_tiles && cells.iter().all(fits)).then_some(numbers)
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Returns the value of each word. Returns `None` unless all words are whole numbers.
    pub fn values(&self) -> Option<Vec<u64>> {
        let value = |word: &str| {
            let digits = word.strip_suffix('.').or(word.strip_suffix(".0")).unwrap_or(word);
            let is_number = starts_with_digit(digits) && digits.bytes().all(|b| b.is_ascii_digit());
            is_number.then(|| digits.parse().unwrap_or(u64::MAX))
        };
        self.words().map(value).collect::<Option<Vec<_>>>().filter(|values| !values.is_empty())
    }

    /// Returns the tiles to move. On a small board, one word may hold them all, as `1256` does.
    pub fn tiles(&self, shape: Shape) -> Option<Vec<u64>> {
        let values = self.values()?;
        if values.len() > 1 || shape.cells() > MAX_DECIMAL_CELLS {
            return Some(values);
        }
        Some(self.text.chars().filter_map(|c| c.to_digit(10)).map(u64::from).collect())
    }

    /// Returns the cells that the words would be, on a board of this `shape`.
    pub fn cells(&self, shape: Shape) -> Vec<Cell> {
        let may_pack_rows = shape.cells() <= MAX_DECIMAL_CELLS || shape.cols() > 2;
        let is_packed = |word: &&str| {
            shape.cells() <= MAX_PACKED_CELLS
                && (word.len() == shape.cells() || (may_pack_rows && word.len() == shape.cols()))
        };
        let parse = |word: &str| if word == "#" { Cell::BlankSign } else { Cell::parse(word) };
        let mut cells = Vec::new();
        for word in self.words() {
            // A dot at the end is the blank, or else a full stop.
            let bare = word.strip_suffix('.').filter(|bare| !bare.is_empty()).unwrap_or(word);
            match [word, bare].into_iter().find(is_packed) {
                Some(packed) => cells.extend(packed.split_inclusive(|_| true).map(parse)),
                None => cells.push(parse(bare)),
            }
        }
        cells
    }

    /// Returns the column in which this row of a grid leaves a gap for the blank. `full_row` is
    /// another row of the grid, which shows where the columns are.
    pub fn column_of_gap(&self, full_row: &Self) -> usize {
        let columns = full_row.word_ends();
        let is_nearer_next = |(end, pair): &(usize, &[usize])| 2 * end >= pair[0] + pair[1];
        let ends = self.word_ends().into_iter().zip(columns.windows(2));
        ends.take_while(|word| !is_nearer_next(word)).count()
    }

    /// Returns the offset at which each word ends.
    fn word_ends(&self) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut offset = 0;
        for part in self.text.split_inclusive(is_separator) {
            let word = part.trim_end_matches(is_separator);
            if !word.is_empty() {
                ends.push(offset + word.len());
            }
            offset += part.len();
        }
        ends
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// If `text` is a row or a board that has `-1` for the blank, this replaces the `-1` by a sign.
/// Anywhere else a dash only separates words.
fn with_minus_one_as_blank(text: &str, shape: Shape) -> String {
    if text.matches('-').count() == 1 {
        let words = text.split(|c| c != '-' && is_separator(c)).filter(|word| !word.is_empty());
        let words: Vec<_> = words.collect();
        if words.contains(&"-1") && [shape.cols(), shape.cells()].contains(&words.len()) {
            return text.replace("-1", " _");
        }
    }
    text.to_owned()
}
