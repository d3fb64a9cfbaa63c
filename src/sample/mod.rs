//! This module draws boards at random, and never draws the same board twice for one sample.
//!
//! A sample is *uniform* if every board of the wanted kind is equally likely. A *seed* is the
//! number from which all random choices are computed.
//!
//! A seed must give the same boards in every release. So never change the order in which random
//! numbers are drawn. Also never change a threshold that chooses between two methods of drawing.
//!
//! | File | Its job |
//! |---|---|
//! | [`request`] | [`SampleRequest`], which describes the wanted boards and chooses the method |
//! | [`constructors`] | the constructors of [`Sample`], each of which calls one method directly |
//! | [`iterator`] | [`Sample`], the iterator over the drawn boards |
//! | [`uniform`] | the method for solvable or unsolvable boards at any distance |
//! | [`scramble`] | the method that makes random moves from the goal |
//! | [`distance`] | the methods for boards at chosen distances |
//! | [`range`] | [`DistanceRange`], which says what distances are wanted |
//! | [`random`] | random numbers that are the same on every machine |
//! | [`memory`] | reserves memory for the drawn boards |

mod constructors;
mod distance;
mod iterator;
mod memory;
mod random;
mod range;
mod request;
mod scramble;
mod uniform;

pub use iterator::Sample;
pub(crate) use memory::{bytes_per_board_in_set, reserve_for_boards};
pub(crate) use random::Random;
pub use range::DistanceRange;
pub use request::SampleRequest;
pub(crate) use scramble::random_walk;
