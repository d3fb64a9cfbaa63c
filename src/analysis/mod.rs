//! The oracle at work: comparing searches, and drawing boards.

mod compare;
mod random;
mod sample;

pub use compare::{Comparison, Cost};
