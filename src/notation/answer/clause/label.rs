//! Says what a label announces. A *label* is the text before a colon, such as `Total moves`.

use super::{
    vocabulary::Meaning,
    words::{Kind, Word},
};
use crate::notation::answer::pattern;

/// What kind of value a label announces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::notation::answer) enum Announces {
    /// There is no label.
    #[default]
    Anything,
    /// One move of a path: `Move:`, `Step 2:`.
    Step,
    /// A path: `Path:`. A lone number after this label is a tile.
    Path,
    /// A length: `Total moves:`.
    Length,
    /// A path or a length: `Moves:`, `Result:`.
    PathOrLength,
    /// Something that the grammar does not know: `Time:`, `First try:`. Directions after such a
    /// label are still a path, but a number is no claim.
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub(in crate::notation::answer) struct Label {
    /// The label's words, joined by spaces. The number of a step is left out.
    pub text: String,
    pub announces: Announces,
    /// The number of the step, as in `Step 2:`.
    pub step: Option<u64>,
    /// Whether the label names one attempt among several, as `BFS:` and `Solution 2:` do.
    pub is_name: bool,
    /// Whether a value that cannot be read makes the answer invalid. That is so for `Path:`, but
    /// not for `Result:`, which may be followed by any remark.
    pub promises_path: bool,
}

impl Label {
    pub(super) fn new(words: &[Word]) -> Self {
        let words: Vec<_> = words.iter().copied().filter(|word| word.kind != Kind::Sign).collect();
        if let Some(step) = step_number(&words) {
            return Self { announces: Announces::Step, step: Some(step), ..Self::default() };
        }
        let has = |meaning| words.iter().any(|word| word.means(meaning));
        let has_text = |text| words.iter().any(|word| word.text == text);
        let is_case = is_number_of_case(&words);
        let announces = if is_case { Announces::PathOrLength } else { announced_by(&words) };
        let names_path = has(Meaning::Path) || has(Meaning::Moves) || has_text("solution");
        let may_be_path = matches!(announces, Announces::Path | Announces::PathOrLength);
        Self {
            text: words.iter().map(|word| word.text).collect::<Vec<_>>().join(" "),
            announces,
            step: None,
            is_name: is_case || announces == Announces::Unknown || has(Meaning::Algorithm),
            promises_path: may_be_path && names_path && !has_text("found"),
        }
    }

    /// Returns whether the label says that its directions are not the answer, as `Legal moves:` and
    /// `Wrong attempt:` do.
    pub fn disowns_path(&self) -> bool {
        let phrases = pattern!(
            r"(?x) n't | 错误 | 例 | (?-u:\b) (?:
                (?:possible|legal|valid|available|allowed)\ (?:moves|actions|directions)
              | (?:move|action|expansion|search)\ order | controls | keys | options | legend
              | example | wrong | incorrect | invalid | failed | not
            ) (?-u:\b)"
        );
        self.announces == Announces::Unknown && phrases.is_match(&self.text)
    }

    /// Returns whether the label names a measurement, as `Time (ms):` does.
    pub fn names_measurement(&self) -> bool {
        let words = pattern!("time|memory|nodes|states|expanded|explored|visited|时间|[节结]点");
        self.announces == Announces::Unknown && words.is_match(&self.text)
    }
}

/// Returns whether a label is like `Case 1`, which a judge asks for before each answer.
fn is_number_of_case(words: &[Word]) -> bool {
    matches!(words, [noun, number] if noun.text == "case" && number.number().is_some())
}

/// Returns the number in a label such as `2`, `Step 2` or `Board 2`.
fn step_number(words: &[Word]) -> Option<u64> {
    match words {
        [number] => number.number(),
        [noun, number] => {
            let is_stage = matches!(noun.text, "board" | "state" | "node" | "turn");
            number.number().filter(|_| is_stage || noun.means(Meaning::Step))
        }
        _ => None,
    }
}

/// Returns what a label with these words announces.
pub(super) fn announced_by(words: &[Word]) -> Announces {
    let has = |meaning| words.iter().any(|word| word.means(meaning));
    let has_moves = has(Meaning::Moves) || has(Meaning::Step);
    // People write `Steps: 4` for a length, but `Moves: 4` for a length or for a tile.
    let has_steps = words.iter().any(|word| matches!(word.text, "steps" | "step"));
    // `Search depth` and `Search cost` measure the search, and not its path.
    let is_about_search = words.iter().any(|word| word.text == "search");
    let has_other_subject = is_about_search || has(Meaning::Subject);

    if words.is_empty() {
        Announces::Anything
    } else if has_other_subject || !words.iter().all(|word| matches!(word.kind, Kind::Known(_))) {
        Announces::Unknown
    } else if has(Meaning::Length) || has_steps || (has_moves && has(Meaning::Total)) {
        Announces::Length
    } else if has(Meaning::Path) {
        Announces::Path
    } else if has(Meaning::Moves) || has(Meaning::Result) {
        Announces::PathOrLength
    } else if has(Meaning::Step) || has(Meaning::Tile) {
        Announces::Step
    } else if has(Meaning::Total) || has(Meaning::Algorithm) {
        Announces::PathOrLength
    } else {
        Announces::Unknown
    }
}
