//! Finds the numbers in a text, and judges from them whether the text was meant as a board.

use std::collections::HashSet;

use super::{lettered::letters_to_numbers, normalize::normalize};

/// A text with fewer numbers than this is never said to resemble a board.
const MIN_BOARD_NUMBERS: usize = 6;

/// The longest text, in bytes, that may be a packed board such as `283104765`, in which each digit
/// is one tile.
const MAX_PACKED_BYTES: usize = 20;

/// Parses a finite number as a program or a spreadsheet writes it, perhaps with a decimal comma.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let value: f64 = normalize(text).trim().replace(',', ".").parse().ok()?;
    value.is_finite().then_some(value)
}

/// Returns the numbers in `text`, so `r2c10` gives 2 and 10. A number that is too large becomes
/// `usize::MAX`.
pub(crate) fn numbers_in(text: &str) -> Vec<usize> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(usize::MAX)).collect()
}

/// Returns whether `text` was probably meant as a board, even if it is not a valid board. This is
/// true if the text has many different small numbers. It is also true if the text is short and has
/// many different digits, or if it is a board of letters.
pub(crate) fn resembles_board(text: &str) -> bool {
    if look_like_tiles(&numbers_in(text)) || letters_to_numbers(text).is_some() {
        return true;
    }
    // A text such as `1,234.56` is one number, however many different digits it has.
    let is_formatted_number = text.contains(',') && text.contains('.');
    if text.len() > MAX_PACKED_BYTES || is_formatted_number {
        return false;
    }
    let digits = text.chars().filter_map(|c| c.to_digit(10));
    look_like_tiles(&digits.map(|digit| digit as usize).collect::<Vec<_>>())
}

/// Returns whether `numbers` could be the tiles of a board with a few errors. There must be enough
/// numbers for a board. At least three quarters of them must be distinct and small enough to be
/// tiles.
fn look_like_tiles(numbers: &[usize]) -> bool {
    let tiles: HashSet<_> = numbers.iter().filter(|&&value| value <= numbers.len() + 1).collect();
    numbers.len() >= MIN_BOARD_NUMBERS && 4 * tiles.len() >= 3 * numbers.len()
}
