//! Counting the states at each distance.

mod census;
mod histogram;
mod layers;
pub(crate) mod packed;

pub use census::{Census, Counted, Forecast};
pub use histogram::Histogram;
pub use layers::Layers;
