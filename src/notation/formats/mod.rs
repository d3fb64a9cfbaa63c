//! Defines one reader for each input format. Each reader finds the boards in its format, and passes
//! them to a `Collector`. The collector gives each board its shape and its goal.
//!
//! | File | Its job |
//! |---|---|
//! | `list` | reads a plain list of boards, each on one line or on several lines |
//! | `delimited` | reads CSV tables, Markdown tables and similar text |
//! | `json` | reads JSON objects, and JSON arrays of boards |
//! | `form` | decides which of the three formats above a text has |
//! | `npy` | reads NumPy's binary arrays |

mod delimited;
mod form;
mod json;
mod list;
mod npy;

pub use delimited::guard_formulas;
pub(super) use form::{Form, settle_form};
pub(super) use npy::{NPY_MAGIC, NpyReader};
