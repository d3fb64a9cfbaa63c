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

    /// Adds a list of columns whose names are known only later, from [`Header::name_list`]. `value`
    /// is given the position of a column in the list.
    fn add_list(&mut self, name: &'static str, value: impl Fn(&R, usize) -> Value<'_>);
}

/// The names of an output's columns. It also records which optional columns are written.
#[derive(Clone)]
pub struct Header {
    columns: Vec<Column>,
}

/// One column, or a list of columns.
#[derive(Clone)]
struct Column {
    name: &'static str,
    /// This is always false for a list.
    is_shown: bool,
    /// The names in a list.
    list: Vec<UserName>,
}

/// The name of a column that comes from the user.
#[derive(Clone)]
struct UserName {
    text: String,
    /// The same name as it stands between the quotes of a JSON string.
    in_json: String,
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

    /// Gives `names` to the columns of the list `list_name`. If another column has one of those
    /// names already, the new column gets `input_` in front of its name.
    pub fn name_list(&mut self, list_name: &str, names: impl Iterator<Item = String>) {
        for mut text in names {
            while self.names().any(|name| name == text) {
                text.insert_str(0, "input_");
            }
            let quoted = serde_json::Value::from(text.as_str()).to_string();
            let in_json = quoted[1..quoted.len() - 1].to_owned();
            if let Some(column) = self.find(list_name) {
                column.list.push(UserName { text, in_json });
            }
        }
    }

    fn find(&mut self, name: &str) -> Option<&mut Column> {
        self.columns.iter_mut().find(|column| column.name == name)
    }

    /// Returns the names of the columns that are written.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.names_as(|name| &name.text)
    }

    /// Returns the same names as they stand between the quotes of a JSON string.
    pub(super) fn json_names(&self) -> impl Iterator<Item = &str> {
        self.names_as(|name| &name.in_json)
    }

    fn names_as(&self, spell: fn(&UserName) -> &str) -> impl Iterator<Item = &str> {
        self.columns.iter().flat_map(move |column| {
            column.is_shown.then_some(column.name).into_iter().chain(column.list.iter().map(spell))
        })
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
        self.columns.push(Column { name, is_shown: true, list: Vec::new() });
    }

    fn add_optional(&mut self, name: &'static str, _: impl Fn(&R) -> Value<'_>) {
        self.columns.push(Column { name, is_shown: false, list: Vec::new() });
    }

    fn add_list(&mut self, name: &'static str, _: impl Fn(&R, usize) -> Value<'_>) {
        self.columns.push(Column { name, is_shown: false, list: Vec::new() });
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

    fn add_list(&mut self, _: &'static str, value: impl Fn(&R, usize) -> Value<'_>) {
        for index in 0..self.header.columns[self.position].list.len() {
            (self.visit)(value(self.row, index));
        }
        self.position += 1;
    }
}
