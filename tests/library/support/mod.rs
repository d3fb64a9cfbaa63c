//! Holds the helpers that the library's tests share.
//!
//! - `boards` makes shapes, boards, goals and puzzles.
//! - `naive` computes distances and paths in the slow and obvious way.
//! - `random` makes repeatable random inputs.
//! - `running` sets up and runs searches, oracles and threads.

mod boards;
pub mod naive;
mod random;
mod running;

pub use boards::*;
pub use random::Random;
pub use running::*;
