//! The oracle at work: comparing searches, grading answers, checking heuristics, drawing boards.

mod compare;
mod grade;
mod heuristic;
mod lists;
mod moments;
mod shuffle;

pub use compare::{Caught, Comparison, Cost};
pub use grade::{Claim, Grade, Verdict};
pub use heuristic::{Counterexample, Estimator, HeuristicCheck, HeuristicValues};
pub use lists::Lists;
pub use moments::{Moment, ShuffleMoments};
pub use shuffle::ShuffleCheck;
