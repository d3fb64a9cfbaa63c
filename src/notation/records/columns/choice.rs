//! Defines [`Columns`], the option with which a caller says which column has which role.

use std::str::FromStr;

use crate::{
    Error, Result,
    error::invalid,
    notation::text::{normalize::normalize, role::Role},
};

/// A choice of which columns to read, for a table or JSON whose column names are not recognised.
///
/// Parse it from `ROLE=NAME` pairs with commas between them, such as `board=from,goal=to`. Letter
/// case does not matter. A role that is not mentioned is still found by its usual names.
///
/// | Role | What its column holds |
/// |---|---|
/// | `id` | a name for the record |
/// | `board` | the board to solve |
/// | `goal` | the board to reach |
/// | `moves` | a path, given as an answer |
/// | `distance` | a distance, given as an answer |
/// | `h` | the value of a heuristic |
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns([Option<String>; Role::ALL.len()]);

impl Columns {
    /// Returns the name that was chosen for `role`, in the form that [`comparable_name`] gives.
    pub(super) fn name_for(&self, role: Role) -> Option<&str> {
        self.0[role as usize].as_deref()
    }
}

/// Parses `ROLE=NAME,ROLE=NAME`. Fails if a part has no `=`, or if its role is unknown.
impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let usage = || {
            let roles = Role::ALL.map(Role::name).join(", ");
            invalid!("write ROLE=NAME, where the role is one of {roles}")
        };
        let mut columns = Self::default();
        for part in text.to_lowercase().split(',') {
            let (role_name, column_name) = part.split_once('=').ok_or_else(usage)?;
            let role = Role::ALL.into_iter().find(|role| role.name() == role_name.trim());
            let role = role.ok_or_else(usage)?;
            columns.0[role as usize] = Some(comparable_name(column_name.trim()));
        }
        Ok(columns)
    }
}

/// Returns a column's name in the form in which names are compared: normalized, and in lower case.
pub(super) fn comparable_name(name: &str) -> String {
    normalize(name).to_lowercase()
}
