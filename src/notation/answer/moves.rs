//! Parses the text of an answer into a path or a length, and recognises "no solution".
//!
//! A path is written in one of three ways, which cannot be mixed: as directions, as the numbers of
//! the tiles that slide, or as the boards along it. A direction is a letter, an English or Chinese
//! word, or an arrow. A count may follow it directly, as in `R2`.
//!
//! Three things may come with a path and are not part of it: a label that ends in a colon, a length
//! in front of the path or on a line of its own, and a full stop at the end.

use crate::{
    Metric, Move, Moves, Result,
    error::invalid,
    notation::text::{
        mistake::{EXCERPT_CHARS, excerpt},
        normalize::normalize,
    },
    puzzle::is_permutation,
};

/// `R999999999` must not exhaust memory.
const MAX_MOVES: usize = 10_000_000;

/// Each direction's spellings, in lower case. A word comes before the letter that begins it.
const SPELLINGS: [(Move, [&str; 5]); 4] = [
    (Move::Up, ["up", "u", "上", "↑", "⬆"]),
    (Move::Down, ["down", "d", "下", "↓", "⬇"]),
    (Move::Left, ["left", "l", "左", "←", "⬅"]),
    (Move::Right, ["right", "r", "右", "→", "➡"]),
];

/// After a label with one of these, a lone number is a length and no tile.
const LENGTH_WORDS: [&str; 8] =
    ["steps", "number of", "length", "cost", "depth", "distance", "步数", "长度"];

/// A path as someone wrote it.
pub(crate) enum WrittenPath {
    Directions(Moves),
    /// Each tile moved, and perhaps where it goes.
    Tiles(Vec<(usize, Option<Move>)>),
    /// The tiles of each board along it.
    Boards(Vec<Vec<u8>>),
    /// `4 moves`, and no more.
    Length(u64),
}

impl WrittenPath {
    /// On a board of up to ten cells, tile numbers may be packed too.
    pub fn parse(text: &str, cells: usize, metric: Metric) -> Result<Self> {
        let text = normalize(text).to_lowercase();
        let text =
            if text.contains(char::is_alphanumeric) { text.replace("->", " ") } else { text };
        let lines = text.trim().trim_end_matches('.').split(['\n', '\r']);
        let is_separator = |c: char| c.is_whitespace() || ",;/|-[](){}'\"向移\u{fe0f}".contains(c);
        if lines.clone().map(unlabelled).any(has_prime) {
            return Err(invalid!(
                "a prime is no move here; write the opposite letter, as L for R'"
            ));
        }
        let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
        let words_of = |line| {
            let rest = unlabelled(line);
            let mut words: Vec<_> = rest.split(is_separator).filter(|it| !it.is_empty()).collect();
            let label = &line[..line.len() - rest.len()];
            if matches!(words[..], [number] if is_number(&number) && number.len() <= 3)
                && LENGTH_WORDS.iter().any(|word| label.contains(word))
            {
                words.push("moves");
            }
            words
        };
        let mut lines: Vec<_> = lines.map(words_of).filter(|words| !words.is_empty()).collect();
        let is_length = |words: &[&str]| matches!(words, [number, "move" | "moves" | "step" | "steps" | "步"] if is_number(number));
        if let Some(at) = lines.iter().position(|words| is_length(words)) {
            lines[at][1] = "moves";
            lines[..=at].rotate_right(1);
        }
        let words = lines.concat();
        let tile = |word: &str| word.parse().unwrap_or(usize::MAX);
        let (length, path) = match words[..] {
            [length, _] if is_length(&words) => {
                return Ok(Self::Length(tile(length) as u64));
            }
            [length, "moves" | "steps" | "步", ..] if is_number(&length) => {
                (Some(length), &words[2..])
            }
            [length, next, ..]
                if is_number(&length)
                    && (!is_number(&next)
                        || lines.len() == 2 && lines[0].len() == 1 && words.len() > 2) =>
            {
                (Some(length), &words[1..])
            }
            _ => (None, &words[..]),
        };
        let written = if let Some(boards) = [&words[..], &words[words.len().min(1)..], path]
            .into_iter()
            .find_map(|it| boards(it, cells))
        {
            return Ok(Self::Boards(boards));
        } else if !path.is_empty() && path.iter().all(is_number) {
            let packed = path[0].split_inclusive(|_| true).collect::<Vec<_>>();
            let tiles = if path.len() == 1 && cells <= 10 { &packed } else { path };
            Self::Tiles(tiles.iter().map(|word| (tile(word), None)).collect())
        } else if path.len() % 3 == 0
            && path.first() == Some(&"move")
            && path.chunks(3).all(|it| it[0] == "move" && is_number(&it[1]))
        {
            let slide =
                |words: &[&str]| Ok((tile(words[1]), directions(&words[2..])?.first().copied()));
            Self::Tiles(path.chunks(3).map(slide).collect::<Result<_>>()?)
        } else {
            Self::Directions(directions(path)?)
        };
        let counts = [written.len(Metric::Single), written.len(metric)];
        match length.map(tile).filter(|&length| !counts.contains(&(length as u64))) {
            Some(length) => Err(invalid!(
                "it says {length} moves, and gives {}; correct one of them",
                counts[1]
            )),
            None => Ok(written),
        }
    }

    /// Its moves, or its boards.
    pub fn len(&self, metric: Metric) -> u64 {
        match self {
            Self::Directions(moves) => metric.length(moves) as u64,
            Self::Tiles(tiles) => tiles.len() as u64,
            Self::Boards(boards) => boards.len() as u64,
            Self::Length(length) => *length,
        }
    }
}

/// What follows `path:` or `Step 3:`. Moves before a colon are no label.
fn unlabelled(line: &str) -> &str {
    let is_label =
        |label: &str| directions(&[label.split_whitespace().next().unwrap_or("")]).is_err();
    line.split_once([':', '=']).filter(|(label, _)| is_label(label)).map_or(line, |(_, rest)| rest)
}

/// Whether a `'` follows a word and closes no quote. To a speed-solver it would mean the inverse.
fn has_prime(line: &str) -> bool {
    let mut outside_quotes = line.split_inclusive('\'').step_by(2);
    outside_quotes
        .any(|it| it.strip_suffix('\'').is_some_and(|it| it.ends_with(char::is_alphanumeric)))
}

/// No path of tiles moves the blank, so words that begin with a whole board are boards.
fn boards(words: &[&str], cells: usize) -> Option<Vec<Vec<u8>>> {
    let mut tiles = Vec::new();
    for word in words {
        let digit =
            |c: char| if "_x.*".contains(c) { Some(0) } else { c.to_digit(16).map(|it| it as u8) };
        if cells <= 10 || word.len() == cells || word.len() == 1 {
            tiles.extend(word.chars().map(digit).collect::<Option<Vec<_>>>()?);
        } else {
            tiles.push(word.parse().ok()?);
        }
    }
    let is_board = tiles.get(..cells).is_some_and(|first| cells > 0 && is_permutation(first));
    is_board.then(|| tiles.chunks(cells).map(Vec::from).collect())
}

fn directions(words: &[&str]) -> Result<Moves> {
    let text = words.join(" ");
    // In `U→L` the arrow is no move, but in `↑→` it is.
    if text.contains(char::is_alphabetic) && text.contains(['→', '➡']) {
        return Err(invalid!(
            "an arrow among letters could be a move or a separator; write one kind only"
        ));
    }
    let (mut rest, mut moves) = (&*text, Vec::new());
    while !rest.is_empty() {
        let spelled = |&(step, names): &(Move, [&str; 5])| {
            Some((step, names.iter().find_map(|name| rest.strip_prefix(name))?))
        };
        let unknown = || {
            invalid!(
                "cannot read {} as moves; write U, D, L and R, or the tiles moved",
                excerpt(rest, EXCERPT_CHARS)
            )
        };
        let (step, after) = SPELLINGS.iter().find_map(spelled).ok_or_else(unknown)?;
        let (count, after) =
            after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        if count == 0 || count > MAX_MOVES - moves.len() {
            return Err(invalid!(
                "the count in {} is out of range; a path has up to {MAX_MOVES} moves",
                excerpt(rest, EXCERPT_CHARS)
            ));
        }
        moves.extend(std::iter::repeat_n(step, count));
        rest = after.trim_start();
    }
    Ok(Moves(moves))
}

/// Reads directions: `RRU`, `r r u`, `R2U`, `['Right', 'Up']`, arrows, or `右上`.
impl std::str::FromStr for Moves {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        match WrittenPath::parse(text, 0, Metric::Single)? {
            WrittenPath::Directions(moves) => Ok(moves),
            _ => Err(invalid!("tile numbers are moves only on a board; write U, D, L and R")),
        }
    }
}

/// Whether the text says that there is no solution.
pub(crate) fn means_no_solution(text: &str) -> bool {
    let text = normalize(text).to_lowercase().replace(['_', '\''], " ");
    let phrases = [
        "unreachable",
        "unsolvable",
        "not solvable",
        "isn t solvable",
        "no solution",
        "无解",
        "找不到路径",
    ];
    ["-1", "-1.0", "none"].contains(&text.trim().trim_end_matches('.'))
        || phrases.iter().any(|it| text.contains(it))
            && !text.contains("not un")
            && !text.contains("false")
}
