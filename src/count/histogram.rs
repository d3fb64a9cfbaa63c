//! How many states lie at each distance.

use std::ops::RangeInclusive;

use crate::{Board, Census, Resources, Result};

/// The number of boards at each distance from a goal.
///
/// ```
/// use tilebase::{Histogram, Resources};
///
/// let histogram = Histogram::count(&"123456780".parse()?, &Resources::new())?;
/// assert_eq!(histogram.total(), 181_440);
/// assert_eq!(histogram.radius(), 31);
/// assert_eq!(histogram.states()[31], 2);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Histogram(pub(crate) Vec<u64>);

impl Histogram {
    /// Searches the whole space from `goal`, in one bit a state or less, and keeps only the counts.
    /// [`Census`] has the options.
    pub fn count(goal: &Board, resources: &Resources) -> Result<Self> {
        Ok(Census::new(goal).run(resources)?.histogram)
    }

    /// The count at each distance, from 0 to the radius.
    pub fn states(&self) -> &[u64] {
        &self.0
    }

    /// The boards in all.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The boards whose distance is in `wanted`.
    pub fn within(&self, wanted: &RangeInclusive<u32>) -> u64 {
        let rows = (0..).zip(&self.0).filter(|(distance, _)| wanted.contains(distance));
        rows.map(|(_, states)| states).sum()
    }

    /// The rows up to `depth`.
    #[must_use]
    pub fn up_to(mut self, depth: u32) -> Self {
        self.0.truncate(depth as usize + 1);
        self
    }

    /// The greatest distance that it has a row for.
    pub fn radius(&self) -> u32 {
        self.0.len().saturating_sub(1) as u32
    }

    /// The mean distance.
    pub fn mean(&self) -> f64 {
        let moves =
            self.0.iter().enumerate().map(|(distance, &states)| distance as f64 * states as f64);
        moves.sum::<f64>() / self.total() as f64
    }
}
