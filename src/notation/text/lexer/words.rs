//! Splits a line into rows of words. It then decides whether those words are the cells of a board,
//! or are *prose*: ordinary text, such as a title.
//!
//! Slashes always separate rows. The text between slashes is split at the first of these delimiters
//! that it contains: `;`, `|`, `,`, tab, space. A part may then still hold several words, as both
//! parts of `1 2, 3 0` do. In that case each part is a row, and is split again by the same rule.
//!
//! A *packed* row is one word in which each character is a cell, such as `283`.

use super::{
    cell::{Cell, parse_whole_float},
    row::Row,
};
use crate::Shape;

/// The delimiters other than the space, in the order in which they are tried.
const DELIMITERS: [char; 4] = [';', '|', ',', '\t'];

/// The most cells that one row may have. The largest board, the 16x16, has only 256 cells. The
/// limit is higher because spreadsheets pad their rows with empty cells.
const MAX_ROW_CELLS: usize = 4096;

/// The words of one row. An empty word is an empty cell.
pub(super) type Words<'a> = Vec<&'a str>;

/// Splits a line that has no brackets into rows of words. Returns `None` if the line has far too
/// many rows or cells for a board.
pub(super) fn split_into_words(text: &str) -> Option<Vec<Words<'_>>> {
    let mut rows = Vec::new();
    for part in text.split('/') {
        append_rows(part, &mut rows)?;
    }
    Some(rows)
}

/// Splits a `text` that has no slashes into rows, and appends them to `rows`. Returns `None` if
/// there are too many rows or cells for a board.
fn append_rows<'a>(text: &'a str, rows: &mut Vec<Words<'a>>) -> Option<()> {
    // The outer bars of `| 1 | 2 |` are a border. There are no empty cells outside them.
    let inside_border = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let text = inside_border.unwrap_or(text);

    let parts: Vec<_> = match DELIMITERS.into_iter().find(|&delimiter| text.contains(delimiter)) {
        Some(delimiter) => text.split(delimiter).take(MAX_ROW_CELLS + 1).collect(),
        None => text.split_whitespace().take(MAX_ROW_CELLS + 1).collect(),
    };
    if parts.len() > MAX_ROW_CELLS
        || rows.len() > Shape::MAX_SIDE
        || parts.iter().any(|part| part.len() > MAX_ROW_CELLS)
    {
        return None;
    }

    let has_several_words =
        |part: &&str| part.trim().contains(|c: char| c.is_whitespace() || c == ',' || c == '|');
    if parts.iter().any(has_several_words) {
        for part in parts {
            append_rows(part, rows)?;
        }
    } else if parts.iter().any(|part| !part.trim().is_empty()) {
        rows.push(parts.into_iter().map(str::trim).collect());
    }
    Some(())
}

/// Returns whether a line is prose, such as a title, and not a board with a typing error. `rows`
/// holds the words of `text`.
///
/// A line is prose if [`is_prose_word`] is true for at least half of its words. A line with no
/// digit is prose if it has even one such word.
pub(super) fn is_prose(text: &str, rows: &[Words]) -> bool {
    if text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'/')) {
        return false;
    }
    let words = || rows.iter().flatten().copied().filter(|word| !word.is_empty());
    let Some(prose_word) = words().find(|word| is_prose_word(word)) else { return false };

    // A lone short word such as `abx` may be a packed row of a 4x4 in hex.
    let word_count = words().count();
    if word_count == 1 && prose_word.len() <= 4 && Row::from_packed(0, prose_word).fault.is_none() {
        return false;
    }
    let prose_count = words().filter(|word| is_prose_word(word)).count();
    2 * prose_count >= word_count || !text.contains(|c: char| c.is_ascii_digit())
}

/// Returns whether a word is ordinary text, and not a cell or a mistyped packed row.
///
/// A word that is not a cell is ordinary text in two cases. The first case is a word with no
/// digits. The second is a word like `test1`: at most half of its characters are digits, and it has
/// a letter that is not a hex digit.
fn is_prose_word(word: &str) -> bool {
    if Cell::parse(word) != Cell::Unknown {
        return false;
    }
    let digits = word.matches(char::is_numeric).count();
    let is_non_hex_letter = |c: char| c.is_alphabetic() && !c.is_ascii_hexdigit();
    digits == 0 || (2 * digits <= word.chars().count() && word.contains(is_non_hex_letter))
}

/// Turns the rows of words on one line into rows of cells.
pub(super) fn words_to_rows(line: u64, rows: &[Words]) -> Vec<Row> {
    match rows {
        [words] if are_packed_rows(words) => words
            .iter()
            .filter(|word| !word.is_empty())
            .map(|word| Row::from_packed(line, word))
            .collect(),
        _ => rows.iter().map(|words| Row::from_words(line, words)).collect(),
    }
}

/// Returns whether each of `words` is a packed row, as in `283 104 765`.
///
/// There must be two to five words, each with at least two characters. At least one word must have
/// three characters or more. These words cannot be single tiles, because a board with a three-digit
/// tile is at least seven cells wide.
fn are_packed_rows(words: &[&str]) -> bool {
    let lengths = || words.iter().map(|word| word.len()).filter(|&length| length > 0);
    let is_one_cell =
        |word: &&str| Cell::parse(word) == Cell::BlankSign || parse_whole_float(word).is_some();
    (2..=5).contains(&lengths().count())
        && lengths().all(|length| length >= 2)
        && lengths().any(|length| length >= 3)
        && !words.iter().any(is_one_cell)
}
