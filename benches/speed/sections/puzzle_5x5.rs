//! Times solving the 24-puzzle optimally, on the boards of a given file or on six scrambles.

use std::{
    fmt::Write,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use tilebase::{Limits, Oracle, Puzzle, Resources, SampleRequest, Table, TableKind};

use crate::{
    boards::{SEED, goal, puzzles_from_arguments, to_puzzles},
    programs::{Scratch, measure},
    report::{self, duration},
    timing::seconds,
};

const MAX_NODES: u64 = 10_000_000_000;

pub fn run() {
    let mut puzzles = puzzles_from_arguments("5x5");
    if puzzles.is_empty() {
        let mut request = SampleRequest::new(&goal("5x5"), 6, SEED);
        request.scramble = Some(120);
        let sample = request.draw(&Oracle::default()).unwrap();
        puzzles = to_puzzles(&sample.map(|(board, _)| board).collect::<Vec<_>>());
    }
    from_nothing(&puzzles);
    with_tables(&puzzles);
}

/// Times the whole program, which builds the tables that it needs.
fn from_nothing(puzzles: &[Puzzle]) {
    let mut csv = String::from("board,goal\n");
    for puzzle in puzzles {
        writeln!(csv, "{},{}", puzzle.start(), puzzle.goal()).unwrap();
    }
    let folder = Scratch::new();
    let file = folder.write("boards.csv", csv);
    let query = measure(&format!("-q query -i {file} --max-nodes {MAX_NODES}"));
    report::figure(
        &format!("{} boards from nothing", puzzles.len()),
        &format!("{}, {}", duration(query.seconds), query.memory),
    );
}

/// Times building the pattern tables, and then the oracle's search on them.
fn with_tables(puzzles: &[Puzzle]) {
    // The oracle returns no node counts, but a search of over 200 ms reports its nodes as progress.
    let reported_nodes = Arc::new(AtomicU64::new(0));
    let callback_nodes = Arc::clone(&reported_nodes);
    let mut oracle = Oracle::new(Resources::new().on_progress(move |progress| {
        callback_nodes.fetch_max(progress.done, Relaxed);
        ControlFlow::Continue(())
    }));
    let building = seconds(|| {
        let table = Table::build(puzzles[0].goal(), TableKind::Patterns, &Resources::new());
        oracle.use_table(table.unwrap());
    });
    report::figure("building the tables", &duration(building));

    let mut limits = Limits::default();
    limits.nodes = Some(MAX_NODES);
    oracle.set_limits(limits);
    let mut nodes = 0;
    let mut lengths = Vec::new();
    let solving = seconds(|| {
        for puzzle in puzzles {
            lengths.push(oracle.distance(puzzle).unwrap().found().unwrap());
            nodes += reported_nodes.swap(0, Relaxed);
        }
    });
    let million_nodes = nodes as f64 / 1e6;
    let rate = million_nodes / solving;
    report::figure(
        &format!("the same, tables in memory: {lengths:?} moves"),
        &format!(
            "{}; {million_nodes:.0} million nodes, {rate:.1} million a second",
            duration(solving)
        ),
    );
}
