//! One line of text to rows of cells.
//!
//! 1. Wide and typographic characters become plain ones. Comments and quotes go.
//! 2. A line of no cells is a *gap*, unless it is a rule such as `+---+`.
//! 3. Brackets and slashes set rows apart.
//! 4. Then the strongest delimiter present divides a row: `;`, `|`, `,`, tab, space. If a part
//!    still has several words, the parts are rows, and are divided in their turn.
//! 5. A lone word is *packed*, one character a cell. So are a few words too long to be tiles.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::excerpt;

pub(super) const MAX_DEPTH: i32 = 8;
pub(super) const TOO_DEEP: &str = "the brackets nest too deeply; a board needs two levels at most";
/// The 16x16 has 256 cells. The rest is room for empty ones, as spreadsheets pad their rows.
const MAX_CELLS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cell {
    Number(u32),
    /// `a` to `f`, as 10 to 15. Whether `b` and `e` are digits or the blank depends on the board.
    Letter(u8),
    /// A sign for the blank.
    Mark,
    /// Nothing, between two delimiters.
    Empty,
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<Cell>,
    pub packed: bool,
    /// Why the row cannot be part of a board.
    pub fault: Option<String>,
}

#[derive(Debug)]
pub(super) enum Line {
    Gap,
    /// A comment or a rule, which neither holds a board nor ends one.
    Decoration,
    /// Words, such as a title, and the message for them.
    Prose(String),
    /// Rows, and the brackets opened less those closed.
    Rows(Vec<Row>, i32),
}

impl Cell {
    /// Whether a board of this many cells could hold it.
    pub fn fits(self, cells: usize) -> bool {
        !matches!(self, Self::Number(tile) if tile as usize > cells)
    }
}

impl Row {
    /// The cells up to the last that is not empty.
    pub fn extent(&self) -> usize {
        self.cells.iter().rposition(|&cell| cell != Cell::Empty).map_or(0, |last| last + 1)
    }

    /// The empty cells at its front.
    pub fn indent(&self) -> usize {
        self.cells.iter().take_while(|&&cell| cell == Cell::Empty).count()
    }

    pub fn filled(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|&cell| cell != Cell::Empty)
    }

    pub fn faulty(line: u64, fault: String) -> Self {
        Self { line, cells: vec![Cell::Unknown], packed: false, fault: Some(fault) }
    }
}

/// Maps wide and typographic characters to ASCII.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let ascii = |c| match c {
        '、' => ',',
        '。' | '·' | '□' => '.',
        '−' | '‐'..='―' => '-',
        '‘' | '’' | '“' | '”' => '"',
        '【' => '[',
        '】' => ']',
        '│' | '┃' | '║' => '|',
        '─'..='╿' => '=',
        '×' => 'x',
        '\u{200b}'..='\u{200f}' | '\u{feff}' => ' ',
        other => other,
    };
    text.nfkc().map(ascii).collect::<String>().into()
}

/// Splits a line that [`plain`] has seen.
pub(super) fn lex(line: u64, whole: &str) -> Line {
    let comment = [whole.find('#'), whole.find("//")].into_iter().flatten().min();
    let text = without_numpy(&whole[..comment.unwrap_or(whole.len())]);
    let (text, opened) = match without_brackets(text) {
        Ok(found) => found,
        Err(fault) => return Line::Rows(vec![Row::faulty(line, fault)], 0),
    };
    if !text.contains(char::is_alphanumeric) {
        let is_rule = ["--", "==", "+-", "|", "__", "**"].iter().any(|rule| text.contains(rule));
        if comment.is_some() || is_rule || opened > 0 {
            return if opened == 0 { Line::Decoration } else { Line::Rows(Vec::new(), opened) };
        }
        if text.chars().all(|c| c.is_whitespace() || ",;".contains(c)) {
            return if opened == 0 { Line::Gap } else { Line::Rows(Vec::new(), opened) };
        }
    }
    let mut rows = Vec::new();
    if let Err(fault) = text.split('/').try_for_each(|part| divide(part, &mut rows)) {
        return Line::Rows(vec![Row::faulty(line, fault)], opened);
    }
    let words = || rows.iter().flatten().filter(|word| !word.is_empty());
    let is_word =
        |word: &&&str| !word.contains(|c: char| c.is_ascii_digit()) && cell(word) == Cell::Unknown;
    if let Some(word) = words().find(is_word)
        && 2 * words().filter(is_word).count() >= words().count()
        && !(words().count() == 1 && word.len() <= 4 && unpacked(line, word).fault.is_none())
    {
        return Line::Prose(format!(
            "{} is not a board; begin a title or a comment with #",
            excerpt(whole.trim())
        ));
    }
    if let [words] = &rows[..]
        && are_packed_rows(words)
    {
        return Line::Rows(
            words.iter().filter(|word| !word.is_empty()).map(|word| unpacked(line, word)).collect(),
            opened,
        );
    }
    Line::Rows(rows.iter().map(|words| row(line, words)).collect(), opened)
}

/// Drops the `array(` and the `dtype=...` of NumPy's `repr`.
fn without_numpy(text: &str) -> Cow<'_, str> {
    let text = ["np.array(", "array(", "tensor("]
        .iter()
        .find_map(|call| {
            Some(&text[text.len() - text.trim_start().strip_prefix(call)?.len() - 1..])
        })
        .unwrap_or(text);
    text.split_once("dtype=").map_or(text.into(), |(before, _)| format!("{before})").into())
}

/// Turns each bracketed group into a row between slashes, and quotes into spaces.
fn without_brackets(text: Cow<'_, str>) -> Result<(Cow<'_, str>, i32), String> {
    const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];
    const NOISE: [char; 3] = ['"', '\'', '\u{1a}'];
    if !text.contains(BRACKETS) && !text.contains(NOISE) {
        return Ok((text, 0));
    }
    let mut depth = 0i32;
    for bracket in text.matches(BRACKETS) {
        depth += if "[({".contains(bracket) { 1 } else { -1 };
        if depth.abs() > MAX_DEPTH {
            return Err(TOO_DEEP.into());
        }
    }
    let text = text.replace(NOISE, " ");
    let has_cells =
        |group: &&str| group.contains(|c: char| !c.is_whitespace() && !",;=".contains(c));
    let groups: Vec<_> = text.split(BRACKETS).filter(has_cells).collect();
    // In `[1] [2] [3]` the brackets draw cells.
    let are_cells = groups.len() > 1 && groups.iter().all(|group| group.trim().len() == 1);
    Ok((groups.join(if are_cells { " " } else { "/" }).into(), depth))
}

/// Adds the rows of words that `text` holds. An empty word is an empty cell.
fn divide<'a>(text: &'a str, rows: &mut Vec<Vec<&'a str>>) -> Result<(), String> {
    let boxed = text.trim().strip_prefix('|').and_then(|inside| inside.strip_suffix('|'));
    let text = boxed.unwrap_or(text);
    let words: Vec<_> =
        match [';', '|', ',', '\t'].into_iter().find(|&delimiter| text.contains(delimiter)) {
            Some(delimiter) => text.split(delimiter).take(MAX_CELLS + 1).collect(),
            None => text.split_whitespace().take(MAX_CELLS + 1).collect(),
        };
    if words.len() > MAX_CELLS || rows.len() > 16 || words.iter().any(|word| word.len() > MAX_CELLS)
    {
        return Err("the line is too long for a board; put each board on a line of its own".into());
    }
    if words
        .iter()
        .any(|word| word.trim().contains(|c: char| c.is_whitespace() || ",|".contains(c)))
    {
        return words.into_iter().try_for_each(|part| divide(part, rows));
    }
    if words.iter().any(|word| !word.trim().is_empty()) {
        rows.push(words.into_iter().map(str::trim).collect());
    }
    Ok(())
}

/// `283 104 765`. A row with a three-digit tile has at least seven words.
fn are_packed_rows(words: &[&str]) -> bool {
    let lengths = || words.iter().map(|word| word.len()).filter(|&length| length > 0);
    (2..=5).contains(&lengths().count())
        && lengths().all(|length| length >= 2)
        && lengths().any(|length| length >= 3)
        && !words.iter().any(|word| cell(word) == Cell::Mark || word.ends_with(".0"))
}

fn row(line: u64, words: &[&str]) -> Row {
    let mut filled = words.iter().filter(|word| !word.is_empty());
    if let (Some(word), None) = (filled.next(), filled.next())
        && word.len() >= if words.len() == 2 { 3 } else { 2 }
    {
        return unpacked(line, word);
    }
    // NumPy and pandas print whole numbers as `2.` and `2.0`.
    let cell = |word: &&str| match word.trim_end_matches('0').strip_suffix('.') {
        Some(whole) if whole.parse::<u32>().is_ok() => cell(whole),
        _ => cell(word),
    };
    let cells: Vec<_> = words.iter().map(cell).collect();
    let fault = cells.iter().position(|&cell| cell == Cell::Unknown).map(|at| unknown(words[at]));
    Row { line, cells, packed: false, fault }
}

/// One cell for each character.
pub(super) fn unpacked(line: u64, word: &str) -> Row {
    let word = word.strip_prefix("0x").filter(|digits| digits.len() == 16).unwrap_or(word);
    let characters = || word.split_inclusive(|_| true);
    let fault = characters().find(|character| cell(character) == Cell::Unknown).map(unknown);
    Row { line, cells: characters().map(cell).collect(), packed: true, fault }
}

fn cell(word: &str) -> Cell {
    match *word.as_bytes() {
        [] => Cell::Empty,
        [letter] if letter.is_ascii_hexdigit() && !letter.is_ascii_digit() => {
            Cell::Letter(letter.to_ascii_lowercase() - b'a' + 10)
        }
        [b'0'..=b'9', ..] => word.parse().map_or(Cell::Unknown, Cell::Number),
        [b'x' | b'X' | b'.' | b'_' | b'*' | b'-'] | [b'-', b'1'] => Cell::Mark,
        [mark @ (b'x' | b'X' | b'.' | b'_' | b'*' | b'-'), again] if mark == again => Cell::Mark,
        _ if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("null") => Cell::Mark,
        _ => Cell::Unknown,
    }
}

fn unknown(word: &str) -> String {
    format!("{} is not a tile; write tiles as numbers, and 0 for the blank", excerpt(word))
}
