//! The groups of flags that commands share.

pub mod dry_run;
pub mod help;
mod puzzle;
mod resources;
mod search;

pub use self::{puzzle::*, resources::*, search::*};
