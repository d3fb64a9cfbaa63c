//! Tests the `check` commands, in a file named after each.

mod answers;
mod heuristic;
mod program;
mod solvable;
