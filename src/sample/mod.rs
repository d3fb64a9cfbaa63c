//! Drawing distinct boards at random.
//!
//! A seed must give the same boards in every release. So the order of the random draws must never
//! change, and neither may any threshold that chooses between two methods.
//!
//! | File | Its job |
//! |---|---|
//! | [`request`] | [`SampleRequest`], which describes the wanted boards and chooses the method |
//! | [`constructors`] | the constructors of [`Sample`], each of which calls one method directly |
//! | [`iterator`] | [`Sample`], the iterator over the drawn boards |
//! | [`uniform`] | the method for solvable or unsolvable boards at any distance |
//! | [`scramble`] | the method that makes random moves from the goal |
//! | [`distance`] | the methods for boards at chosen distances |
//! | [`range`] | [`DistanceRange`], in which distances are asked for |
//! | [`random`] | random numbers that are the same on every machine |
//! | [`memory`] | the share of the memory budget that drawn boards take |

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
