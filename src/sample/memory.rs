//! Counts drawn boards against the memory budget.

use crate::{Board, Resources, Result, Shape, resources::Lease};

/// The bytes that one number takes while it is drawn by [`Random::shuffle`](super::Random::shuffle):
/// the number itself, and its entry in the shuffle's hash map.
pub(super) const BYTES_PER_DRAW: u128 = 64;

/// Reserves `bytes_each` for each of `count` boards, until the returned lease is dropped.
/// Fails if that does not fit in the memory budget.
pub(crate) fn reserve_for_boards(
    count: u64,
    bytes_each: u128,
    resources: &Resources,
) -> Result<Lease> {
    let work = format!("keeping {count} boards distinct");
    resources.try_lease(&work, u128::from(count) * bytes_each)
}

/// Returns the most bytes that one board takes in a hash set. The peak comes while the set grows,
/// when both its old and its new storage exist.
pub(crate) fn bytes_per_board_in_set(shape: Shape) -> u128 {
    (4 * size_of::<Board>() + shape.cells() + 32) as u128
}

/// Returns the most bytes that one board takes if it is kept in both a list and a hash set.
pub(super) fn bytes_per_board_in_list_and_set(shape: Shape) -> u128 {
    2 * bytes_per_board_in_set(shape)
}
