//! Reads one word of the input as one cell of a board. A *word* is the text between two delimiters,
//! such as `7`, `a` or `x`.

/// The content of one cell as it was written, before the rest of the board is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cell {
    /// A decimal number, which may be too large for a tile.
    Number(u32),
    /// One of the letters `a` to `f`, stored as 10 to 15. The letters `b` and `e` may be hex
    /// digits, or they may mean the blank. The other cells of the board decide which.
    Letter(u8),
    /// A sign that means the blank, such as `x`, `_`, `-1` or `None`.
    BlankSign,
    /// No text between two delimiters, as in the middle of `1,,2`.
    Empty,
    /// A word that cannot be a cell.
    Unknown,
}

impl Cell {
    /// Classifies one word.
    pub fn parse(word: &str) -> Self {
        match *word.as_bytes() {
            [] => Self::Empty,
            [letter @ (b'a'..=b'f' | b'A'..=b'F')] => {
                Self::Letter(letter.to_ascii_lowercase() - b'a' + 10)
            }
            [b'0'..=b'9', ..] => word.parse().map_or(Self::Unknown, Self::Number),
            [b'-', b'1'] => Self::BlankSign,
            [sign] if is_blank_sign(sign) => Self::BlankSign,
            // On a board with two-digit tiles, people often write the sign twice, as in `__`, to
            // keep the columns aligned.
            [sign, second] if is_blank_sign(sign) && second == sign => Self::BlankSign,
            _ if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("null") => {
                Self::BlankSign
            }
            _ => Self::Unknown,
        }
    }

    /// Returns the tile that this cell would be, or `None` for an empty or unknown cell. A letter
    /// is read as a hex digit.
    pub fn value(self) -> Option<usize> {
        match self {
            Self::Number(number) => Some(number as usize),
            Self::Letter(digit) => Some(digit.into()),
            Self::BlankSign => Some(0),
            Self::Empty | Self::Unknown => None,
        }
    }

    /// Returns false if this is a number that is too large for a board of `cell_count` cells. The
    /// number `cell_count` itself fits, because it may mean the blank, like 9 on a 3x3.
    pub fn fits(self, cell_count: usize) -> bool {
        !matches!(self, Self::Number(tile) if tile as usize > cell_count)
    }

    /// Returns whether this is the letter `b` (for "blank") or `e` (for "empty").
    pub fn is_blank_letter(self) -> bool {
        matches!(self, Self::Letter(0xb | 0xe))
    }
}

fn is_blank_sign(byte: u8) -> bool {
    matches!(byte, b'x' | b'X' | b'.' | b'_' | b'*' | b'-')
}

/// Parses a whole number that is written as a float, as NumPy and pandas print them: `2.`, `2.0` or
/// `2.000e+00`. Returns `None` for a word such as `2.4`. That word is a row of three cells, with
/// `.` for the blank.
pub(super) fn parse_whole_float(word: &str) -> Option<u32> {
    let looks_whole = word.trim_end_matches('0').ends_with('.') || word.contains('+');
    if !looks_whole {
        return None;
    }
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0 && number >= 0.0).then_some(number as u32)
}
