//! Additive pattern tables, which the literature calls disjoint pattern databases.
//!
//! A **pattern** is a group of 2 to 8 tiles. For each way to place those tiles on the board, its
//! table holds the number of moves *of those tiles* that it takes to bring them to their goal
//! cells. Moves of other tiles cost nothing. So the entries of patterns that share no tile can be
//! added, and their sum is a lower bound on the distance.
//!
//! The engine builds the tables. The free cells fall into connected **regions**, and within its
//! region the blank moves at no cost. So the graph has a plane (one bit for each order of the
//! pattern's tiles) for each set of occupied cells, each region, and each parity of the order. An
//! edge slides one of the pattern's tiles into the blank's region.
//!
//! An entry is the least distance over all regions. That is admissible, but it is not consistent:
//! one move can change it by more than one.
//!
//! | File | Its job |
//! |---|---|
//! | `sets` | lists and numbers sets of cells |
//! | `partition` | decides which tiles form each pattern |
//! | `graph` | turns one pattern into a graph for the engine |
//! | `build` | runs the engine on each pattern, and records the entries |
//! | `placement` | where one pattern's tiles are, in a form that a move can update |
//! | `entries` | finds the entry for a placement |
//! | `lookup` | gives a search the sum of all entries, one move at a time |

mod build;
mod entries;
mod graph;
mod lookup;
mod partition;
mod placement;
mod sets;
#[cfg(test)]
mod tests;

pub(super) use build::{build, build_bytes};
pub(crate) use lookup::{PatternLookup, PendingLookup, Placements};
pub(super) use partition::Partition;
pub(crate) use partition::Strength;
