//! Checks of other people's work against exact distances.
//!
//! | Folder | What it checks |
//! |---|---|
//! | [`grading`] | answers to puzzles, one at a time or for a whole class |
//! | [`heuristic`] | whether a heuristic is admissible and consistent, and how accurate it is |
//! | [`searches`] | what the classic searches cost, and what they hold at each step |
//! | [`shuffle`] | whether a shuffler draws its boards uniformly |

mod grading;
mod heuristic;
mod searches;
mod shuffle;

pub use grading::{
    Attempt, Claim, Exercise, Grade, Gradebook, NotAssigned, StudentTotals, Verdict,
};
pub use heuristic::{Counterexample, Estimator, HeuristicCheck, HeuristicValues};
pub use searches::{Caught, Comparison, Cost, Lists};
pub use shuffle::{Moment, ShuffleCheck, ShuffleMoments, ShuffleTest};
