//! Text to moves.
//!
//! A text is all directions or all numbers. A direction is a letter, an English or Chinese word or
//! an arrow, and a count may follow it directly. Numbers name the tiles moved.

use super::{cells::plain, excerpt};
use crate::{Move, Moves, Result, error::invalid};

/// `R999999999` must not exhaust memory.
const MAX_MOVES: usize = 10_000_000;

/// Each direction's spellings, in lower case. A word comes before the letter that begins it.
const SPELLINGS: [(Move, [&str; 5]); 4] = [
    (Move::Up, ["up", "u", "上", "↑", "⬆"]),
    (Move::Down, ["down", "d", "下", "↓", "⬇"]),
    (Move::Left, ["left", "l", "左", "←", "⬅"]),
    (Move::Right, ["right", "r", "右", "→", "➡"]),
];

/// A path as someone wrote it.
pub(crate) enum Written {
    Directions(Moves),
    Tiles(Vec<usize>),
}

impl Written {
    /// On a board of up to ten cells, tile numbers may be packed too.
    pub fn parse(text: &str, cells: usize) -> Result<Self> {
        let text = plain(text).to_lowercase();
        let text =
            if text.contains(char::is_alphanumeric) { text.replace("->", " ") } else { text };
        let is_separator = |c: char| c.is_whitespace() || ",;/|-[](){}'\"向移\u{fe0f}".contains(c);
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        if !text.contains(|c: char| c.is_ascii_digit())
            || text.contains(|c: char| !c.is_ascii_digit() && !is_separator(c))
        {
            // In `U→L` the arrow is no move, but in `↑→` it is.
            let has_words = text.contains(char::is_alphabetic);
            if has_words && text.contains(['→', '➡']) {
                return Err(invalid!(
                    "an arrow among letters could be a move or a separator; write one kind only"
                ));
            }
            let mut moves = Vec::new();
            words.into_iter().try_for_each(|word| directions(word, &mut moves))?;
            return Ok(Self::Directions(Moves(moves)));
        }
        let mut words: Vec<_> = words.collect();
        if let ([word], ..=10) = (&words[..], cells) {
            words = word.split_inclusive(|_| true).collect();
        }
        Ok(Self::Tiles(words.iter().map(|word| word.parse().unwrap_or(usize::MAX)).collect()))
    }
}

fn directions(word: &str, moves: &mut Vec<Move>) -> Result<()> {
    let mut rest = word;
    while !rest.is_empty() {
        let spelled = |&(step, names): &(Move, [&str; 5])| {
            Some((step, names.iter().find_map(|name| rest.strip_prefix(name))?))
        };
        let unknown = || {
            invalid!(
                "cannot read {} as moves; write U, D, L and R, or the tiles moved",
                excerpt(rest)
            )
        };
        let (step, after) = SPELLINGS.iter().find_map(spelled).ok_or_else(unknown)?;
        let (count, after) =
            after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        if count == 0 || count > MAX_MOVES - moves.len() {
            return Err(invalid!(
                "the count in {} is out of range; a path has up to {MAX_MOVES} moves",
                excerpt(rest)
            ));
        }
        moves.extend(std::iter::repeat_n(step, count));
        rest = after;
    }
    Ok(())
}

/// Reads directions: `RRU`, `r r u`, `R2U`, `['Right', 'Up']`, arrows, or `右上`.
impl std::str::FromStr for Moves {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        match Written::parse(text, 0)? {
            Written::Directions(moves) => Ok(moves),
            Written::Tiles(_) => {
                Err(invalid!("tile numbers are moves only on a board; write U, D, L and R"))
            }
        }
    }
}

/// Whether the text says that there is no solution.
pub(crate) fn means_no_solution(text: &str) -> bool {
    let words = ["-1", "-1.0", "unreachable", "unsolvable", "no solution", "无解"];
    words.iter().any(|word| plain(text).trim().eq_ignore_ascii_case(word))
}

/// A number as a program or a spreadsheet writes it, perhaps with a decimal comma.
pub(crate) fn number(text: &str) -> Option<f64> {
    plain(text).trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}
