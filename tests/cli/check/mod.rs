//! Tests the `check` commands. Each command has a file with its name.

mod answers;
mod heuristic;
mod program;
mod solvable;
