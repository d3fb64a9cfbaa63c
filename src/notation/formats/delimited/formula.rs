//! Keeps a spreadsheet from running text in a CSV file as a formula, and undoes that on reading.
//!
//! A spreadsheet runs a cell that begins with a sign such as `=`. An apostrophe in front of the
//! sign makes the cell plain text.

/// The characters after which a spreadsheet may begin a new cell inside one field. That happens if
/// it splits the file by a delimiter other than the file's own.
const CELL_BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// The characters that begin a formula, in their ASCII and full-width forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Makes `text` safe to write in a CSV field, by putting an apostrophe before each part of it that
/// a spreadsheet could run as a formula. A [`Reader`](crate::Reader) removes those apostrophes
/// again.
///
/// This does not add the quotes that the field may need.
///
/// ```
/// assert_eq!(tilebase::guard_formulas("=1+2"), "'=1+2");
/// assert_eq!(tilebase::guard_formulas("ann"), "ann");
/// ```
pub fn guard_formulas(text: &str) -> String {
    let mut guarded = String::with_capacity(text.len());
    for cell in text.split_inclusive(CELL_BREAKS) {
        if is_formula(cell) {
            guarded.push('\'');
        }
        guarded.push_str(cell);
    }
    guarded
}

/// Removes the apostrophes that [`guard_formulas`] adds.
pub(super) fn unguard_formulas(text: &str) -> String {
    text.split_inclusive(CELL_BREAKS)
        .map(|cell| cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell))
        .collect()
}

/// Returns whether `cell` begins with a formula sign, after any spaces and quotes.
///
/// Apostrophes are skipped too. A text that already begins with `'=` therefore gets a second
/// apostrophe, and still has its own after it is read back.
fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches([' ', '\u{3000}', '"', '\'']).starts_with(FORMULA_SIGNS)
}
