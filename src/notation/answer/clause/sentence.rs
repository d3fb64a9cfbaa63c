//! Reads a text that is made only of known words, numbers and directions.
//!
//! | Text | Clauses |
//! |---|---|
//! | `move the blank right, then down` | directions |
//! | `move 5 up`, `slide tile 5` | a tile that slides |
//! | `solved in 4 moves`, `the length is 4` | a length |
//! | `rdrd in 4 moves` | directions, and a length |
//! | `right 103425786` | directions, and numbers |

use super::{
    Clause, Numbers,
    label::{Announces, announced_by},
    vocabulary::Meaning,
    words::{Kind, Word, split_words},
};
use crate::{
    Move, Shape,
    notation::answer::{
        directions::{MAX_MOVES, append_directions, is_arrow},
        replay::{Slide, WrittenPath},
    },
};

/// Returns the clauses of `text`, or `None` if the text is outside the grammar. A text of filler
/// words has no clauses.
pub(super) fn read_sentence(text: &str, shape: Shape) -> Option<Vec<Clause>> {
    let mut words = split_words(text);
    if has_negative_number(text) || words.iter().any(|word| word.kind == Kind::Unknown) {
        return None;
    }
    remove_separating_arrows(&mut words)?;
    let has_directions = words.iter().any(|word| word.kind == Kind::Directions);
    if has_directions && has_prime(text) {
        let remedy = "write the opposite letter, such as L for R'";
        return Some(vec![Clause::Unreadable(format!("a prime is not a move here; {remedy}"))]);
    }

    let mut sentence = Sentence { words: &words, shape, has_directions, found: Found::default() };
    let mut position = 0;
    while position < words.len() {
        position = match words[position].kind {
            Kind::Directions => sentence.read_directions(position),
            Kind::Number(_) => sentence.read_numbers(position)?,
            _ => position + 1,
        };
    }
    Some(sentence.into_clauses())
}

/// Returns whether a word of `text` begins with a minus sign and a digit.
fn has_negative_number(text: &str) -> bool {
    let mut after_signs = text.split_whitespace().filter_map(|word| word.strip_prefix('-'));
    after_signs.any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Removes the arrows of `r→d` and `1→2`, which separate moves. Returns `None` if some arrows could
/// be either moves or separators.
fn remove_separating_arrows(words: &mut Vec<Word>) -> Option<()> {
    let is_arrow_word = |word: &Word| word.text.starts_with(is_arrow);
    if !words.iter().any(is_arrow_word) {
        return Some(());
    }
    let has_letters =
        words.iter().any(|word| word.kind == Kind::Directions && !is_arrow_word(word));
    let points_right = |word: &Word| word.text.starts_with(['→', '➡']);
    let could_separate = words.iter().all(|word| !is_arrow_word(word) || points_right(word))
        && !words.windows(2).any(|pair| pair.iter().all(|word| matches!(word.text, "→" | "➡")));
    let is_between_numbers =
        words.len() > 1 && words[0].number().is_some() && !words.last()?.text.ends_with(is_arrow);
    if !could_separate {
        return (!has_letters).then_some(());
    }
    if has_letters || is_between_numbers {
        for word in words.iter_mut().filter(|word| points_right(word)) {
            // The digits in `1→2` were taken for the count of the arrow.
            let digits = word.text.trim_start_matches(is_arrow);
            *word = split_words(digits).first().copied().unwrap_or(Word { text: "", ..*word });
        }
        words.retain(|word| !word.text.is_empty());
    }
    Some(())
}

/// Returns whether a `'` follows a word and closes no quote. To a speed-solver, `R'` means the
/// opposite of `R`.
fn has_prime(text: &str) -> bool {
    let mut outside_quotes = text.split_inclusive('\'').step_by(2);
    outside_quotes.any(|part| {
        part.strip_suffix('\'').is_some_and(|before| before.ends_with(char::is_alphanumeric))
    })
}

/// What has been found in a sentence so far.
#[derive(Default)]
struct Found {
    moves: Vec<Move>,
    slides: Vec<Slide>,
    others: Vec<Clause>,
    /// Whether the sentence calls the blank by its number, 0.
    moves_tile_zero: bool,
}

struct Sentence<'a> {
    words: &'a [Word<'a>],
    shape: Shape,
    has_directions: bool,
    found: Found,
}

impl Sentence<'_> {
    /// Reads the word of directions at `position`, and returns the next position.
    fn read_directions(&mut self, position: usize) -> usize {
        if append_directions(self.words[position].text, &mut self.found.moves).is_some() {
            return position + 1;
        }
        let message = format!("a count is out of range; a path has 1 to {MAX_MOVES} moves");
        self.found.others.push(Clause::Unreadable(message));
        self.words.len()
    }

    /// Reads the numbers that begin at `position`, and returns the position after them. Returns
    /// `None` if the words around the numbers do not say what they are.
    fn read_numbers(&mut self, position: usize) -> Option<usize> {
        let is_cell = |word: &&Word| matches!(word.kind, Kind::Number(_) | Kind::Sign);
        let end = position + self.words[position..].iter().take_while(is_cell).count();
        let numbers = &self.words[position..end];
        let is_known = |word: &&Word| matches!(word.kind, Kind::Known(_));
        let lead_length = self.words[..position].iter().rev().take_while(is_known).count();
        // The *lead* is the known words directly before the numbers. It acts as their label.
        let lead = &self.words[position - lead_length..position];

        if let [word] = numbers
            && let Some(number) = word.number()
        {
            if let Some(next) = self.read_slide(lead, number, end) {
                return Some(next);
            }
            if let Some(name) = name_of_length(lead, self.words.get(end)) {
                self.found.others.push(Clause::Length { moves: number, name: name.to_owned() });
                return Some(end);
            }
        }

        let is_announced = announced_by(lead) != Announces::Unknown
            && lead.last().is_some_and(|word| {
                let joins = [Meaning::Link, Meaning::Step, Meaning::Moves];
                numbers.len() > 1 || joins.into_iter().any(|meaning| word.means(meaning))
            });
        let is_whole_text = numbers.len() == self.words.len();
        let text = numbers.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
        let numbers = Numbers::new(text);
        let is_board = numbers.cells(self.shape).len() >= self.shape.cells();
        (is_announced || is_whole_text || is_board || self.has_directions).then(|| {
            self.found.others.push(Clause::Numbers(numbers));
            end
        })
    }

    /// Reads `move 5 up` or `slide 5`, if `tile` is the number in such words. `after` is the
    /// position after the number. Returns the position after the slide.
    fn read_slide(&mut self, lead: &[Word], tile: u64, after: usize) -> Option<usize> {
        let verb = lead.iter().rev().find(|word| !matches!(word.text, "the" | "with"))?;
        let is_named_tile = verb.means(Meaning::Tile);
        if !is_named_tile && !verb.means(Meaning::Step) {
            return None;
        }
        if tile == 0 && self.has_directions {
            self.found.moves_tile_zero = true;
            return Some(after);
        }

        let is_between = |word: &&Word| {
            word.means(Meaning::Filler) && !matches!(word.text, "then" | "and" | "next")
                || (is_named_tile && matches!(word.text, "moves" | "slides"))
        };
        let next = after + self.words[after..].iter().take_while(is_between).count();
        let mut moves = Vec::new();
        if let Some(word) = self.words.get(next).filter(|word| word.kind == Kind::Directions) {
            append_directions(word.text, &mut moves)?;
        }
        let (direction, end) = match moves[..] {
            [direction] => (Some(direction), next + 1),
            [] if is_named_tile => (None, after),
            _ => return None,
        };
        self.found.slides.push(Slide { tile, direction });
        Some(end)
    }

    fn into_clauses(self) -> Vec<Clause> {
        let Found { moves, slides, others, moves_tile_zero } = self.found;
        let mut clauses = Vec::new();
        if !moves.is_empty() {
            // In "slide the tile left into the empty space", the blank is not what moves.
            let first_word = self
                .words
                .iter()
                .find(|word| word.means(Meaning::Blank) || word.kind == Kind::Directions);
            let is_of_blank =
                moves_tile_zero || first_word.is_some_and(|word| word.means(Meaning::Blank));
            clauses.push(Clause::Part(WrittenPath::Directions { moves, is_of_blank }));
        }
        if !slides.is_empty() {
            clauses.push(Clause::Part(WrittenPath::Tiles(slides)));
        }
        clauses.extend(others);
        clauses
    }
}

/// If a number is a length, returns the word that says so. `lead` comes before the number, and
/// `next` after it.
fn name_of_length<'a>(lead: &[Word<'a>], next: Option<&Word<'a>>) -> Option<&'a str> {
    let is_unit = |word: &&Word| word.means(Meaning::Moves) || word.means(Meaning::Step);
    if let Some(unit) = next.filter(is_unit) {
        // In `move 1, move 2`, the second `move` is no unit.
        let is_list = lead.last().is_some_and(|word| word.text == unit.text);
        return (!is_list).then_some(unit.text);
    }
    let name = lead.iter().rev().find(|word| word.means(Meaning::Length) || is_unit(word))?;
    (announced_by(lead) == Announces::Length).then_some(name.text)
}
