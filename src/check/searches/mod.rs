//! This module reports on the work of classic searches, such as BFS and A*.
//!
//! - [`compare`] runs several searches on the same puzzles, and adds up the cost of each search.
//! - [`lists`] shows the lists OPEN and CLOSED after each step of one search. OPEN holds the nodes
//!   that wait to be expanded. CLOSED holds the boards that have been expanded.

mod compare;
mod lists;

pub use compare::{Caught, Comparison, Cost};
pub use lists::Lists;
