//! Reads a run of lines such as `283104765`. Nine digits alone on a line are by far the most common
//! record, so they get this fast path.

use crate::notation::{records::Collector, text::lines::Lines};

/// For each of the digits `0` to `8`, a mask with the bit of that digit set. All other bytes have
/// 0.
static BIT_OF_DIGIT: [u16; 256] = {
    let mut bits = [0; 256];
    let mut tile = 0;
    while tile < 9 {
        bits[b'0' as usize + tile] = 1 << tile;
        tile += 1;
    }
    bits
};

/// The mask of a line that has each of the nine digits.
const ALL_DIGITS: u16 = 0x1ff;

/// Adds all consecutive valid boards of this form to `records`. Returns whether there was any.
pub(super) fn read_packed_3x3s(lines: &mut Lines, records: &mut Collector) -> bool {
    let mut rest = lines.rest.as_bytes();
    let mut boards = Vec::new();
    while let Some((digits, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
        rest.split_first_chunk::<9>()
    {
        let seen = digits.iter().fold(0, |seen, &digit| seen | BIT_OF_DIGIT[usize::from(digit)]);
        if seen != ALL_DIGITS {
            break;
        }
        boards.push(*digits);
        rest = after;
    }
    if boards.is_empty() {
        return false;
    }

    let count = boards.len() as u64;
    let mut tiles = boards.into_flattened();
    for digit in &mut tiles {
        *digit -= b'0';
    }
    records.add_packed_3x3s(lines.number, tiles);
    lines.rest = &lines.rest[lines.rest.len() - rest.len()..];
    lines.number += count;
    lines.after_cr = false;
    true
}
