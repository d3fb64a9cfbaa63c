//! Rows of results. Each command has a struct for its row, and implements [`Row`] to give the name
//! of each column beside its value:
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
//! That one list gives both the [`Header`] and the values of every row, so they cannot disagree.
//! It is resolved at compile time: writing a row allocates nothing and makes no indirect call.

use std::borrow::Cow;

use super::value::Value;

/// One row of results.
pub trait Row: Sized {
    /// Adds the columns of this type of row, in the order in which they are written.
    fn columns(columns: &mut impl Columns<Self>);
}

/// Receives the columns of the row type `R`: a name, and a function that gets the value from a row.
pub trait Columns<R> {
    /// Adds a column that is always written.
    fn add(&mut self, name: &'static str, value: impl Fn(&R) -> Value<'_>);

    /// Adds a column that is written only after a call to [`Header::show`].
    fn add_optional(&mut self, name: &'static str, value: impl Fn(&R) -> Value<'_>);
}

/// The columns of an output: their names, and which of the optional ones are written.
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

    /// Calls `visit` with the value of each column that is written. The header must be the one for
    /// rows of type `R`.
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

/// Passes the values of one row to `visit`, as the row's type lists its columns.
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
