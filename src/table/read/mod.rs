//! Reads a full table, which has a byte or a bit for every solvable board.
//!
//! | File | Its job |
//! |---|---|
//! | [`distances`] | gives the distance and the shortest paths of one board |
//! | [`scan`] | goes through all entries in index order, on all threads |
//! | [`segment`] | the part of a table that a scan hands to one thread |
//! | [`replay`] | gets a scan its distances by searching again, where the table would be slower |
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
