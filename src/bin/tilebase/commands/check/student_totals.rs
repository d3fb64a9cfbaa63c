//! Writes the totals for `check answers --by`: how many answers each student gave, and how many of
//! them passed.

use anyhow::Result;
use tilebase::Gradebook;

use crate::output::{Columns, Header, Output, Row, Value, text};

struct TotalsRow<'a> {
    student: &'a str,
    answers: u64,
    passed: u64,
}

impl Row for TotalsRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("student", |row| Value::UserText(row.student));
        columns.add("answers", |row| row.answers.into());
        columns.add("passed", |row| row.passed.into());
    }
}

/// Returns the header of the totals. `by` is the name of the input column that holds the students'
/// names. The first output column gets that name too.
pub fn header(by: &str) -> Header {
    let mut header = Header::of::<TotalsRow>();
    header.rename("student", safe_column_name(by));
    header
}

/// Returns `name` in a form that needs no quotes in any output format. Every character except
/// letters, digits and spaces becomes `_`.
fn safe_column_name(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric() && c != ' ', "_")
}

/// Writes the totals of each student.
pub fn write(gradebook: &Gradebook, by: &str, output: &mut Output) -> Result<()> {
    let rows = gradebook.totals().map(|totals| TotalsRow {
        student: &totals.student[0],
        answers: totals.answers,
        passed: totals.passed,
    });
    let rows: Vec<_> = rows.collect();
    if !output.is_text() {
        return rows.iter().try_for_each(|row| output.row(row));
    }
    // The failed answers have been listed above. An empty line separates them from this table.
    if rows.iter().any(|row| row.passed < row.answers) {
        output.line("")?;
    }
    let lines = rows.iter().map(|row| {
        let student = row.student.replace(char::is_control, " ");
        vec![student, row.answers.to_string(), row.passed.to_string()]
    });
    let headings = [&safe_column_name(by), "answers", "passed"];
    output.line(text::table(&headings, lines, 1, output.width()))
}
