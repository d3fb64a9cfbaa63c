//! This file has the arithmetic for Lehmer codes, which are a way to number the permutations of
//! tiles.
//!
//! A **place** is a position in a list of tiles. The **digit** of a place is the number of later
//! tiles that are smaller. The digits form one number, the **Lehmer rank**. In that number, a digit
//! with `k` places after it has the weight `k!`.
//!
//! For example, the tiles `2 0 3 1` have the digits `2 0 1 0`. Their Lehmer rank is
//! `2 * 3! + 1 * 1! = 13`.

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
/// Each tile keeps its digit, except that the digit of the larger tile changes by 1:
///
/// - If `b >= a`, the second tile is larger. After the swap, one more smaller tile follows it. So
///   the result is `(b + 1, a)`.
/// - Otherwise the first tile is larger. After the swap, one fewer smaller tile follows it. So the
///   result is `(b, a - 1)`.
#[inline]
pub(crate) fn swap_digits(a: u64, b: u64) -> (u64, u64) {
    (b + u64::from(b >= a), a - u64::from(b < a))
}
