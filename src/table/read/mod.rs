//! This module reads a full table, which has a byte or a bit for every solvable board.
//!
//! It can look up one board, or make a **scan**, which visits all boards in the order of their
//! indices. A board's **index** is its position in the numbering of all solvable boards, from 0.
//!
//! | File | Its job |
//! |---|---|
//! | [`distances`] | gives the distance and the shortest paths of one board |
//! | [`scan`] | makes a scan, on all threads |
//! | [`segment`] | defines the part of a table that a scan gives to one thread |
//! | [`replay`] | repeats the engine's search, if that is faster than reading the table |
//! | [`listing`] | lists the boards that a scan finds |
//! | [`path_counts`] | counts the shortest paths of all boards at once, for a long listing |

mod distances;
mod listing;
mod path_counts;
mod replay;
mod scan;
mod segment;

pub use distances::Distances;
pub use listing::Listed;
pub(crate) use segment::{DistanceFilter, Segment};
