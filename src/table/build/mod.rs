//! Building a table.

mod options;

pub use options::BuildOptions;
