//! Decides what one line of text holds. If the line holds a board or a part of a board, it is split
//! into rows of cells. For example, `1 2/3 x` gives two rows of two cells.
//!
//! - A *cell* is one written tile or blank.
//! - A *grid* is a board that is written in several rows.
//! - A *gap* is an empty line, or a marker such as `END`.
//! - A *horizontal rule* is a drawn line, such as `+---+`.
//! - *Prose* is ordinary text, such as a title.
//!
//! [`lex`] takes these steps:
//!
//! 1. It replaces full-width and typographic characters by ASCII characters.
//! 2. It recognises a marker such as `END`, a label such as `Goal:`, and a size such as `3x3:`.
//! 3. It removes a comment. A `#` that has only tiles after it may be the blank instead.
//! 4. It removes quotes, and turns bracketed groups into rows (module `brackets`).
//! 5. It stops if the line has no cells. The line is then a gap, a comment or a horizontal rule.
//! 6. It splits the line into words, and stops if the words are prose (module `words`).
//! 7. It reads the words as rows of cells (modules `row` and `cell`).

mod brackets;
mod cell;
mod row;
mod size_prefix;
mod words;

pub(crate) use brackets::{BRACKET_NOT_CLOSED, BRACKETS_TOO_DEEP, MAX_BRACKET_DEPTH};
use brackets::{Unbracketed, remove_brackets};
pub(crate) use cell::Cell;
pub(crate) use row::Row;
pub(crate) use size_prefix::SizePrefix;
use size_prefix::split_size_prefix;
use words::{is_prose, split_into_words, words_to_rows};

use super::{
    comments::{is_formula_error, is_marker_line},
    lines::{Lines, ReadResult},
    normalize::normalize,
    role::{Role, split_label},
};

/// A line with no letter or digit is a horizontal rule if it contains one of these.
const RULE_PATTERNS: [&str; 6] = ["--", "==", "+-", "|", "__", "**"];

/// What one line of text holds.
#[derive(Debug)]
pub(crate) enum Line<'a> {
    /// An empty line, or a marker such as `END`. It ends a grid.
    Gap,
    /// A comment or a horizontal rule. It holds no cells, but it does not end a grid.
    Decoration,
    /// Ordinary words, such as a title.
    Prose,
    /// A label for a start or a goal. The fields are its role and the rest of the line.
    Label(Role, &'a str),
    /// Rows of cells. The second field is the number of brackets that the line opens, minus the
    /// number that it closes.
    Rows(Vec<Row>, i32),
}

impl Line<'_> {
    /// Returns whether the line is a gap, a comment or a horizontal rule.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Gap | Self::Decoration)
    }

    /// Makes the result for a line that cannot be split into cells. `message` gives the reason.
    fn faulty(line: u64, message: &str, depth_change: i32) -> Self {
        Self::Rows(vec![Row::faulty(line, message)], depth_change)
    }
}

/// Moves past any gaps, comments and horizontal rules.
pub(crate) fn skip_gaps(lines: &mut Lines) -> ReadResult<()> {
    while lines.peek()?.is_some_and(|text| lex(0, text, true).is_empty()) {
        lines.take()?;
    }
    Ok(())
}

/// Classifies the `text` of one line. `line` is the line number, which is stored in each row.
///
/// If `hash_may_be_blank` is true, a `#` is read as the blank when that gives valid cells. If it is
/// false, a `#` always begins a comment.
pub(crate) fn lex(line: u64, text: &str, hash_may_be_blank: bool) -> Line<'_> {
    // Most lines need none of the cleaning up below.
    if is_only_digits_and_delimiters(text) {
        return lex_words(line, text, 0);
    }

    let normalized = normalize(text);
    if is_marker_line(&normalized) {
        return Line::Gap;
    }
    if let Some((role, rest)) = split_label(text) {
        return Line::Label(role, rest);
    }

    if let Some((size, rest)) = split_size_prefix(&normalized)
        && split_size_prefix(rest).is_none()
    {
        return lex_after_size(line, size, rest, hash_may_be_blank);
    }

    let before_slashes = normalized.split("//").next().unwrap_or("");
    let Some((before_hash, after_hash)) = before_slashes.split_once('#') else {
        let had_comment = before_slashes.len() < normalized.len();
        return lex_without_comment(line, before_slashes, had_comment);
    };
    if is_formula_error(&before_slashes[before_hash.len()..]) {
        return Line::faulty(
            line,
            "a spreadsheet has left a formula error here; correct its cell",
            0,
        );
    }
    if hash_may_be_blank && let Some(rows) = lex_with_hash_as_blank(line, before_hash, after_hash) {
        return rows;
    }
    lex_without_comment(line, before_hash, true)
}

/// Classifies the `rest` of a line that begins with a size, such as `3x3:`.
fn lex_after_size(
    line: u64,
    size: SizePrefix,
    rest: &str,
    hash_may_be_blank: bool,
) -> Line<'static> {
    match lex(line, rest, hash_may_be_blank) {
        Line::Rows(mut rows, depth_change) => {
            if let Some(first) = rows.first_mut() {
                first.size_prefix = Some(size);
            }
            Line::Rows(rows, depth_change)
        }
        Line::Gap | Line::Decoration => Line::Gap,
        Line::Prose | Line::Label(..) => Line::Prose,
    }
}

/// Returns whether `text` begins with a digit, and has only digits, spaces, commas and single
/// slashes.
fn is_only_digits_and_delimiters(text: &str) -> bool {
    let is_allowed =
        |pair: &[u8]| matches!(pair[1], b'0'..=b'9' | b' ' | b',' | b'/') && pair != b"//";
    text.starts_with(|c: char| c.is_ascii_digit()) && text.as_bytes().windows(2).all(is_allowed)
}

/// Tries to read the first `#` of a line as the blank. `before` and `after` are the texts on each
/// side of that `#`. A second `#` begins a comment. Returns `None` unless the line then has at
/// least two cells, all of its cells are valid, and it has no other blank.
fn lex_with_hash_as_blank(line: u64, before: &str, after: &str) -> Option<Line<'static>> {
    let after = after.split('#').next().unwrap_or("");
    let text = format!("{before}_{after}");
    let Line::Rows(mut rows, depth_change) = lex_without_comment(line, &text, false) else {
        return None;
    };
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let blanks = cells().filter(|cell| cell.value() == Some(0)).count();
    if blanks != 1 || cells().count() == 1 || rows.iter().any(|row| row.fault.is_some()) {
        return None;
    }
    rows[0].has_hash = true;
    Some(Line::Rows(rows, depth_change))
}

/// Classifies a line from which any comment has been removed.
fn lex_without_comment(line: u64, text: &str, had_comment: bool) -> Line<'static> {
    let Some(Unbracketed { text, depth_change }) = remove_brackets(text) else {
        return Line::faulty(line, BRACKETS_TOO_DEEP, 0);
    };
    if !text.contains(char::is_alphanumeric) {
        let is_decoration = had_comment || RULE_PATTERNS.iter().any(|rule| text.contains(rule));
        let is_gap = text.chars().all(|c| c.is_whitespace() || c == ',' || c == ';');
        if depth_change == 0 && is_decoration {
            return Line::Decoration;
        }
        if depth_change == 0 && is_gap {
            return Line::Gap;
        }
        // The line has no cells, but its brackets must still be counted.
        if is_decoration || is_gap || depth_change > 0 {
            return Line::Rows(Vec::new(), depth_change);
        }
    }
    lex_words(line, &text, depth_change)
}

/// Classifies a line that has no comment and no brackets as either prose or rows of cells.
fn lex_words(line: u64, text: &str, depth_change: i32) -> Line<'static> {
    let Some(words) = split_into_words(text) else {
        let message = "the line is too long for a board; give each board its own line";
        return Line::faulty(line, message, depth_change);
    };
    if is_prose(text, &words) {
        return Line::Prose;
    }
    Line::Rows(words_to_rows(line, &words), depth_change)
}
