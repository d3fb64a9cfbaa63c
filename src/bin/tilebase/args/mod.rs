//! The groups of flags that several commands share. A command includes a group with
//! `#[command(flatten)]`.
//!
//! - `puzzle` says which puzzle is meant: the goal, size, metric and stored table.
//! - `input` and `output` say where boards come from, and where results go.
//! - `search` limits a search, and says how its path is written.
//! - `resources` has the flags of every command, and `dry_run` those that plan a large job.
//! - `values` parses the values of flags, and `help` sorts the flags under headings.
//!
//! The doc comment of a flag is its help. `-h` shows only the first paragraph, which should fit on
//! one line, and leaves out the flags marked `hide_short_help`. `--help` shows everything.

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
