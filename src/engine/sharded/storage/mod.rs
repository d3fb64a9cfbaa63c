//! This module stores the set of boards that a sharded search has reached. It compresses the set,
//! and keeps it in memory or on disk.
//!
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **piece** is a group of boards that the sharded search handles together. It covers the same
//!   range of blocks in every plane.
//! - To **pack** a block is to compress it, by leaving out the words in which no bit or every bit
//!   is set.
//! - A **shard** is the part of one plane that belongs to one piece. It consists of the packed
//!   blocks that are not empty, and a **shard index** that says where each block is.
//!
//! | File | Its job |
//! |---|---|
//! | [`packing`] | drops the empty and full words from one block |
//! | [`index`] | says which blocks a shard has, and where their words are |
//! | [`store`] | keeps shards in memory or, when the memory budget is nearly used up, in files |
//! | [`reader`] | finds the blocks that the search asks for |
//! | [`checksum`] | notices a block that comes back from the disk changed |
//! | [`encoding`] | turns a shard into bytes for a message or a checkpoint, and back |

mod checksum;
mod encoding;
mod index;
pub(super) mod packing;
mod reader;
mod store;

pub(super) use index::IndexEntry;
pub(super) use reader::BlockReader;
pub(super) use store::{Limits, SHARD_OVERHEAD_BYTES, Shard, ShardKey, Shards, Store};
