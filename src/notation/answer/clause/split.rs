//! Splits a line into sentences, a sentence into fields, and a value into smaller pieces.
//!
//! A *field* is a value with the label that comes before it. The sentence
//! `path: r, d, length: 2` has two fields. A value with no label is a field too.

use super::words::{Kind, Word, moves_of, split_words};

pub(super) struct Field<'a> {
    /// The text before the colon or the equals sign. It is empty if the value has no label.
    pub label: &'a str,
    pub value: &'a str,
}

/// Splits a line after each full stop, exclamation mark or question mark that ends a sentence.
pub(super) fn split_sentences(line: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (offset, _) in line.match_indices(['.', '!', '?']) {
        let after = &line[offset + 1..];
        let follows_word = line[..offset].ends_with(|c: char| !c.is_whitespace());
        let has_gap = after.starts_with(|c: char| c == ' ' || !c.is_ascii());
        if follows_word && has_gap && after.trim_start().starts_with(char::is_alphabetic) {
            sentences.push(&line[start..=offset]);
            start = offset + 1;
        }
    }
    sentences.push(&line[start..]);
    sentences
}

/// Splits a sentence into fields, at each colon and each equals sign.
pub(super) fn split_fields(sentence: &str) -> Vec<Field<'_>> {
    let mut fields = Vec::new();
    let mut label = "";
    let mut start = 0;
    for (offset, _) in sentence.match_indices([':', '=']) {
        let between = &sentence[start..offset];
        let (value, next_label) = between.split_at(start_of_label(between, start == 0));
        fields.push(Field { label, value });
        label = next_label;
        start = offset + 1;
    }
    fields.push(Field { label, value: &sentence[start..] });
    fields
}

/// Returns the offset at which the label at the end of `text` begins. The text before that offset
/// is the value of the previous field. `is_first` says that there is no previous label.
fn start_of_label(text: &str, is_first: bool) -> usize {
    let after_punctuation = after_last_punctuation(text);
    // In `rdrd length:` no punctuation ends the value. So the numbers and directions at the front
    // are left to the value.
    let mut start = after_punctuation;
    let mut chunks_left_to_value = 0;
    while let Some((chunk, rest)) = text[start..].trim_start().split_once(' ')
        && !rest.trim().is_empty()
        && split_words(chunk).into_iter().all(is_part_of_value)
    {
        chunks_left_to_value += 1;
        start = text.len() - rest.len();
    }
    // The number in `4 moves:` belongs to the label, but a board before `h=4` does not.
    let is_short = |number: u64| number < 1000;
    let is_lone_number = chunks_left_to_value == 1
        && matches!(split_words(&text[after_punctuation..start])[..], [word] if word.number().is_some_and(is_short));
    if is_first && is_lone_number && after_punctuation == 0 { 0 } else { start }
}

fn is_part_of_value(word: Word) -> bool {
    matches!(word.kind, Kind::Directions | Kind::Sign)
        || word.text.starts_with(|c: char| c.is_ascii_digit())
        || word.text == super::vocabulary::MEASUREMENT
}

/// Returns the offset after the last comma or similar mark that is not inside a pair of brackets.
/// Returns 0 if there is no such mark.
fn after_last_punctuation(text: &str) -> usize {
    let mut depth = 0_usize;
    for (offset, character) in text.char_indices().rev() {
        match character {
            ')' | ']' => depth += 1,
            '(' | '[' if depth > 0 => depth -= 1,
            '(' | '[' | '{' | ',' | ';' | '|' | '\t' if depth == 0 => return offset + 1,
            _ => {}
        }
    }
    0
}

/// A text from which the asides have been removed.
pub(super) struct WithoutAsides<'a> {
    pub text: String,
    /// An *aside* is a remark in parentheses, such as `(4 moves)`.
    pub asides: Vec<&'a str>,
}

/// Removes the asides from `text`. Parentheses around numbers or moves, as in `(r, d)`, stay.
pub(super) fn take_asides(text: &str) -> WithoutAsides<'_> {
    let mut result = WithoutAsides { text: String::new(), asides: Vec::new() };
    let mut rest = text;
    while let Some((before, after_opening)) = rest.split_once('(')
        && let Some((inside, after)) = after_opening.split_once(')')
    {
        result.text.push_str(before);
        let words = split_words(inside);
        let is_remark = words.iter().any(|word| match word.kind {
            Kind::Known(_) => true,
            // A short unknown word may be a cell of a board, such as `x` or `None`.
            Kind::Unknown => word.text.len() > 1 && word.text != "none",
            _ => false,
        });
        if is_remark || repeats_last_direction(before, &words) {
            result.asides.push(inside);
            result.text.push(' ');
        } else {
            result.text.push_str(&rest[before.len()..rest.len() - after.len()]);
        }
        rest = after;
    }
    result.text.push_str(rest);
    result
}

/// Returns whether `aside` only spells the last word of `before` in another way, as in `r (right)`
/// and `rd (right, down)`.
fn repeats_last_direction(before: &str, aside: &[Word]) -> bool {
    let Some(&last) = split_words(before).last() else { return false };
    let is_same_spelling = matches!(aside, [only] if only.text == last.text);
    !is_same_spelling && moves_of(aside).is_some_and(|moves| Some(moves) == moves_of(&[last]))
}

/// Splits a value at each comma, semicolon and dash.
pub(super) fn split_pieces(value: &str) -> Vec<&str> {
    value.split([',', ';']).flat_map(|piece| piece.split(" - ")).collect()
}
