//! Statistical tests of whether a shuffler draws its boards uniformly.
//!
//! - [`by_distances`] compares the boards' distances with the exact distribution. It uses Pearson's
//!   test, which is in [`chi_squared`].
//! - [`by_means`] compares a few means with their exact values, where distances are not known.
//! - [`choice`] picks one of those two tests for a goal.
//! - [`goal`] makes sure that all boards in one test have equivalent goals.

mod by_distances;
mod by_means;
mod chi_squared;
mod choice;
mod goal;

pub use by_distances::ShuffleCheck;
pub use by_means::{Moment, ShuffleMoments};
pub use choice::ShuffleTest;
