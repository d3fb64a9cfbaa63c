//! This module compares a heuristic with the true distances.
//!
//! A board's *distance* is the length of a shortest path to the goal. Its *value* is the
//! heuristic's estimate of that distance. Two boards are *neighbours* if they are one move apart.
//!
//! A heuristic is *admissible* if a board's value is never above its distance. It is *consistent*
//! if the values of two neighbours never differ by more than 1. Where possible, every board is
//! checked, because a sample can miss the few boards that break these rules.
//!
//! Three sources supply boards with their values and distances:
//!
//! - [`every_board`] reads a table that holds the distance of every board. Its helper [`word`]
//!   computes the values, for up to 60 boards at a time.
//! - [`chosen_boards`] takes a list of boards, or makes boards by random moves. It searches for
//!   their distances.
//! - [`given_values`] takes values that were computed elsewhere, in any order.
//!
//! All three sources pass their boards to [`record`], which adds them to the sums in a
//! [`HeuristicCheck`]. The file [`report`] defines that type, and computes statistics from the
//! sums. The file [`estimator`] asks a heuristic for the values of a list of boards.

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
