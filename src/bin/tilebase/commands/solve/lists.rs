//! `--lists`: OPEN and CLOSED after each step.

use std::{collections::VecDeque, ops::ControlFlow};

use anyhow::Result;
use indicatif::HumanCount;
use tilebase::{Board, Lists, Node, Puzzle, Search};

use crate::{batch::BatchRun, output::Output, output::encoder::Value, output::text};

pub const COLUMNS: &str = "step,taken,open,closed";

/// The states of a list that a page shows, and that a row holds.
const ON_A_PAGE: usize = 10;
const IN_A_ROW: usize = 30;

/// The steps that a page shows of a long search.
const FIRST_STEPS: usize = 20;
const LAST_STEPS: usize = 3;

/// Searches again, and writes the table. Unless it is to be `whole`, what is long is shortened.
pub fn write(job: &mut BatchRun, puzzle: &Puzzle, search: &Search, whole: bool) -> Result<()> {
    let (output, mut steps, mut written) = (&mut job.output, VecDeque::new(), Ok(()));
    let usual = if output.is_text() { ON_A_PAGE } else { IN_A_ROW };
    let searched =
        job.oracle.lists(puzzle, search, if whole { usize::MAX } else { usual }, |lists| {
            if output.is_text() {
                steps.push_back(lists);
                if !whole && steps.len() > FIRST_STEPS + LAST_STEPS {
                    steps.remove(FIRST_STEPS);
                }
            } else {
                written = row(&lists, output);
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    written.map(|()| searched)??;
    if steps.is_empty() { Ok(()) } else { output.line(page(steps.make_contiguous())) }
}

/// OPEN and CLOSED, each with a word for what it leaves out.
fn entries(
    lists: &Lists,
    node: impl Fn(&Node) -> String,
    board: fn(&Board) -> String,
) -> [Vec<String>; 2] {
    let rest = |size: usize, shown: usize, word| {
        (size > shown).then(|| format!("... {} {word}", HumanCount((size - shown) as u64)))
    };
    let Lists { open, closed, sizes, .. } = lists;
    [
        open.iter().map(node).chain(rest(sizes[0], open.len(), "more")).collect(),
        rest(sizes[1], closed.len(), "earlier")
            .into_iter()
            .chain(closed.iter().map(board))
            .collect(),
    ]
}

fn row(lists: &Lists, output: &mut Output) -> Result<()> {
    let [open, closed] =
        entries(lists, |it| it.board.to_string(), Board::to_string).map(|it| it.join("; "));
    let (step, taken) = (Value::Number(lists.step), Value::Board(&lists.taken.board));
    output.row(&[step, taken, Value::Shown(&open), Value::Shown(&closed)])
}

fn page(steps: &[Lists]) -> String {
    let board: fn(&Board) -> String = |board| match board.shape().cells() {
        ..=10 => board.to_string().replace(' ', ""),
        _ => board.to_string(),
    };
    let node = |node: &Node| format!("{} {}", board(&node.board), text::node_values(node));
    let (mut rows, mut last) = (Vec::new(), 0);
    for lists in steps {
        let left_out = lists.step - std::mem::replace(&mut last, lists.step) - 1;
        if left_out > 0 {
            let words = format!("{} left out;", text::counted(left_out, "step"));
            rows.push(vec!["...".into(), words, "--steps shows all".into(), String::new()]);
            rows.push(vec![String::new(); 4]);
        }
        if lists.taken.g == 0 && lists.step > 1 {
            rows.push(["", "it starts again, to go deeper", "", ""].map(String::from).into());
        }
        let [open, closed] = entries(lists, node, board);
        let columns = [vec![lists.step.to_string()], vec![node(&lists.taken)], open, closed];
        for line in 0..=columns.iter().map(Vec::len).max().unwrap_or(0) {
            rows.push(columns.iter().map(|it| it.get(line).cloned().unwrap_or_default()).collect());
        }
    }
    text::table(
        &["step", "taken", "OPEN, the next first", "CLOSED"],
        rows.into_iter(),
        4,
        usize::MAX,
    )
}
