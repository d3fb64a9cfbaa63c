//! This module is the dense search: a breadth-first search that has one bit for every board. All
//! the bits are in memory, without compression.
//!
//! - A **plane** is an array with one bit for each solvable board that has the blank in a given
//!   cell. The bit is set when the search has reached that board. (Pattern tables and the
//!   multi-tile metric group their states into planes in other ways.)
//! - A **block** is the 8!/2 = 20,160 boards of a plane that differ only in their last eight tiles.
//!   It takes 336 words of 64 bits, with 60 boards in each word.
//! - The planes form two groups, called **sides**. Colour the cells like a chessboard: a plane's
//!   side is the colour of the blank's cell. Every move leads from one side to the other.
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
