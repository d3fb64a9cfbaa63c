//! Keeping a spreadsheet from running a user's text as a formula, and undoing that.

/// Where a spreadsheet may begin a cell inside a field, if its delimiter is not the file's.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];

/// Apostrophes do not count, so that one which was there already survives the way back.
fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches([' ', '\u{3000}', '"', '\''])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// `text` for a field of CSV, with an apostrophe before whatever could run as a formula.
/// [`Reader`](crate::Reader) takes those out again.
pub fn guard_formulas(text: &str) -> String {
    text.split_inclusive(BREAKS)
        .flat_map(|cell| [if is_formula(cell) { "'" } else { "" }, cell])
        .collect()
}

pub(super) fn unguarded(text: &str) -> String {
    text.split_inclusive(BREAKS)
        .map(|cell| cell.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(cell))
        .collect()
}
