//! Turns the boards that a format's reader finds into records. A *record* is one board with its
//! shape and goal settled, or else the mistake that was found in it.
//!
//! | File | Its job |
//! |---|---|
//! | `columns` | works out what each column of a table is for |
//! | `record` | defines [`Record`] |
//! | `batch` | defines [`Batch`], several records in a row |
//! | `notice` | defines [`Notice`], a warning about something skipped or assumed |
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
pub use record::Record;
