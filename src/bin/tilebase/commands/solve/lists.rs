//! `solve --lists` shows the OPEN and CLOSED lists after each step of a search, as a textbook does.
//!
//! OPEN holds the nodes that wait to be expanded. CLOSED holds the nodes that have been expanded.
//! In one *step*, the search takes one node from OPEN.

use std::{collections::VecDeque, ops::ControlFlow};

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Board, Lists, Node, Puzzle, Search};

use crate::{
    batch::BatchRun,
    output::{Columns, Output, Row, Value, text},
};

/// The text format shows at most this many entries of each list.
const ENTRIES_IN_TEXT: usize = 10;

/// An output row in CSV or JSON holds at most this many entries of each list.
const ENTRIES_IN_ROW: usize = 30;

/// The number of steps that the text format shows at the start of a long search.
const FIRST_STEPS: usize = 20;

/// The number of steps that the text format shows at the end of a long search.
const LAST_STEPS: usize = 3;

/// On a board with at most this many cells, every tile number is a single digit. Such a board can
/// be written without spaces.
const MAX_CELLS_WITHOUT_SPACES: usize = 10;

const HEADINGS: [&str; 4] = ["step", "taken", "OPEN, the next first", "CLOSED"];

/// One step of a search.
pub struct ListsRow<'a> {
    step: u64,
    /// The board that the step took from OPEN.
    taken: &'a Board,
    open: String,
    closed: String,
}

impl Row for ListsRow<'_> {
    fn columns(columns: &mut impl Columns<Self>) {
        columns.add("step", |row| row.step.into());
        columns.add("taken", |row| row.taken.into());
        columns.add("open", |row| Value::Display(&row.open));
        columns.add("closed", |row| Value::Display(&row.closed));
    }
}

/// Runs `search` on `puzzle` a second time, and writes the lists after each step. Long lists are
/// shortened, and the text format also leaves out the middle steps of a long search. If `shows_all`
/// is true, nothing is left out.
pub fn write(run: &mut BatchRun, puzzle: &Puzzle, search: &Search, shows_all: bool) -> Result<()> {
    if run.output.is_text() {
        write_text(run, puzzle, search, shows_all)
    } else {
        write_rows(run, puzzle, search, shows_all)
    }
}

fn write_rows(run: &mut BatchRun, puzzle: &Puzzle, search: &Search, shows_all: bool) -> Result<()> {
    let max_entries = if shows_all { usize::MAX } else { ENTRIES_IN_ROW };
    let mut written = Ok(());
    let searched = run.oracle.lists(puzzle, search, max_entries, |lists| {
        written = write_row(&lists, &mut run.output);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    searched?;
    Ok(())
}

fn write_row(lists: &Lists, output: &mut Output) -> Result<()> {
    output.row(&ListsRow {
        step: lists.step,
        taken: &lists.taken.board,
        open: open_entries(lists, |node| node.board.to_string()).join("; "),
        closed: closed_entries(lists, Board::to_string).join("; "),
    })
}

fn write_text(run: &mut BatchRun, puzzle: &Puzzle, search: &Search, shows_all: bool) -> Result<()> {
    let max_entries = if shows_all { usize::MAX } else { ENTRIES_IN_TEXT };
    let mut steps = VecDeque::new();
    run.oracle.lists(puzzle, search, max_entries, |lists| {
        steps.push_back(lists);
        if !shows_all && steps.len() > FIRST_STEPS + LAST_STEPS {
            steps.remove(FIRST_STEPS);
        }
        ControlFlow::Continue(())
    })?;
    if steps.is_empty() {
        return Ok(());
    }
    run.output.line(table(steps.make_contiguous()))
}

/// Returns the entries of OPEN as text. If some are left out, a last entry says how many.
fn open_entries(lists: &Lists, format: fn(&Node) -> String) -> Vec<String> {
    let [size, _] = lists.sizes;
    let mut entries: Vec<_> = lists.open.iter().map(format).collect();
    if size > lists.open.len() {
        entries.push(format!("... {} more", HumanCount((size - lists.open.len()) as u64)));
    }
    entries
}

/// Returns the entries of CLOSED as text. If older entries are left out, a first entry says how
/// many.
fn closed_entries(lists: &Lists, format: fn(&Board) -> String) -> Vec<String> {
    let [_, size] = lists.sizes;
    let mut entries = Vec::new();
    if size > lists.closed.len() {
        entries.push(format!("... {} earlier", HumanCount((size - lists.closed.len()) as u64)));
    }
    entries.extend(lists.closed.iter().map(format));
    entries
}

/// Returns the `steps` as a text table. A line in the table marks where steps are left out.
fn table(steps: &[Lists]) -> String {
    let line_of = |cells: [&str; 4]| cells.map(String::from).to_vec();
    let mut lines = Vec::new();
    let mut previous_step = 0;
    for lists in steps {
        let left_out = lists.step - previous_step - 1;
        previous_step = lists.step;
        if left_out > 0 {
            let count = format!("{} left out;", text::counted(left_out, "step"));
            lines.push(line_of(["...", &count, "--steps shows all", ""]));
            lines.push(line_of([""; 4]));
        }
        // A node with `g == 0` is the start board. Only iterative deepening takes it a second time.
        if lists.taken.g == 0 && lists.step > 1 {
            lines.push(line_of(["", "the search starts again, to go deeper", "", ""]));
        }
        lines.extend(lines_of_step(lists));
        lines.push(line_of([""; 4]));
    }
    text::table(&HEADINGS, lines.into_iter(), HEADINGS.len(), usize::MAX)
}

/// Returns the lines of the table for one step. OPEN and CLOSED each have a column, with one entry
/// on each line.
fn lines_of_step(lists: &Lists) -> Vec<Vec<String>> {
    let columns = [
        vec![lists.step.to_string()],
        vec![format_node(&lists.taken)],
        open_entries(lists, format_node),
        closed_entries(lists, format_board),
    ];
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let cell = |column: &Vec<String>, line: usize| column.get(line).cloned().unwrap_or_default();
    (0..height).map(|line| columns.iter().map(|column| cell(column, line)).collect()).collect()
}

fn format_node(node: &Node) -> String {
    format!("{} {}", format_board(&node.board), text::node_values(node))
}

fn format_board(board: &Board) -> String {
    let text = board.to_string();
    if board.shape().cells() <= MAX_CELLS_WITHOUT_SPACES { text.replace(' ', "") } else { text }
}
