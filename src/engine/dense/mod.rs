//! The dense search, which keeps every plane of both sides unpacked in memory.
//!
//! A plane has one bit for each order of the tiles, and is cut into blocks. A pass reads the planes
//! of one side and writes those of the other. Each block has a flag that says whether its last pass
//! added states to it, and these flags are the search's frontier. A pass skips source blocks that
//! did not grow, and target blocks that are full.
//!
//! A side is stored block by block, not plane by plane: block `b` of every plane lies together.
//! That way, a source block that several targets read is fetched from memory only once.
//!
//! | File | Its job |
//! |---|---|
//! | `search` | [`DenseSearch`]: holds the two sides, and runs passes until nothing new is found |
//! | `task` | one thread's share of a pass |

mod search;
mod task;

pub(crate) use search::{DenseSearch, PARALLEL_WORDS};
