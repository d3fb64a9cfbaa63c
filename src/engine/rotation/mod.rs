//! Why a vertical move is a fixed permutation of bits.
//!
//! An order is the sequence of a board's tiles without the blank, and a plane has one bit for each
//! order of one parity. The digits of an order are those of its Lehmer code: see the module
//! `index`.
//!
//! A sideways move leaves the tiles' order alone. A vertical move carries one tile past those
//! between its two cells, and nothing else:
//!
//! ```text
//! a b c      a . c      order  a b c d e f g h
//! d . e  ->  d b e        ->   a c d b e f g h      b goes from place 1 to place 3
//! f g h      f g h
//! ```
//!
//! That is a chain of swaps of neighbouring places, here (1, 2) and then (2, 3). A swap changes
//! only those two places' digits, and the new digits depend only on the old ones
//! ([`swap_digits`]). A bit's address in its plane *is* its digits. So whatever the tiles are, a
//! swap sends each bit to a fixed address, in a small pattern that repeats across the plane.
//!
//! What moves depends on how many tiles stand from the swap's first place to the end:
//!
//! | Tiles | The two digits choose | What moves |
//! |---|---|---|
//! | 7 or more | words | runs of whole words |
//! | 6 | one of six words, and a fifth of it | 12-bit fifths, among six words |
//! | 5, 4 | bits | bits inside each word |
//! | 3 | one of three bits, and the digit that halving dropped | bits, by the order's parity |
//! | 2 | only the dropped digit | nothing |
//!
//! A push of several tiles is a rotation for each, on places that do not overlap. So they may go
//! in any order: first those that gather words from other blocks, and then the rest.
//!
//! | File | Its job |
//! |---|---|
//! | `swaps` | [`Rotation`], and the chain of swaps that it consists of |
//! | `source` | reads the blocks that a rotation starts from |
//! | `stage` | a swap that stays inside a block |
//! | `runs` | swaps that bring runs of words from other blocks |
//! | `far` | swaps that bring whole blocks from other pieces of a sharded search |
//! | `compiled` | sorts a rotation's swaps into those three kinds, and applies them to a block |
//!
//! [`swap_digits`]: crate::index::swap_digits

mod compiled;
mod far;
mod runs;
mod source;
mod stage;
mod swaps;
#[cfg(test)]
mod tests;

pub(super) use compiled::{CompiledRotation, Scratch};
pub(crate) use far::FarRotation;
pub(super) use source::Source;
pub(crate) use swaps::Rotation;
