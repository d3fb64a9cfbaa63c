//! Statistical tests of whether a shuffler draws its boards uniformly.

mod by_distances;
mod by_means;
mod choice;

pub use by_distances::ShuffleCheck;
pub use by_means::{Moment, ShuffleMoments};
pub use choice::ShuffleTest;
