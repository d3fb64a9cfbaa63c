//! Reads one word of the input as one cell of a board.

/// The content of one cell as it was written, before the rest of the board is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cell {
    /// A decimal number, which may be too large for a tile.
    Number(u32),
    /// One of the letters `a` to `f`, stored as 10 to 15. The letters `b` and `e` may be hex digits
    /// or may stand for the blank, which only the whole board can tell.
    Letter(u8),
    /// A sign that stands for the blank, such as `x`, `_`, `-1` or `None`.
    BlankSign,
    /// Nothing at all between two delimiters.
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
            // Among two-digit tiles, the sign is often doubled to keep the columns straight.
            [sign, second] if is_blank_sign(sign) && second == sign => Self::BlankSign,
            _ if word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("null") => {
                Self::BlankSign
            }
            _ => Self::Unknown,
        }
    }

    /// Returns the tile that this cell would be, with a letter taken as a hex digit.
    pub fn value(self) -> Option<usize> {
        match self {
            Self::Number(number) => Some(number as usize),
            Self::Letter(digit) => Some(digit.into()),
            Self::BlankSign => Some(0),
            Self::Empty | Self::Unknown => None,
        }
    }

    /// Returns false if this is a number that is too large for a board of `cell_count` cells. The
    /// number `cell_count` itself fits, because it may stand for the blank.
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
/// `2.000e+00`. A word such as `2.4` is not one, for it is a packed row with the blank in the
/// middle.
pub(super) fn parse_whole_float(word: &str) -> Option<u32> {
    let looks_whole = word.trim_end_matches('0').ends_with('.') || word.contains('+');
    if !looks_whole {
        return None;
    }
    let number: f64 = word.parse().ok()?;
    (number.fract() == 0.0 && number >= 0.0).then_some(number as u32)
}
