//! Reads a board whose tiles are letters, such as `ABC/D_E/GHF`. `A` is tile 1, `B` is tile 2, and
//! so on. Such a board is rewritten with numbers, and is then parsed like any other.

use std::fmt::Write;

/// The characters that may mean the blank. The letter `X` does too, unless the board is large
/// enough to have a tile `X`.
const BLANK_SIGNS: [char; 5] = ['_', '.', '*', '-', '0'];

/// The characters that may stand between cells and between rows.
const SEPARATORS: &str = " \t\r\n,;/|[](){}'\"";

/// The number of the tile `X`.
const TILE_X: usize = 24;

/// With fewer letters than this, a text must be a valid board. With more, a few may be mistyped.
const MIN_MISTYPED_LETTERS: usize = 8;

/// Returns the number of cells in `text`, if it has only letters, signs for the blank and
/// separators.
pub(crate) fn count_lettered_cells(text: &str) -> Option<usize> {
    let mut cells = 0;
    for character in text.chars().filter(|&character| !SEPARATORS.contains(character)) {
        if !character.is_ascii_alphabetic() && !BLANK_SIGNS.contains(&character) {
            return None;
        }
        cells += 1;
    }
    (cells > 0).then_some(cells)
}

/// Returns `text` with a number in place of each letter. Returns `None` unless the text is a board
/// of letters, perhaps with a typing error. Ordinary words never qualify, because they lack a
/// blank.
pub(crate) fn letters_to_numbers(text: &str) -> Option<String> {
    let cells = count_lettered_cells(text).filter(|&cells| (4..=27).contains(&cells))?;
    let tile_of = |character: char| {
        let letter = character.to_ascii_lowercase();
        let tile = ('a'..='z').position(|other| other == letter).map_or(0, |index| index + 1);
        if tile == TILE_X && cells <= TILE_X { 0 } else { tile }
    };

    let mut numbers = String::new();
    let mut tiles = Vec::with_capacity(cells);
    for character in text.chars() {
        if SEPARATORS.contains(character) {
            numbers.push(character);
        } else {
            tiles.push(tile_of(character));
            write!(numbers, " {} ", tile_of(character)).ok()?;
        }
    }
    tiles.retain(|&tile| tile <= cells);
    tiles.sort_unstable();
    tiles.dedup();
    let is_valid = tiles.iter().copied().eq(0..cells);
    let is_mistyped =
        cells >= MIN_MISTYPED_LETTERS && tiles.first() == Some(&0) && tiles.len() + 1 >= cells;
    (is_valid || is_mistyped).then_some(numbers)
}
