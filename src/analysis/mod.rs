//! The oracle at work: comparing searches, grading answers, checking heuristics, drawing boards.

mod bias;
mod compare;
mod grade;
mod heuristic;
mod proved;
mod random;
mod sample;
mod select;

pub use compare::{Caught, Comparison, Cost};
pub use grade::{Claim, Grade, Verdict};
pub use heuristic::{Counterexample, HeuristicCheck, HeuristicValues};
pub use sample::Sample;
