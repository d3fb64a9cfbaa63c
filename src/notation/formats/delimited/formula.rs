//! Protects the text in a CSV file, so that a spreadsheet program does not treat it as a formula.
//!
//! If a spreadsheet cell begins with a sign such as `=`, the spreadsheet executes the cell as a
//! formula. An apostrophe before the sign prevents this. So tilebase adds an apostrophe when it
//! writes such a field: `=1+2` becomes `'=1+2`. It removes the apostrophe when it reads the field
//! back.
//!
//! In this file, a *cell* is a cell of a spreadsheet, not a cell of a board.

/// The characters at which a spreadsheet may split one CSV field into several cells. For example, a
/// spreadsheet that expects semicolons splits the field `a;=1+2`, and the second cell is then a
/// formula.
const CELL_BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// The characters that begin a formula, in their ASCII and full-width forms.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Makes `text` safe to write in a CSV field. It puts an apostrophe before each part of the text
/// that a spreadsheet could execute as a formula. A [`Reader`](crate::Reader) removes those
/// apostrophes when it reads the field.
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
/// Apostrophes are skipped too, so that the user's own apostrophe is not lost. For example, `'=1`
/// is written as `''=1`. Reading removes one apostrophe, which gives `'=1` again.
fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches([' ', '\u{3000}', '"', '\'']).starts_with(FORMULA_SIGNS)
}
