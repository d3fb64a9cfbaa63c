//! Holds one reader for each input format. Each finds the boards in its format, and passes them to
//! a `Collector`, which makes the records.
//!
//! | File | Its job |
//! |---|---|
//! | `list` | reads boards that simply follow one another, as lines or as grids |
//! | `delimited` | reads tables, such as CSV and Markdown |
//! | `json` | reads JSON objects, and JSON arrays of boards |
//! | `form` | decides which of those three forms a text has |
//! | `npy` | reads NumPy's binary arrays |

mod delimited;
mod form;
mod json;
mod list;
mod npy;

pub use delimited::guard_formulas;
pub(super) use form::{Form, settle_form};
pub(super) use npy::{NPY_MAGIC, NpyReader};
