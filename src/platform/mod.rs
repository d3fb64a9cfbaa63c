//! Everything that differs from one operating system to another.

mod buffer;
mod files;
pub(crate) mod free_memory;
mod pool;
mod prefetch;
mod replace;

pub(crate) use std::time::Instant;

pub(crate) use buffer::Buffer;
pub(crate) use files::{expect_room, read_at, sync, sync_folder, write_at};
pub(crate) use pool::{in_own_pool, threads};
pub(crate) use prefetch::prefetch;
pub use replace::Replacement;
