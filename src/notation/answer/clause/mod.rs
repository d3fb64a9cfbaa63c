//! Splits an answer into clauses, and says what each clause is. A *clause* is the smallest piece of
//! text that says one thing, such as `RDRD`, `4 moves` or `Time: 0.003 s`.
//!
//! | Module | Its job |
//! |---|---|
//! | `tidy` | removes markup, prompts and measurements |
//! | `split` | splits a line into sentences, and a sentence into labels and values |
//! | `vocabulary`, `words` | list the known words, and find them in a text |
//! | `label` | says what a label announces |
//! | `numbers` | reads a value that holds only numbers |
//! | `sentence` | reads a value that holds directions or known words |
//! | `verdict` | recognises "no solution", and words of doubt |
//! | `suspicion` | judges whether text outside the grammar may hide a claim |

mod label;
mod numbers;
mod sentence;
mod split;
mod suspicion;
mod tidy;
mod verdict;
mod vocabulary;
mod words;

pub(super) use label::{Announces, Label};
pub(super) use numbers::Numbers;
use sentence::read_sentence;
use split::{Field, split_fields, split_pieces, split_sentences, take_asides};
use suspicion::likeness_to_path;
pub(super) use suspicion::{Likeness, length_in_prose, paths_in_prose};
use verdict::{Solvability, has_doubt, has_given_up, is_null, read_solvability, without_reason};
use words::{Kind, split_words};

use super::replay::WrittenPath;
use crate::{Shape, notation::text::normalize::normalize};

/// An answer with more clauses than this is refused, so that reading it takes bounded memory.
const MAX_CLAUSES: usize = 1 << 20;

/// A line with more bytes than this is refused, for the same reason. A longer path can be written
/// as one word of letters.
const MAX_LINE_BYTES: usize = 4 << 20;

#[derive(Debug)]
pub(super) enum Clause {
    /// A path, or a part of one.
    Part(WrittenPath),
    /// Numbers whose meaning depends on the clauses around them.
    Numbers(Numbers),
    /// A stated length. `name` is the word that says so, such as `moves` or `depth`.
    Length {
        moves: u64,
        name: String,
    },
    NoSolution,
    /// A statement that there is a solution. It is no claim by itself, but it contradicts "no
    /// solution".
    Solvable,
    /// A label with nothing after it. It applies to the next clause.
    Heading,
    /// A path that cannot be read. The string gives the cause and the remedy.
    Unreadable(String),
    /// Anything else.
    Other(Likeness),
}

/// A clause with its place in the answer.
#[derive(Debug)]
pub(super) struct Item {
    /// The index of the line, counted from 0.
    pub line: usize,
    pub label: Label,
    pub clause: Clause,
}

/// Returns the clauses of `text`, which must be in lower case. `first_line` is the index of its
/// first line. Returns `None` if the text is too long.
pub(super) fn read_clauses(text: &str, first_line: usize, shape: Shape) -> Option<Vec<Item>> {
    let mut items = Vec::new();
    for (line, line_text) in (first_line..).zip(tidy::tidy(text).split('\n')) {
        if line_text.len() > MAX_LINE_BYTES {
            return None;
        }
        for sentence in split_sentences(line_text) {
            let sentence = without_reason(sentence);
            let reader = FieldReader { line, line_text, sentence, shape };
            for field in split_fields(sentence) {
                reader.read(&field, &mut items);
                if items.len() > MAX_CLAUSES {
                    return None;
                }
            }
        }
    }
    Some(items)
}

/// Returns whether a short text, such as a field of a table, says that there is no solution.
pub(crate) fn says_no_solution(text: &str) -> bool {
    // Nearly every status in tilebase's own output is this word.
    if text.is_empty() || text == "ok" {
        return false;
    }
    let text = normalize(text).to_lowercase();
    let items = read_clauses(&text, 0, Shape::default()).unwrap_or_default();
    items.iter().any(|item| matches!(item.clause, Clause::NoSolution))
}

/// Returns whether `text` holds directions and nothing else, as `R, D` does.
pub(crate) fn is_only_directions(text: &str) -> bool {
    let text = normalize(text).to_lowercase();
    let words = split_words(&text);
    !words.is_empty() && words.iter().all(|word| word.kind == Kind::Directions)
}

/// Reads the fields of one sentence.
struct FieldReader<'a> {
    line: usize,
    line_text: &'a str,
    sentence: &'a str,
    shape: Shape,
}

impl FieldReader<'_> {
    /// Appends the clauses of `field` to `items`.
    fn read(&self, field: &Field, items: &mut Vec<Item>) {
        let mut add = |label: &Label, clause| {
            items.push(Item { line: self.line, label: label.clone(), clause });
        };
        let no_label = Label::default();
        // `Solvable: no` is one statement.
        if !field.label.is_empty()
            && let Some(clause) = self.read_verdict(&format!("{} {}", field.label, field.value))
        {
            return add(&no_label, clause);
        }

        // A legend such as `U = up` is not a path.
        if is_only_directions(field.label) && is_only_directions(field.value) {
            return add(&no_label, Clause::Other(Likeness::None));
        }

        let (label, clauses_of_label) = self.read_label(field);
        for clause in clauses_of_label {
            add(&no_label, clause);
        }
        if is_null(field.value) {
            let is_claim = !matches!(label.announces, Announces::Step | Announces::Unknown);
            return add(
                &label,
                if is_claim { Clause::NoSolution } else { Clause::Other(Likeness::None) },
            );
        }
        if let Some(numbers) = Numbers::parse(field.value, self.shape) {
            return add(&label, Clause::Numbers(numbers));
        }

        let clauses = self.read_value(&label, field.value);
        let has_path = clauses.iter().any(|clause| matches!(clause, Clause::Part(_)));
        for clause in clauses {
            match clause {
                // `Limit: 31 moves` is not about the answer.
                Clause::Length { .. } if label.announces == Announces::Unknown && !has_path => {
                    add(&label, Clause::Other(Likeness::None));
                }
                Clause::Part(_) if label.disowns_path() => {
                    add(&label, Clause::Other(Likeness::OneMove));
                }
                // In `Path: RDRD 4`, the label is not about the number.
                Clause::Numbers(_) if has_path => add(&no_label, clause),
                _ => add(&label, clause),
            }
        }
    }

    /// Reads the label of `field`. Also returns the claims that the label itself makes, as
    /// `Solved in 4 moves:` and `Right:` do.
    fn read_label(&self, field: &Field) -> (Label, Vec<Clause>) {
        if field.label.is_empty() {
            return (Label::default(), Vec::new());
        }
        let without_asides = take_asides(field.label);
        let mut clauses = self.read_statements(&without_asides.asides);
        let label = Label::new(&split_words(&without_asides.text));
        if label.announces != Announces::Unknown {
            return (label, clauses);
        }

        let value_words = split_words(field.value);
        let is_counted =
            matches!(value_words[..], [word] if word.number().is_some_and(|n| n < 1000));
        if !is_counted && let Some(verdict) = self.read_verdict(&without_asides.text) {
            clauses.push(verdict);
            return (label, clauses);
        }
        let own_clauses = read_sentence(&without_asides.text, self.shape).unwrap_or_default();
        let has_path = own_clauses.iter().any(|clause| matches!(clause, Clause::Part(_)));
        // `Right:` is a move only above a board. `Moves left: 3` is not a move.
        let is_before_board = value_words.is_empty()
            || (!is_counted && Numbers::parse(field.value, self.shape).is_some());
        if own_clauses.is_empty() || (has_path && !is_before_board) {
            return (label, clauses);
        }
        clauses.extend(own_clauses);
        (Label::default(), clauses)
    }

    /// Reads a value that is not only numbers.
    fn read_value(&self, label: &Label, value: &str) -> Vec<Clause> {
        if split_words(value).iter().all(|word| word.kind == Kind::Sign) {
            let is_empty_list = value.contains("[]") && label.announces != Announces::Unknown;
            return match label.announces {
                _ if is_empty_list => vec![Clause::Part(WrittenPath::empty())],
                Announces::Anything => Vec::new(),
                _ => vec![Clause::Heading],
            };
        }
        let without_asides = take_asides(value);
        let mut clauses = match self.read_whole(&without_asides.text) {
            Some(clauses) => clauses,
            None => self.read_in_pieces(label, &without_asides.text),
        };
        clauses.extend(self.read_statements(&without_asides.asides));
        if clauses.is_empty() {
            clauses.push(Clause::Other(Likeness::None));
        }
        clauses
    }

    /// Reads `text` as a whole. Returns `None` if it is outside the grammar.
    fn read_whole(&self, text: &str) -> Option<Vec<Clause>> {
        if let Some(numbers) = Numbers::parse(text, self.shape) {
            return Some(vec![Clause::Numbers(numbers)]);
        }
        let Some(mut clauses) = read_sentence(text, self.shape) else {
            return self.read_verdict(text).map(|verdict| vec![verdict]);
        };
        // `It can be solved` has only filler words.
        if clauses.is_empty() {
            clauses.extend(self.read_verdict(text));
        }
        let is_length = |clause: &Clause| matches!(clause, Clause::Length { .. });
        if clauses.iter().any(is_length) && has_doubt(self.sentence) {
            clauses.retain(|clause| !is_length(clause));
        }
        Some(clauses)
    }

    /// Reads a value that is outside the grammar as a whole. The pieces between its commas may
    /// still state a length or a verdict. The other pieces must then make sense together.
    fn read_in_pieces(&self, label: &Label, value: &str) -> Vec<Clause> {
        let mut clauses = Vec::new();
        let mut other_pieces = Vec::new();
        for piece in split_pieces(value) {
            let statements = self.read_statements(&[piece]);
            if statements.is_empty() {
                other_pieces.push(piece);
            }
            clauses.extend(statements);
        }
        let rest = other_pieces.join(",");
        let says_no_solution = clauses.iter().any(|clause| matches!(clause, Clause::NoSolution));
        match self.read_whole(&rest) {
            Some(others) => clauses.extend(others),
            None if label.promises_path && !says_no_solution && !is_placeholder(&rest) => {
                let remedy = "write U, D, L and R, or the tiles that move";
                clauses.push(Clause::Unreadable(format!("the path cannot be read; {remedy}")));
            }
            None => clauses.push(Clause::Other(likeness_to_path(&rest))),
        }
        clauses
    }

    /// Returns the lengths and verdicts among `texts`. Each text must be one whole statement.
    fn read_statements(&self, texts: &[&str]) -> Vec<Clause> {
        let is_statement = |clause: &Clause| {
            matches!(clause, Clause::Length { .. } | Clause::NoSolution | Clause::Solvable)
        };
        let pieces = texts.iter().flat_map(|text| split_pieces(text));
        let readings = pieces.filter_map(|piece| self.read_whole(piece));
        readings.filter(|clauses| clauses.iter().all(is_statement)).flatten().collect()
    }

    /// Reads `text` as a statement of whether there is a solution.
    fn read_verdict(&self, text: &str) -> Option<Clause> {
        let solvability = read_solvability(text)?;
        if has_doubt(self.sentence) {
            return None;
        }
        match solvability {
            Solvability::NoSolution if has_given_up(self.line_text) => None,
            Solvability::NoSolution => Some(Clause::NoSolution),
            Solvability::Solvable => Some(Clause::Solvable),
            Solvability::AlreadySolved => Some(Clause::Length { moves: 0, name: String::new() }),
        }
    }
}

/// Returns whether `text` only fills the place of a path that does not exist.
fn is_placeholder(text: &str) -> bool {
    matches!(text.trim(), "n/a" | "na" | "false" | "no")
}
