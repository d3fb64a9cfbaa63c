//! Reserves memory for randomly drawn boards.
//!
//! The *memory budget* is the memory that tilebase may use. A [`Lease`] reserves a part of that
//! budget until the lease is dropped.

use crate::{Board, Resources, Result, Shape, resources::Lease};

/// The bytes that are needed for each number that [`Random::shuffle`](super::Random::shuffle)
/// returns. This covers the number itself, and its entry in the shuffle's hash map.
pub(super) const BYTES_PER_DRAW: u128 = 64;

/// Reserves `count * bytes_each` bytes, until the returned lease is dropped. Fails if that does not
/// fit in the memory budget.
pub(crate) fn reserve_for_boards(
    count: u64,
    bytes_each: u128,
    resources: &Resources,
) -> Result<Lease> {
    let work = format!("keeping {count} boards distinct");
    resources.try_lease(&work, u128::from(count) * bytes_each)
}

/// Returns an upper bound on the bytes that one board needs in a hash set.
///
/// A set needs the most memory while it grows, because it then holds both its old and its new
/// storage. The factor 4 covers that. The other terms allow for tiles that are stored on the heap,
/// and for overhead.
pub(crate) fn bytes_per_board_in_set(shape: Shape) -> u128 {
    (4 * size_of::<Board>() + shape.cells() + 32) as u128
}

/// Returns an upper bound on the bytes that one board needs if it is kept in both a list and a hash
/// set.
pub(super) fn bytes_per_board_in_list_and_set(shape: Shape) -> u128 {
    2 * bytes_per_board_in_set(shape)
}
