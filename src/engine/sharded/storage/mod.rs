//! How a sharded search stores a side. A shard is one plane of one piece: its blocks that are not
//! empty, each packed, and an index to them.
//!
//! | File | Its job |
//! |---|---|
//! | [`packing`] | drops the empty and full words from one block |
//! | [`index`] | says which blocks a shard has, and where their words are |
//! | [`store`] | keeps shards in memory while the budget lasts, and then in files |
//! | [`reader`] | finds the blocks that a pass asks for |
//! | [`encoding`] | turns a shard into bytes for a message or a checkpoint, and back |

mod encoding;
mod index;
pub(super) mod packing;
mod reader;
mod store;

pub(super) use index::IndexEntry;
pub(super) use reader::BlockReader;
pub(super) use store::{Limits, SHARD_OVERHEAD_BYTES, Shard, ShardKey, Shards, Store};
