//! SIMD vectors of 64-bit words, and the choice of an instruction set at run time.
//!
//! A hot loop is written once, generic over [`Lanes`], as the body of a [`Work`].
//! [`InstructionSet::run`] compiles it for every instruction set, and runs one of those copies.
//!
//! | File | Its job |
//! |---|---|
//! | `operations` | [`Lanes`]: the operations that every kind of vector offers |
//! | `portable` | those operations on one plain word, for any processor |
//! | `wide` | those operations on the vectors of AVX2, AVX-512 and NEON |
//! | `instruction_set` | finds out what the processor has, and runs work with it |

mod instruction_set;
mod operations;
mod portable;
mod wide;

pub(crate) use instruction_set::{InstructionSet, Work};
pub(crate) use operations::Lanes;
pub(crate) use portable::Portable;
