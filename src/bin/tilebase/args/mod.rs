//! Defines the groups of flags that several commands share. A command includes a group with
//! `#[command(flatten)]`.
//!
//! - `puzzle` has the flags that choose the goal, the size, the metric and a stored distance table.
//! - `input` and `output` have the flags that say where boards come from, and where results go.
//! - `search` has the flags that limit a search, and the flags that say how a path is written.
//! - `resources` has the flags for threads and memory, which every command accepts.
//! - `dry_run` has the flags that estimate what a large job needs.
//! - `values` parses the values of flags.
//! - `help` groups the flags under headings.
//!
//! The doc comment of a flag is its help text. `--help` shows all of that text. `-h` shows only the
//! first paragraph, so that paragraph should fit on one line. `-h` also leaves out the flags that
//! are marked `hide_short_help`.

mod dry_run;
pub mod help;
mod input;
mod output;
mod puzzle;
mod resources;
mod search;
pub mod values;

pub use self::{
    dry_run::DryRunArgs,
    input::{InputArgs, ReadArgs},
    output::OutputArgs,
    puzzle::{GoalArgs, PuzzleArgs, goal_file},
    resources::ResourceArgs,
    search::{LettersArgs, LimitArgs, PathArgs, SearchArgs},
};
