//! Compares a heuristic with the true distances.
//!
//! A heuristic is *admissible* if its value is never above a board's distance. It is *consistent* if
//! the values of two neighbouring boards never differ by more than one. Where possible, every board
//! is checked, because a sample can miss the handful that break these rules.
//!
//! Three sources supply boards with their values and distances:
//!
//! - [`every_board`] goes through a full table, and gets its values with the help of [`word`].
//! - [`chosen_boards`] takes a list of boards or random scrambles, and searches for their distances.
//! - [`given_values`] takes values that were computed elsewhere, in any order.
//!
//! All three feed one mechanism, [`record`], which keeps the sums in a [`HeuristicCheck`]. The file
//! [`report`] defines that type and turns the sums into figures. The file [`estimator`] asks a
//! heuristic for the values of a list of boards.

mod chosen_boards;
mod estimator;
mod every_board;
mod given_values;
mod record;
mod report;
mod word;

pub use estimator::Estimator;
pub use given_values::HeuristicValues;
pub use report::{Counterexample, HeuristicCheck};
