//! This module tests whether a shuffler is fair. A *shuffler* is any program that makes random
//! boards. It is fair, or *uniform*, if every solvable board is equally likely.
//!
//! - [`by_distances`] compares the distances of the shuffler's boards with the exact distribution
//!   of distances. It uses Pearson's test, which is in [`chi_squared`].
//! - [`by_means`] is for shapes whose distances are not known. It compares a few averages, such as
//!   the average Manhattan distance, with their exact values.
//! - [`repeats`] counts the boards that come more than once.
//! - [`choice`] chooses one of the first two tests, and combines it with the third.
//! - [`goal`] makes sure that all boards in one test have equivalent goals.

mod by_distances;
mod by_means;
mod chi_squared;
mod choice;
mod goal;
mod repeats;

pub use by_distances::ShuffleCheck;
pub use by_means::{Moment, ShuffleMoments};
pub use choice::ShuffleTest;
pub use repeats::Repeats;
