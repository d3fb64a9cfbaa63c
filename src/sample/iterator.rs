//! Defines [`Sample`], the iterator over random boards that every method of drawing returns.

use std::fmt;

use crate::{Board, resources::Lease};

/// A drawn board, with its distance if that is known.
type DrawnBoard = (Board, Option<u32>);

/// An iterator over distinct random boards.
///
/// Each item is a board and its distance from the goal. The distance is `None` unless the caller
/// asked for boards at certain distances. Make a sample with
/// [`SampleRequest`](crate::SampleRequest), which chooses the method, or with one of the
/// constructors below.
///
/// A seed gives the same boards on any machine, with any number of threads, in any release.
///
/// ```
/// use tilebase::{Oracle, Resources, Sample};
///
/// let distances = Oracle::default().all_distances(&"123456780".parse()?)?;
/// for (board, distance) in Sample::at_distance(&distances, 20..=22, 5, 1, &Resources::new())? {
///     assert_eq!(distances.get(&board)?, distance);
/// }
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct Sample {
    boards: Box<dyn Iterator<Item = DrawnBoard> + Send + Sync>,
    /// The number of items that are left in `boards`.
    remaining: u64,
    is_uniform: bool,
    /// Reserves part of the memory budget until the sample is dropped. It covers the data that
    /// `boards` holds now, and the data that `boards` will add during the iteration.
    _lease: Lease,
}

impl Sample {
    /// Wraps an iterator that gives exactly `count` boards. The sample is marked as uniform; use
    /// [`with_uniformity`](Self::with_uniformity) to change that.
    pub(super) fn new(
        boards: impl Iterator<Item = DrawnBoard> + Send + Sync + 'static,
        count: u64,
        lease: Lease,
    ) -> Self {
        Self { boards: Box::new(boards), remaining: count, is_uniform: true, _lease: lease }
    }

    /// Makes a uniform sample from a list of boards and their distances.
    pub(super) fn with_known_distances(boards: Vec<(Board, u32)>, lease: Lease) -> Self {
        let count = boards.len() as u64;
        let boards = boards.into_iter().map(|(board, distance)| (board, Some(distance)));
        Self::new(boards, count, lease)
    }

    /// Sets what [`is_uniform`](Self::is_uniform()) returns.
    pub(super) fn with_uniformity(self, is_uniform: bool) -> Self {
        Self { is_uniform, ..self }
    }

    /// Returns whether all boards of the wanted kind had the same chance of being drawn.
    ///
    /// This is false for boards that were made by random moves from the goal. Such boards are used
    /// for scrambles, and for distances that are too great to list without a table of all boards.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }
}

impl Iterator for Sample {
    type Item = (Board, Option<u32>);

    fn next(&mut self) -> Option<Self::Item> {
        let drawn = self.boards.next()?;
        self.remaining -= 1;
        Some(drawn)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.remaining as usize;
        (remaining, Some(remaining))
    }
}

impl ExactSizeIterator for Sample {}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample").finish_non_exhaustive()
    }
}
