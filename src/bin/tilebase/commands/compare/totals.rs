//! Writes the default output of `compare`: the average cost of each search at each distance.

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Algorithm, Comparison, Cost, Search};

use crate::{
    commands::search_row::{heuristic_used, weight_used},
    output::{Columns, Output, Row, Value, text},
};

/// The cost of one search on the boards at one distance.
pub struct CostRow<'a> {
    search: &'a Search,
    /// This is `None` for the boards whose distance the oracle could not find.
    distance: Option<u32>,
    cost: &'a Cost,
}

impl Row for CostRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("algorithm", |row| Value::Display(&row.search.algorithm));
        columns.add("heuristic", |row| Value::display(heuristic_used(row.search)));
        columns.add("weight", |row| weight_used(row.search).into());
        columns.add("distance", |row| row.distance.into());
        columns.add("boards", |row| row.cost.boards.into());
        columns.add("optimal", |row| row.distance.is_some().then_some(row.cost.optimal).into());
        columns.add("mean_length", |row| row.cost.mean_length().into());
        columns.add("mean_expanded", |row| row.counted_cost().map(Cost::mean_expanded).into());
        columns.add("mean_generated", |row| row.counted_cost().map(Cost::mean_generated).into());
        columns.add("branching_factor", |row| row.cost.branching_factor().into());
        columns.add("solved", |row| row.cost.solved.into());
    }
}

impl CostRow<'_> {
    /// Returns the cost, or `None` if the algorithm is the oracle. The oracle does not count nodes.
    fn counted_cost(&self) -> Option<&Cost> {
        (self.search.algorithm != Algorithm::Oracle).then_some(self.cost)
    }

    /// Returns the table cells for the columns "expanded", "generated" and "branching" of the text
    /// format.
    fn node_cells(&self) -> [String; 3] {
        let rounded = |mean: f64| HumanCount(mean.round() as u64).to_string();
        let branching = self.cost.branching_factor().map(|factor| format!("{factor:.2}"));
        [
            rounded(self.cost.mean_expanded()),
            rounded(self.cost.mean_generated()),
            branching.unwrap_or_default(),
        ]
    }
}

/// Writes the costs. The layout of the text format depends on the number of boards. For one board,
/// there is one table with a line for each search. For several boards, each search gets its own
/// table, with a line for each distance.
pub fn write(comparison: &Comparison, output: &mut Output) -> Result<()> {
    let rows: Vec<_> = comparison
        .costs()
        .map(|(search, distance, cost)| CostRow { search, distance, cost })
        .collect();
    if !output.is_text() {
        return rows.iter().try_for_each(|row| output.row(row));
    }
    let by_search: Vec<_> = rows.chunk_by(|a, b| std::ptr::eq(a.search, b.search)).collect();
    let is_one_board = by_search.iter().all(|rows| rows.len() == 1 && rows[0].cost.boards == 1);
    if is_one_board {
        return write_one_board(&rows, output);
    }
    for rows in by_search {
        write_one_search(rows, output)?;
    }
    output.line("Lengths and nodes are means over the boards.")
}

/// Writes the table for a single board. It has a line for each search.
fn write_one_board(rows: &[CostRow], output: &mut Output) -> Result<()> {
    let Some(distance) = rows.iter().map(|row| row.distance).max() else { return Ok(()) };
    let headings = ["search", "length", "expanded", "generated", "branching", "time"];
    let lines = rows.iter().map(|row| {
        let length = match row.cost.mean_length() {
            Some(length) => HumanCount(length as u64).to_string(),
            None => "limit".into(),
        };
        let mut cells = vec![row.search.to_string(), length];
        cells.extend(row.node_cells());
        cells.push(text::time(row.cost.time));
        cells
    });
    let table = text::table(&headings, lines, 1, output.width());
    output.line(format_args!("{table}\n\noptimal is {}", format_distance(distance)))
}

/// Writes the table for a single search. It has a line for each distance. All `rows` must belong to
/// that search.
fn write_one_search(rows: &[CostRow], output: &mut Output) -> Result<()> {
    let headings =
        ["distance", "boards", "optimal", "length", "expanded", "generated", "branching"];
    let lines = rows.iter().map(|row| {
        let mut cells = vec![
            format_distance(row.distance),
            HumanCount(row.cost.boards).to_string(),
            HumanCount(row.cost.optimal).to_string(),
            row.cost.mean_length().map_or("limit".into(), |length| format!("{length:.1}")),
        ];
        cells.extend(row.node_cells());
        cells
    });
    let table = text::table(&headings, lines, 0, output.width());
    output.line(format_args!("{}\n{table}\n", rows[0].search))
}

fn format_distance(distance: Option<u32>) -> String {
    distance.map_or("unknown".into(), |distance| distance.to_string())
}
