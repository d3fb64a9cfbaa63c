//! Tests the library through its public items, against naive algorithms and published figures.
//!
//! The modules follow the folders of `src/`, and `support` holds the helpers that they share.
//!
//! A test that takes more than about two seconds is marked `#[ignore = "slow: ..."]`, and
//! `cargo test -- --include-ignored` runs it. Where a feature has only such tests, a quick test
//! beside them calls the same `check_...` function on a smaller case.

mod architecture;
mod check;
mod count;
mod index;
mod multi_tile;
mod notation;
mod oracle;
mod puzzle;
mod sample;
mod search;
mod support;
mod table;
