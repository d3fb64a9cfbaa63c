//! Exact distances for every state of a sliding-tile puzzle.
//!
//! ```
//! use tilebase::{Answer, Oracle, Puzzle};
//!
//! // 2 8 3      1 2 3
//! // 1 . 4  ->  8 . 4
//! // 7 6 5      7 6 5
//! let puzzle = Puzzle::parse("283104765", "spiral")?;
//! let oracle = Oracle::default();
//! assert_eq!(oracle.distance(&puzzle)?, Answer::Found(4));
//! assert_eq!(oracle.path(&puzzle)?.found().unwrap().to_string(), "ULDR");
//! # Ok::<(), tilebase::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | get optimal lengths and paths for any start and goal | [`Oracle`] |
//! | count a push of several tiles as one move | [`Metric`], [`Oracle::set_metric`] |
//! | count the states at each distance | [`Histogram`] |
//! | count beyond memory, on several machines, or only near the goal | [`Census`], [`Ranks`], [`Layers`] |
//! | hold the distance of every board to one goal, in memory or a file | [`Table`], [`Distances`] |
//! | run BFS, DFS, A*, IDA* or a beam, checked by the oracle | [`Search`], [`Oracle::solve`], [`Comparison`] |
//! | grade answers, test heuristics, draw boards, test a shuffler | [`Grade`], [`HeuristicCheck`], [`Sample`], [`ShuffleCheck`], [`ShuffleMoments`] |
//! | number boards, or list them all | [`Index`], [`Distances::list`] |
//! | read boards from text and files | [`Reader`], or `str::parse` |
//! | draw a board or a path as SVG | [`Drawing`] |
//! | cap memory, follow progress, cancel | [`Resources`] |
//!
//! The library never prints, exits or panics on input. It works with the threads of the current
//! `rayon` pool, or as many again while an oracle builds a table. The feature `serde` stores boards,
//! paths and named choices as they print, and searches and their results by their fields. The
//! feature `mpi` adds `Ranks::mpi`.

#[cfg(not(target_pointer_width = "64"))]
compile_error!("tilebase needs a 64-bit target");

// The vocabulary: errors name boards and tables, and making a board can fail.
mod error;
mod format;
mod names;
mod puzzle;

// From here on, each module uses only those above it.
mod platform;

mod resources;

mod notation;

mod drawing;

mod search;

mod index;

mod engine;

mod count;

mod table;

mod query;

mod sample;

mod check;

#[cfg(feature = "serde")]
mod serial;

pub use check::*;
pub use count::*;
pub use drawing::*;
pub use engine::sharded::Ranks;
pub use error::*;
pub use format::{Fault, TableKind};
pub use index::Index;
pub use notation::*;
pub use platform::Replacement;
pub use puzzle::*;
pub use query::*;
pub use resources::{Progress, Resources};
pub use sample::*;
pub use search::*;
pub use table::*;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
