//! Finds the header of a table among the first lines of a text.
//!
//! Any line that has a name for a column of boards is a *candidate*. But a title may have such a
//! word too, so a candidate must usually be confirmed by a later row that has a board in that
//! column.

use super::sample::{Sample, SampleLine};
use crate::notation::{formats::delimited::DelimitedReader, records::ReadOptions};

/// A line that could be a header, and the reader for its table.
pub(super) struct Header<'a> {
    pub line: SampleLine<'a>,
    pub table: DelimitedReader,
}

pub(super) enum HeaderSearch<'a> {
    Found(Header<'a>),
    /// No header is certain. These are the candidates, in order.
    Unconfirmed(Vec<Header<'a>>),
}

pub(super) fn find_header<'a>(sample: &Sample<'a>, options: &ReadOptions) -> HeaderSearch<'a> {
    let mut candidates: Vec<Header> = Vec::new();
    for &line in &sample.lines {
        let table = DelimitedReader::from_header(line.text, &options.columns, false);
        if table.is_none() && !line.is_filled {
            continue;
        }
        if let Some(position) = best_confirmed_by(line.text, &mut candidates) {
            return HeaderSearch::Found(candidates.swap_remove(position));
        }
        let Some(table) = table else { continue };
        // With the option `pairs`, a lone word such as `start` is a label.
        if table.column_count() == 1 && (!table.is_certain() || options.pairs) {
            continue;
        }
        let has_rival = candidates.iter().any(|earlier| earlier.table.is_certain());
        if table.is_unmistakable() && !has_rival {
            return HeaderSearch::Found(Header { line, table });
        }
        candidates.push(Header { line, table });
    }
    HeaderSearch::Unconfirmed(candidates)
}

/// Returns the position of the candidate that names the column in which `row` has a board. If there
/// are several, one that is as wide as the row is preferred, then the one with the most names, and
/// then the last.
fn best_confirmed_by(row: &str, candidates: &mut [Header]) -> Option<usize> {
    let mut best = None;
    for (position, Header { table, .. }) in candidates.iter_mut().enumerate() {
        let is_as_wide = table.split(row).len() == table.column_count();
        // Any sentence can be split at its spaces, so such a header must match exactly.
        let fits = table.column_count() > 1 && (is_as_wide || table.delimiter() != ' ');
        if fits && table.holds_board(row) {
            let names = table.schema.names.iter().filter(|name| !name.is_empty()).count();
            best = best.max(Some((is_as_wide, names, position)));
        }
    }
    best.map(|(_, _, position)| position)
}
