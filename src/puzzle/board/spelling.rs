//! Writes a board as text, such as `2 8 3/1 0 4/7 6 5`.
//!
//! Listing all the states of a shape can print hundreds of millions of boards. So a *small* board,
//! which has at most 16 cells, is written by faster code. That code copies the text of two tiles at
//! a time from an array that is built at compile time. The text of one or two tiles, such as
//! `12 3`, is called a *spelling*.

use std::fmt;

use super::{Board, Cells, INLINE_CELLS};

/// The text of one or two tiles, each followed by a space. The last byte holds the text's length.
type Spelling = [u8; 8];

/// The index of the byte in a [`Spelling`] that holds its length.
const LENGTH_BYTE: usize = 7;

/// The number of spellings: 16 for a single tile, and 16 × 16 for a pair of tiles.
const SPELLING_COUNT: usize = INLINE_CELLS * (1 + INLINE_CELLS);

/// The text of a small board is always shorter than this. Taking an offset modulo this number
/// therefore changes nothing, but it lets the compiler drop the bounds check.
const MAX_TEXT_BYTES: usize = 64;

/// The size of the buffer in which a small board is written. The buffer has room for a whole
/// [`Spelling`] at any offset in the text.
const BUFFER_BYTES: usize = MAX_TEXT_BYTES + size_of::<Spelling>();

/// All the spellings. The spelling of a single tile is at index `tile`. The spelling of two tiles
/// is at index `first + 16 * (second + 1)`.
static SPELLINGS: [Spelling; SPELLING_COUNT] = {
    let mut spellings = [[b' '; 8]; SPELLING_COUNT];
    let mut index = 0;
    while index < SPELLING_COUNT {
        let spelling = &mut spellings[index];
        let mut length = spell_tile(spelling, 0, index % INLINE_CELLS);
        if index >= INLINE_CELLS {
            length = spell_tile(spelling, length, index / INLINE_CELLS - 1);
        }
        spelling[LENGTH_BYTE] = length as u8;
        index += 1;
    }
    spellings
};

/// Writes the decimal digits of a tile below 16 at `offset`. Returns the offset for the next tile,
/// which leaves one space after these digits.
const fn spell_tile(spelling: &mut Spelling, mut offset: usize, tile: usize) -> usize {
    if tile >= 10 {
        spelling[offset] = b'1';
        offset += 1;
    }
    spelling[offset] = b'0' + (tile % 10) as u8;
    offset + 2
}

impl Board {
    /// Appends the board to `text` in the form that `Display` writes, such as `2 8 3/1 0 4/7 6 5`.
    ///
    /// This is the fast way to print many boards, because it allocates only if `text` must grow.
    #[inline]
    pub fn write_to(&self, text: &mut Vec<u8>) {
        match (&self.cells, self.shape.cols()) {
            (Cells::Inline(cells), 2) => self.write_small::<2>(cells, text),
            (Cells::Inline(cells), 3) => self.write_small::<3>(cells, text),
            (Cells::Inline(cells), 4) => self.write_small::<4>(cells, text),
            (Cells::Inline(cells), 5) => self.write_small::<5>(cells, text),
            (Cells::Inline(cells), 6) => self.write_small::<6>(cells, text),
            _ => self.write_any(text),
        }
    }

    /// Writes a board of up to 16 cells that is `COLS` wide, two tiles at a time.
    #[inline(always)]
    fn write_small<const COLS: usize>(&self, cells: &[u8; INLINE_CELLS], text: &mut Vec<u8>) {
        let start = text.len();
        text.extend_from_slice(&[0; BUFFER_BYTES]);
        let buffer = &mut text[start..start + BUFFER_BYTES];
        let mut length = 0;
        let (rows, _) = cells.as_chunks::<COLS>();
        for row in rows.iter().take(self.shape.rows()) {
            for tiles in row.chunks(2) {
                // Every tile is below 16, so `% 16` only serves to remove a bounds check.
                let first = usize::from(tiles[0] % 16);
                let second = tiles.get(1).map_or(0, |&tile| usize::from(tile % 16) + 1);
                let spelling = &SPELLINGS[first + INLINE_CELLS * second];
                // All eight bytes are copied. The next copy overwrites the bytes that are not text.
                buffer[length % MAX_TEXT_BYTES..][..spelling.len()].copy_from_slice(spelling);
                length += usize::from(spelling[LENGTH_BYTE]);
            }
            // A slash replaces the space after the row's last tile.
            buffer[(length - 1) % MAX_TEXT_BYTES] = b'/';
        }
        // The last row has no slash after it.
        text.truncate(start + length - 1);
    }

    /// Writes a board of any shape, one tile at a time.
    fn write_any(&self, text: &mut Vec<u8>) {
        for row in self.tiles().chunks(self.shape.cols()) {
            for &tile in row {
                let digits = [b'0' + tile / 100, b'0' + tile / 10 % 10, b'0' + tile % 10, b' '];
                let leading_zeros = usize::from(tile < 100) + usize::from(tile < 10);
                text.extend(digits.iter().skip(leading_zeros));
            }
            // A slash replaces the space after the row's last tile.
            text.pop();
            text.push(b'/');
        }
        // The last row has no slash after it.
        text.pop();
    }
}

/// Writes the tiles with spaces between them and `/` between rows, such as `2 8 3/1 0 4/7 6 5`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write_to(&mut text);
        f.pad(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
