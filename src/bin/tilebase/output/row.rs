//! Defines how a command describes its output rows. Each command has a struct for one row. That
//! struct implements [`Row`], which lists the name and the value of each column:
//!
//! ```text
//! impl Row for DistanceRow<'_> {
//!     fn columns(columns: &mut impl Columns<Self>) {
//!         columns.add("board", |row| row.board.into());
//!         columns.add("distance", |row| row.distance.into());
//!         columns.add_optional("id", |row| Value::user_text(row.id));
//!     }
//! }
//! ```
//!
//! Both the [`Header`] and the values of every row come from this one list, so they always match.
//! The compiler inlines the list. Writing a row therefore allocates nothing, and makes no indirect
//! call.

use std::borrow::Cow;

use super::value::Value;

/// One row of results.
pub trait Row: Sized {
    /// Adds the columns of this type of row, in the order in which they are written.
    fn columns(columns: &mut impl Columns<Self>);
}

/// Receives the columns of the row type `R`. Each column is a name, and a function that gets the
/// column's value from a row.
pub trait Columns<R> {
    /// Adds a column that is always written.
    fn add(&mut self, name: &'static str, value: impl Fn(&R) -> Value<'_>);

    /// Adds a column that is written only after a call to [`Header::show`].
    fn add_optional(&mut self, name: &'static str, value: impl Fn(&R) -> Value<'_>);
}

/// The names of an output's columns. It also records which optional columns are written.
#[derive(Clone)]
pub struct Header {
    columns: Vec<Column>,
}

#[derive(Clone)]
struct Column {
    name: Cow<'static, str>,
    is_shown: bool,
}

impl Header {
    /// Returns the header for rows of type `R`, with the optional columns hidden.
    pub fn of<R: Row>() -> Self {
        let mut header = Self { columns: Vec::new() };
        R::columns(&mut header);
        header
    }

    /// Shows the optional column `name`. Does nothing if there is no such column.
    pub fn show(&mut self, name: &str) {
        if let Some(column) = self.find(name) {
            column.is_shown = true;
        }
    }

    /// Renames the column `name`. The new name must need no quotes or escapes in any format.
    pub fn rename(&mut self, name: &str, new_name: String) {
        if let Some(column) = self.find(name) {
            column.name = new_name.into();
        }
    }

    fn find(&mut self, name: &str) -> Option<&mut Column> {
        self.columns.iter_mut().find(|column| column.name == name)
    }

    /// Returns the names of the columns that are written.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(|column| column.is_shown).map(|column| &*column.name)
    }

    /// Calls `visit` with the value of each column that is written. This header must have been made
    /// for rows of type `R`.
    #[inline(always)]
    pub(super) fn for_each_value<'r, R: Row>(&self, row: &'r R, visit: impl FnMut(Value<'r>)) {
        let mut visitor = ValueVisitor { header: self, row, position: 0, visit };
        R::columns(&mut visitor);
        debug_assert_eq!(visitor.position, self.columns.len(), "the row has another header");
    }
}

impl<R> Columns<R> for Header {
    fn add(&mut self, name: &'static str, _: impl Fn(&R) -> Value<'_>) {
        self.columns.push(Column { name: name.into(), is_shown: true });
    }

    fn add_optional(&mut self, name: &'static str, _: impl Fn(&R) -> Value<'_>) {
        self.columns.push(Column { name: name.into(), is_shown: false });
    }
}

/// Passes the values of one row to `visit`, in the order of the columns.
struct ValueVisitor<'h, 'r, R, F> {
    header: &'h Header,
    row: &'r R,
    /// The position of the next column in the header.
    position: usize,
    visit: F,
}

impl<'r, R, F: FnMut(Value<'r>)> Columns<R> for ValueVisitor<'_, 'r, R, F> {
    #[inline(always)]
    fn add(&mut self, _: &'static str, value: impl Fn(&R) -> Value<'_>) {
        (self.visit)(value(self.row));
        self.position += 1;
    }

    #[inline(always)]
    fn add_optional(&mut self, _: &'static str, value: impl Fn(&R) -> Value<'_>) {
        if self.header.columns[self.position].is_shown {
            (self.visit)(value(self.row));
        }
        self.position += 1;
    }
}
