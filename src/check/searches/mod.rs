//! Reports on the classic searches, such as BFS and A*.
//!
//! - [`compare`] runs several searches on the same puzzles, and totals what each costs.
//! - [`lists`] shows the lists OPEN and CLOSED after each step of one search.

mod compare;
mod lists;

pub use compare::{Caught, Comparison, Cost};
pub use lists::Lists;
