//! Tests `Sample`, which draws distinct random boards.
//!
//! - `distances` tests that the boards are distinct, and at the distances asked for.
//! - `uniformity` tests that each board has the same chance.
//!
//! The boards that a seed gives are pinned in `tests/cli/seeds.rs`.

mod distances;
mod uniformity;
