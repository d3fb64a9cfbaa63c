//! Defines [`Fields`], the values in one row of a CSV-like table. A value can be looked up by the
//! name of its column, or by its role. A *role* says what a column holds, such as the board or the
//! goal.

use std::{borrow::Cow, ops::Range, sync::Arc};

use super::{choice::comparable_name, schema::Schema};
use crate::notation::text::{numbers::numbers_in, role::Role};

/// The values in one row of a table, or in one JSON object.
#[derive(Debug)]
pub(crate) struct Fields {
    /// The names and roles of the columns, which many rows share.
    pub schema: Arc<Schema>,
    /// The text in each column. A short row has fewer values than there are columns.
    pub values: Vec<String>,
}

impl Fields {
    /// Returns the text that has `role`, or `None` if no column has that role.
    pub fn text(&self, role: Role) -> Option<Cow<'_, str>> {
        self.schema.columns(role).map(|columns| self.joined(columns))
    }

    /// Returns the text in `columns`.
    ///
    /// If the range has several columns, each column holds one cell of a board. Their values are
    /// then joined with commas. The columns are sorted by the numbers in their names, so `c2` comes
    /// before `c10`.
    pub fn joined(&self, columns: Range<usize>) -> Cow<'_, str> {
        if columns.len() == 1 {
            return self.value(columns.start).into();
        }
        let mut columns: Vec<_> = columns.collect();
        columns.sort_by_cached_key(|&column| numbers_in(&self.schema.names[column]));
        let cells: Vec<_> = columns.into_iter().map(|column| self.value(column)).collect();
        cells.join(",").into()
    }

    /// Returns the value of one column. `name` is the name of a role, or else that of a column.
    pub fn get(&self, name: &str) -> Option<&str> {
        let role = Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(name));
        let column = match role {
            Some(role) => self.schema.columns(role)?.start,
            None => self.schema.names.iter().position(|column_name| {
                column_name.eq_ignore_ascii_case(name)
                    || (!name.is_ascii() && comparable_name(column_name) == comparable_name(name))
            })?,
        };
        Some(self.value(column))
    }

    /// Returns the text in `column`, which is empty if the row ends before it.
    fn value(&self, column: usize) -> &str {
        self.values.get(column).map_or("", String::as_str)
    }
}
