//! This module is the dense search: a breadth-first search that keeps one bit for every board in
//! memory, without compression.
//!
//! - A **plane** is an array of bits, typically with one bit for each solvable board that has the
//!   blank in a given cell. The bit is set when the search has reached that board.
//! - A **block** is 336 consecutive 64-bit words of a plane.
//! - A **side** is one of the two groups of planes. Every move leads from one side to the other.
//! - A **pass** is one step of the search. It reads the planes of one side, and writes the planes
//!   of the other side.
//!
//! Each block has a flag that says whether the block **grew**, which means that the latest pass
//! over its side added states to it. These flags are the search's frontier. A pass does not read
//! the blocks that did not grow, and does not write the blocks that are already full.
//!
//! A side is stored block by block: first block 0 of every plane, then block 1 of every plane, and
//! so on. Several target planes often read the same source block. With this arrangement, that block
//! is fetched from memory only once.
//!
//! | File | Its job |
//! |---|---|
//! | `search` | [`DenseSearch`]: holds the two sides, and runs passes until nothing new is found |
//! | `task` | does one thread's share of a pass |

mod search;
mod task;

pub(crate) use search::{DenseSearch, PARALLEL_WORDS};
