//! Lists all sets of cells of one size, and finds the position of a set in that list.
//!
//! A set is a mask with one bit for each cell, for up to 25 cells. The list is sorted by the value
//! of the mask. For example, the sets of two cells begin with `0b011`, `0b101` and `0b110`, which
//! have the positions 0, 1 and 2.

/// Returns the cells of `set` in rising order.
pub(super) fn cells(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Returns every set that has `size` members, on a board with `cells` cells. The masks come in
/// ascending order.
pub(super) fn all(cells: usize, size: u32) -> impl Iterator<Item = u32> {
    let first = (1 << size) - 1;
    std::iter::successors(Some(first), |&set| Some(next_of_same_size(set)))
        .take_while(move |set| set >> cells == 0)
}

/// Returns the next larger mask that has the same number of set bits as `set`. This is Gosper's
/// method.
///
/// Take the lowest group of consecutive set bits. Its highest bit moves up by one position, and its
/// other bits move down to bit 0. For example, `0b01110` becomes `0b10011`.
#[inline]
fn next_of_same_size(set: u32) -> u32 {
    let run_start = set.trailing_zeros();
    let moved_up = set + (1 << run_start);
    let moved_down = (set ^ moved_up) >> (2 + run_start);
    moved_up | moved_down
}

/// A set is looked up in two parts, to keep the lookup tables small. The low part is the first 13
/// cells, and the high part is the other 12.
const LOW_CELLS: usize = 13;
const HIGH_CELLS: usize = 12;

/// Gives each set of one size its position in the list that [`all`] returns.
///
/// The position is a sum with one term for each cell of the set. Count the set's cells from 1, in
/// ascending order. If cell `c` is the `i`-th, its term is the binomial coefficient "`c` choose
/// `i`". For example, the set of cells 1 and 2 has the position (1 choose 1) + (2 choose 2) = 2.
///
/// The size of the set is known in advance. So the terms of the low cells and the terms of the high
/// cells can be looked up separately.
pub(super) struct SetNumbers {
    /// For each subset of the low cells, the sum of its terms.
    low: [u32; 1 << LOW_CELLS],
    /// For each subset of the high cells, the sum of its terms.
    high: [u32; 1 << HIGH_CELLS],
}

impl SetNumbers {
    /// Makes the tables for sets of `size` cells.
    pub fn new(size: u32) -> Self {
        // A subset with more than `size` cells is never looked up, and gets 0.
        let low = std::array::from_fn(|subset| {
            if subset.count_ones() <= size { sum_of_terms(subset as u32, 0) } else { 0 }
        });
        let high = std::array::from_fn(|subset| match size.checked_sub(subset.count_ones()) {
            Some(earlier_cells) => sum_of_terms((subset as u32) << LOW_CELLS, earlier_cells),
            None => 0,
        });
        Self { low, high }
    }

    /// Returns the position of `set`, which must have the size that the tables were made for.
    #[inline(always)]
    pub fn of(&self, set: u32) -> usize {
        let low = set as usize % self.low.len();
        // This remainder changes nothing, but lets the compiler drop the bounds check.
        let high = (set as usize >> LOW_CELLS) % self.high.len();
        (self.low[low] + self.high[high]) as usize
    }
}

/// Returns the sum of the terms for the cells in `subset`. The whole set has `earlier_cells` other
/// cells, which all come before the cells of `subset`.
fn sum_of_terms(subset: u32, earlier_cells: u32) -> u32 {
    cells(subset).zip(earlier_cells + 1..).map(|(cell, i)| binomial(cell as u32, i)).sum()
}

/// Returns the number of ways to choose `k` things out of `n`.
fn binomial(n: u32, k: u32) -> u32 {
    (0..k).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_listed_and_numbered_in_numerical_order() {
        for size in 1..=8 {
            let numbers = SetNumbers::new(size);
            let mut listed = all(25, size);
            let expected = (0..1u32 << 25).filter(|set| set.count_ones() == size);
            for (position, set) in expected.enumerate() {
                assert_eq!(listed.next(), Some(set));
                assert_eq!(numbers.of(set), position);
            }
            assert_eq!(listed.next(), None);
        }
    }
}
