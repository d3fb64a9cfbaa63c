//! Drawing boards at random.

mod proved;
mod random;
mod range;
mod request;
mod sample;
mod scramble;
mod select;
mod spread;

pub(crate) use random::Random;
pub use range::DistanceRange;
pub use request::SampleRequest;
pub use sample::Sample;
pub(crate) use sample::{bytes_in_set, room};
pub(crate) use scramble::wander;
