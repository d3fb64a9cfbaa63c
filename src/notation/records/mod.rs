//! Makes a record from each board that was found in the input. A *record* holds one board, with its
//! shape and its goal. If the board could not be read, the record holds the mistake instead.
//!
//! | File | Its job |
//! |---|---|
//! | `columns` | decides what each column of a CSV-like table holds |
//! | `record` | defines [`Record`] |
//! | `batch` | defines [`Batch`], a group of consecutive records |
//! | `notice` | defines [`Notice`], a warning that the reader skipped or assumed something |
//! | `options` | defines [`ReadOptions`], and gives a board its shape and goal |
//! | `collector` | pairs starts with goals, and queues the records in order |

mod batch;
mod collector;
mod columns;
mod notice;
mod options;
mod record;

pub use batch::Batch;
pub(super) use collector::{Collector, StatedCount};
pub use columns::Columns;
pub(super) use columns::{Fields, Schema};
pub use notice::Notice;
pub use options::ReadOptions;
pub(crate) use record::AnswerColumn;
pub use record::Record;
