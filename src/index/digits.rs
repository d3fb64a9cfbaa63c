//! Arithmetic on the digits of a Lehmer code.
//!
//! The digit of a place is the number of later tiles that are smaller. In the rank, a digit with
//! `k` places after it has the weight `k!`.

use crate::puzzle::MAX_INDEXED_CELLS;

/// `FACTORIAL[n]` is `n!`.
pub(crate) const FACTORIAL: [u64; MAX_INDEXED_CELLS + 1] = {
    let mut table = [1; MAX_INDEXED_CELLS + 1];
    let mut n = 1;
    while n < table.len() {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// Takes the digits `a` and `b` of two neighbouring places, and returns the digits of those places
/// after their tiles are swapped. No other digit changes.
///
/// Each tile takes its digit along, with one correction. If `b >= a`, the second tile is the larger
/// one, and by going first it gains one smaller tile after it. Otherwise the first tile is the
/// larger one, and by going second it loses one.
#[inline]
pub(crate) fn swap_digits(a: u64, b: u64) -> (u64, u64) {
    (b + u64::from(b >= a), a - u64::from(b < a))
}
