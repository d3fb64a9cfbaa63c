//! The command line, as a user runs it.
#![cfg(feature = "cli")]

mod basics;
mod data;
mod files;
mod run;
mod searches;
