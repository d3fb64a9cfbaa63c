//! Tests the program by running it as a user does. `run` holds the helpers that start it.
//!
//! A test that takes more than about two seconds is marked `#[ignore = "slow: ..."]`, and
//! `cargo test -- --include-ignored` runs it.
#![cfg(feature = "cli")]

mod check;
mod commands;
mod data;
mod docs;
mod help;
mod io;
mod mpi;
mod multi_tile;
mod run;
mod seeds;
mod system;
