//! Writes the totals for `--by`: how many answers each student gave, and how many of them passed.

use anyhow::Result;
use tilebase::{Gradebook, StudentTotals};

use crate::output::{Columns, Header, Output, Row, Value, text};

struct TotalsRow<'a>(StudentTotals<'a>);

impl Row for TotalsRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add_list("student", |row, index| Value::UserText(&row.0.student[index]));
        columns.add("answers", |row| row.0.answers.into());
        columns.add("passed", |row| row.0.passed.into());
    }
}

/// Returns the header of the totals. `by` has the names of the input columns that identify a
/// student. The first output columns get those names too.
pub fn header(by: &[String]) -> Header {
    let mut header = Header::of::<TotalsRow>();
    header.name_list("student", by.iter().map(|name| plain_column_name(name)));
    header
}

/// Returns `name` with `_` in place of every character except letters, digits and spaces.
fn plain_column_name(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && c != ' ', "_")
}

/// Writes the totals of each student.
pub fn write(gradebook: &Gradebook, by: &[String], output: &mut Output) -> Result<()> {
    if !output.is_text() {
        return gradebook.totals().try_for_each(|totals| output.row(&TotalsRow(totals)));
    }
    // The failed answers have been listed above. An empty line separates them from this table.
    if gradebook.totals().any(|totals| totals.passed < totals.answers) {
        output.line("")?;
    }
    let lines = gradebook.totals().map(|totals| {
        let name = totals.student.iter().map(|part| text::printable(part));
        name.chain([totals.answers.to_string(), totals.passed.to_string()]).collect()
    });
    let names: Vec<_> = by.iter().map(|name| text::printable(&plain_column_name(name))).collect();
    let headings: Vec<_> = names.iter().map(String::as_str).chain(["answers", "passed"]).collect();
    output.line(text::table(&headings, lines, by.len(), output.width()))
}
