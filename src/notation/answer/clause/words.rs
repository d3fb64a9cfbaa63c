//! Splits a text into words, and looks each word up in the vocabulary.

use super::vocabulary::{Meaning, meaning_of, number_of};
use crate::{
    Move,
    notation::answer::directions::{append_directions, direction_of, spells_directions},
};

/// The longest Chinese word in the vocabulary has this many characters.
const MAX_CHINESE_CHARS: usize = 3;

/// One word of an answer.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A whole number. A number that is too large has the value `u64::MAX`.
    Number(u64),
    Directions,
    Known(Meaning),
    /// A sign that may stand for the blank of a board, such as `_`.
    Sign,
    Unknown,
}

impl Word<'_> {
    pub fn means(self, meaning: Meaning) -> bool {
        self.kind == Kind::Known(meaning)
    }

    pub fn number(self) -> Option<u64> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// Returns whether a character only separates words.
pub(super) fn is_separator(character: char) -> bool {
    // The last character asks for the sign before it to be drawn as an emoji.
    character.is_whitespace() || ",;/|-+!&$`\"'()[]{}<>•✓✔✅🎉\u{fe0f}".contains(character)
}

/// Splits `text`, which must be in lower case, into words.
pub(super) fn split_words(text: &str) -> Vec<Word<'_>> {
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let (word, after) = rest.split_at(length_of_first_word(rest));
        let has_letter = word.contains(|c: char| c.is_ascii_alphabetic());
        if has_letter && !word.contains(|c: char| c.is_ascii_digit()) {
            // Here a sign joins words, as in `path_to_goal` and `Direction.UP`.
            words.extend(word.split(is_sign).filter(|part| !part.is_empty()).map(classify));
        } else {
            words.push(classify(word));
        }
        rest = after.trim_start_matches(is_separator);
    }
    words
}

/// Returns the moves that `words` spell, or `None` if any word is not directions.
pub(super) fn moves_of(words: &[Word]) -> Option<Vec<Move>> {
    let mut moves = Vec::new();
    for word in words {
        (word.kind == Kind::Directions).then(|| append_directions(word.text, &mut moves))??;
    }
    Some(moves)
}

fn is_sign(character: char) -> bool {
    matches!(character, '_' | '.' | '*' | '#')
}

/// Returns the length in bytes of the word at the front of `text`.
fn length_of_first_word(text: &str) -> usize {
    let bytes = text.as_bytes();
    let is_in_word = |offset: usize| {
        // An apostrophe between letters, as in `I'll`, belongs to the word.
        let is_apostrophe =
            bytes[offset] == b'\'' && bytes.get(offset + 1).is_some_and(u8::is_ascii_alphabetic);
        bytes[offset].is_ascii_alphanumeric() || is_sign(bytes[offset].into()) || is_apostrophe
    };
    let ascii_length = (0..bytes.len()).take_while(|&offset| is_in_word(offset)).count();
    if ascii_length > 0 {
        return ascii_length;
    }

    // Chinese has no spaces, so the longest known word is taken.
    let ends = text.char_indices().map(|(offset, character)| offset + character.len_utf8());
    let ends: Vec<_> = ends.take(MAX_CHINESE_CHARS).collect();
    if let Some(&end) = ends.iter().rev().find(|&&end| meaning_of(&text[..end]).is_some()) {
        return end;
    }
    let is_direction = text.starts_with(|c| direction_of(c).is_some());
    let count = bytes[ends[0]..].iter().take_while(|byte| is_direction && byte.is_ascii_digit());
    ends[0] + count.count()
}

fn classify(text: &str) -> Word<'_> {
    // A full stop may end the word, and Markdown's stars may surround it.
    let bare = text.trim_matches(['*', '#']).trim_end_matches(['.', '*']);
    let whole = bare.strip_suffix(".0").unwrap_or(bare);
    let kind = if text.chars().all(is_sign) {
        return Word { text, kind: Kind::Sign };
    } else if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) {
        Kind::Number(whole.parse().unwrap_or(u64::MAX))
    } else if spells_directions(bare) {
        Kind::Directions
    } else if let Some(meaning) = meaning_of(bare) {
        Kind::Known(meaning)
    } else {
        number_of(bare).map_or(Kind::Unknown, Kind::Number)
    };
    Word { text: bare, kind }
}
