//! Tests the commands. Each command has a file with its name. The tests of the `check` commands are
//! in `tests/cli/check`.
//!
//! `build.rs` also tests `verify` and the use of table files. `rank.rs` also tests `unrank`.
//! `work_folder.rs` tests `histogram --work-dir`.

mod apply;
mod build;
mod compare;
mod export;
mod generate;
mod histogram;
mod query;
mod rank;
mod solve;
mod work_folder;
