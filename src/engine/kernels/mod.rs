//! The engine's innermost loops, which permute the bits of one block with copies, shifts and masks.
//!
//! A block has one bit for each order of the last eight tiles that has a given parity. Most kernels
//! swap two neighbouring tiles in all those orders at once. The module `rotation` explains why such
//! a swap is a fixed permutation of the bits.
//!
//! | File | Swaps the first two of the last | It moves |
//! |---|---|---|
//! | `runs` | 8 or 7 tiles | runs of whole words |
//! | `fifths` | 6 tiles | 12-bit fifths, among six words |
//! | `in_word` | 5 or 4 tiles | bits inside each word |
//! | `triples` | 3 tiles | bits inside each group of three |
//!
//! The file `words` copies and counts words, and has the loop that several kernels share.
//!
//! Every kernel reads `from` and writes `to`. If its parameter `MERGE` is true, it ORs the result
//! into `to`, and otherwise it overwrites `to`. A kernel that is generic over
//! [`Lanes`](super::Lanes) takes as many words at a time as a vector holds, and the rest one by
//! one.
//!
//! Every kernel and helper must be `#[inline(always)]`, so that it is compiled with the
//! instruction set of its caller.

mod fifths;
mod in_word;
mod runs;
mod triples;
mod words;

pub(super) use fifths::swap_fifths;
pub(super) use in_word::swap_in_words;
pub(super) use runs::{copy_run, swap_runs};
pub(super) use triples::{has_odd_digit_sum, rotate_triples};
pub(super) use words::{copy, count};
