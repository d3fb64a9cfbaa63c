//! Tests the commands, in a file named after each. The `check` commands have a folder of their own.
//!
//! `build` also tests `verify` and the use of table files, and `rank` also tests `unrank`.
//! `work_folder` tests `histogram --work-dir`.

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
