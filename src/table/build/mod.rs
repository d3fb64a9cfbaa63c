//! Builds tables: it runs the engine's search from the goal, and records the pass that first
//! reaches each board.
//!
//! | File | Its job |
//! |---|---|
//! | [`options`] | the public ways to build a table |
//! | [`plan`] | a build whose cost is known but which has not started |
//! | [`forecast`] | that cost in its public form |
//! | [`dense`] | builds a full table in one process |
//! | [`mpi_build`] | builds a full table on several MPI ranks |
//! | [`recorder`] | turns the passes of either search into a table's entries |
//! | [`counters`] | how one block's distances are held while the search runs |

pub(super) mod counters;
mod dense;
mod forecast;
mod mpi_build;
mod options;
mod plan;
mod recorder;
#[cfg(test)]
mod tests;

pub use options::BuildOptions;
pub(crate) use plan::Plan;
pub(crate) use recorder::Recorder;
