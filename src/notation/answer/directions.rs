//! Reads one word that spells directions. The word must be in lower case.
//!
//! A direction is a letter, an English or Chinese word, or an arrow. A count may follow it, as in
//! `r2`. One word may hold many directions, as `rdrd` and `rightdown` do.

use crate::Move;

/// The most moves that a path may have. Without this limit, `R999999999` would exhaust memory.
pub(super) const MAX_MOVES: usize = 10_000_000;

/// One direction at the front of a word.
struct Run<'a> {
    direction: Move,
    /// The digits of its count, which may be empty.
    count: &'a str,
    /// The rest of the word.
    rest: &'a str,
}

/// Returns the direction that one character means, if any.
pub(super) fn direction_of(character: char) -> Option<Move> {
    match character {
        'u' | '上' | '↑' | '⬆' => Some(Move::Up),
        'd' | '下' | '↓' | '⬇' => Some(Move::Down),
        'l' | '左' | '←' | '⬅' => Some(Move::Left),
        'r' | '右' | '→' | '➡' => Some(Move::Right),
        _ => None,
    }
}

pub(super) fn is_arrow(character: char) -> bool {
    !character.is_alphabetic() && direction_of(character).is_some()
}

/// Reads the direction at the front of `word`.
fn first_run(word: &str) -> Option<Run<'_>> {
    let first = word.chars().next()?;
    let direction = direction_of(first)?;
    let name = match direction {
        Move::Up => "up",
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
    };
    let after = word.strip_prefix(name).unwrap_or(&word[first.len_utf8()..]);
    let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(Run { direction, count: &after[..after.len() - rest.len()], rest })
}

/// Returns whether the whole of `word` spells directions.
pub(super) fn spells_directions(word: &str) -> bool {
    let mut rest = word;
    while let Some(run) = first_run(rest) {
        rest = run.rest;
    }
    rest.is_empty() && !word.is_empty()
}

/// Appends the moves of `word` to `moves`. Returns `None` if a count is 0, or if the path would
/// have more than [`MAX_MOVES`] moves.
pub(super) fn append_directions(word: &str, moves: &mut Vec<Move>) -> Option<()> {
    let mut rest = word;
    while let Some(run) = first_run(rest) {
        let count = if run.count.is_empty() { 1 } else { run.count.parse().ok()? };
        if count == 0 || count > MAX_MOVES - moves.len() {
            return None;
        }
        moves.extend(std::iter::repeat_n(run.direction, count));
        rest = run.rest;
    }
    Some(())
}
