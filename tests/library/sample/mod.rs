//! Tests `Sample`, which draws distinct random boards.
//!
//! - `distances` tests that the boards are distinct, and have the requested distances.
//! - `uniformity` tests that each board has the same chance.
//!
//! The exact boards for a given seed are tested in `tests/cli/seeds.rs`.

mod distances;
mod uniformity;
