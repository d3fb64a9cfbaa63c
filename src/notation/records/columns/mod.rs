//! Decides what each column of a CSV-like table holds, such as the board or the goal. That is the
//! column's *role*. The keys of a JSON object count as columns too.
//!
//! | File | What it defines |
//! |---|---|
//! | `choice` | [`Columns`], with which the caller names the column for a role |
//! | `schema` | [`Schema`], a table's column names and the role that each column was given |
//! | `fields` | [`Fields`], the values in one row |

mod choice;
mod fields;
mod schema;

pub use choice::Columns;
pub(crate) use fields::Fields;
pub(crate) use schema::{GoalName, Schema};
