//! The engine: a breadth-first search that handles 60 states with each machine word.
//!
//! An **order** is the sequence of a board's tiles, without the blank. A **plane** has one bit for
//! each order of `n` tiles that has a given parity, and the bit's address is half the order's rank.
//! The orders that differ only in their last five tiles fill 60 bits of one **word**. Those that
//! differ only in their last eight fill a **block** of 336 words.
//!
//! The input of a search is a [`Graph`] whose nodes are planes. Its edges are [`Rotation`]s, each
//! of which is a fixed permutation of a plane's bits. So the search itself knows nothing about
//! boards.
//!
//! The planes form two **sides**, and every edge leads from one side to the other. A **pass**
//! therefore writes one side while it only reads the other, and needs no atomics, no queue and no
//! second buffer. After pass `d`, the side that it wrote holds all its states within `d` moves.
//!
//! | File | Its job |
//! |---|---|
//! | `layout` | how a plane divides into blocks and words |
//! | `lanes/` | SIMD vectors, and the choice of an instruction set at run time |
//! | `kernels/` | the loops that permute the bits of one block |
//! | `rotation/` | why a move is a permutation of bits, and which kernels carry it out |
//! | `graph` | the planes, and the rotations between them |
//! | `dense/` | the search with all planes unpacked in memory |
//! | `sharded/` | the search with packed planes, in memory, on disk or in several processes |
//! | `state_space` | the graph of a whole puzzle |

mod dense;
mod graph;
mod kernels;
mod lanes;
mod layout;
mod rotation;
pub(crate) mod sharded;
pub(crate) mod state_space;

pub(crate) use dense::{DenseSearch, PARALLEL_WORDS};
pub(crate) use graph::{Graph, Plane};
pub(crate) use lanes::{InstructionSet, Lanes, Work};
pub(crate) use layout::Layout;
pub(crate) use rotation::Rotation;
