//! Judges whether text that is outside the grammar may still hide a claim.
//!
//! Such text never makes an answer pass. But it can make an answer fail, because a true claim must
//! not pass beside a false one that could not be read. All texts must be in lower case.

use super::{
    verdict::has_doubt,
    words::{Kind, Word, moves_of, split_words},
};
use crate::{
    Move,
    notation::answer::{directions::direction_of, pattern},
};

/// Fewer directions in a row than this are taken for ordinary words.
const MIN_MOVES_IN_PROSE: usize = 3;

/// English words whose letters look like directions, or like the points of the compass.
const ENGLISH_WORDS: [&str; 10] =
    ["url", "dull", "rule", "full", "null", "pull", "news", "seen", "sees", "sense"];

/// How much a skipped clause looks like a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::notation::answer) enum Likeness {
    None,
    /// It could be one move, as "turn right here" and "move from (2,2) to (1,2)" could.
    OneMove,
    /// It has several directions in a row, as "I tried UULL" and `RDXD` have.
    Path,
}

/// Judges how much a text that cannot be read looks like a path.
pub(super) fn likeness_to_path(text: &str) -> Likeness {
    let words = split_words(text);
    let is_direction = |word: &Word| {
        word.kind == Kind::Directions
            || matches!(word.text, "north" | "south" | "east" | "west" | "^" | "v")
    };
    let has_two_in_a_row = words.windows(2).any(|pair| pair.iter().all(is_direction));
    let is_drawn = text.contains(['^', 'v']) && text.chars().all(|c| "^v<>, ".contains(c));
    let begins_with_verb =
        words.first().is_some_and(|word| matches!(word.text, "move" | "swap" | "slide" | "将"));

    if has_two_in_a_row || is_drawn || words.iter().any(|word| is_almost_path(word.text)) {
        Likeness::Path
    } else if begins_with_verb || words.iter().any(is_direction) {
        Likeness::OneMove
    } else {
        Likeness::None
    }
}

/// Returns whether a word is a path with at most one mistyped letter, or a path in the letters of
/// the compass.
fn is_almost_path(word: &str) -> bool {
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    let moves = word.chars().filter(|&c| direction_of(c).is_some()).count();
    let is_compass = word.chars().all(|c| "nsew".contains(c));
    let is_near = match letters {
        0..3 => false,
        3 => moves == letters,
        _ => moves + 1 >= letters || is_compass,
    };
    is_near && !ENGLISH_WORDS.contains(&word)
}

/// Returns the paths that a line spells among other words, as "Sorry, I meant DRDR" does.
pub(in crate::notation::answer) fn paths_in_prose(line: &str) -> Vec<Vec<Move>> {
    let is_other =
        |word: &Word| word.kind != Kind::Directions || ENGLISH_WORDS.contains(&word.text);
    // `U, D, L, R` lists the four directions, and is no path.
    let is_legend = |moves: &[Move]| {
        moves.len() == Move::ALL.len() && Move::ALL.iter().all(|step| moves.contains(step))
    };
    // An arrow in prose seldom means a move.
    let words = split_words(line);
    let words: Vec<_> = words.into_iter().filter(|word| !word.text.starts_with('→')).collect();
    let paths = words.split(is_other).filter_map(moves_of);
    paths.filter(|moves| moves.len() >= MIN_MOVES_IN_PROSE && !is_legend(moves)).collect()
}

/// Returns the length that a line seems to state for the solution, as "My program needed exactly 6
/// steps for this one" does.
pub(in crate::notation::answer) fn length_in_prose(line: &str) -> Option<u64> {
    let lengths = pattern!(
        r"(?x) (?:^|[^0-9a-z.,]) (?<before>[0-9]{1,3}) [*\ -]* (?: (?:moves|steps)(?-u:\b) | 步 )
             | (?:depth|length) \ of\ the\ (?:goal|solution|path) [a-z\ ]*\ (?:is|was)\ [*]*
               (?<after>[0-9]{1,3}) (?-u:\b)"
    );
    let found = lengths.captures(line)?;
    let is_about_solution = pattern!(
        "solv|solution|path|goal|takes|took|need|requir|total|shortest|optimal|共|需|目标"
    );
    let is_about_something_else = pattern!(
        r"(?x) scrambl | shuffl | random | search | limit | max | heuristic | estimat | bound | 第
             | impossible | cannot
             | 打乱 | 最多 | 限 | 搜索
             | (?-u:\b) (?: up\ to | within | than | any | every | all | average | not | no | first
                          | last | away | left | remaining | more ) (?-u:\b)"
    );
    if !is_about_solution.is_match(line)
        || is_about_something_else.is_match(line)
        || has_doubt(line)
    {
        return None;
    }
    found.name("before").or(found.name("after"))?.as_str().parse().ok()
}
