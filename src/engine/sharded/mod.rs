//! The sharded search: the engine's breadth-first search for a state space that does not fit in
//! one machine's memory.
//!
//! The dense search keeps both sides of the graph as plain bits. This search keeps only one side,
//! and compresses it. One side is enough: after pass `d`, side `d % 2` holds every one of its states
//! within `d` passes of the goal. Each state that the other side had reached has a neighbour there.
//! So the next side is exactly the neighbours of this one, and a pass need not read its old contents.
//!
//! A **piece** is the orders (boards without their blank) that differ only in their last ten tiles
//! or so. A **shard** is one plane of one piece, without its empty and full words. A shard lies in
//! memory, in a file, or on another MPI rank. Each rank owns some ranges of pieces.
//!
//! Most moves stay inside a piece. The others carry whole blocks to another piece, and are called
//! **far**. One pass does this:
//!
//! ```text
//! source   piece 0   piece 1   piece 2   ...     1. send the far blocks that other ranks need
//!             |   \     |     /   |              2. make each target piece, in order, on all threads
//!             |    far  |  far    |              3. free each source once its last reader is made
//! target   piece 0   piece 1   piece 2   ...     4. add up the counts of all ranks
//! ```
//!
//! | File or folder | Its job |
//! |---|---|
//! | [`search`] | runs the passes from the goal to the end; start reading here |
//! | [`space`] | cuts a puzzle's state space into pieces |
//! | [`pass_log`] | keeps what each pass found |
//! | [`side`] | holds one rank's shards of the current side |
//! | [`exchange`] | step 1 of a pass |
//! | [`pass`] | steps 2 to 4 of a pass |
//! | [`piece`] | makes one target piece with the engine's kernels |
//! | [`storage`] | packs blocks into shards, and keeps them in memory or on disk |
//! | [`ranks`] | the processes of an MPI job, and the pieces that each owns |
//! | [`checkpoint`] | saves a side, so that a search can resume after a crash |

mod checkpoint;
mod exchange;
mod pass;
mod pass_log;
mod piece;
mod ranks;
mod search;
mod side;
mod space;
mod storage;

pub(crate) use checkpoint::Checkpoints;
#[cfg(test)]
pub(crate) use checkpoint::fail_after_steps;
pub use ranks::Ranks;
#[cfg(test)]
pub(crate) use ranks::simulate_ranks;
pub(crate) use search::ShardedSearch;
pub(crate) use space::ShardedSpace;
