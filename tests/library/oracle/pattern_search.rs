//! Tests the search that the oracle (the exact solver) runs on pattern tables. It is a faster
//! version of IDA*, and must find the same path as textbook IDA*.
//!
//! A **pattern table** is a pattern database, which gives a heuristic. A **full table** holds the
//! exact distance of every board.

use tilebase::{Algorithm, Heuristic, MoveOrder, Oracle, Search, TableKind};

use crate::support::{
    MIB, build_table, full_table, goal_with_blank, informed_search, korf_1, memory, node_limit,
    on_threads, random_puzzles, shape, solve, stop_of,
};

fn plain_idastar() -> Search {
    informed_search(Algorithm::IdaStar, Heuristic::Patterns)
}

/// Returns the 24 orders in which a search can try the four moves.
fn every_move_order() -> Vec<MoveOrder> {
    let mut words = vec![String::new()];
    for _ in 0..4 {
        let longer = |word: &String| ['U', 'D', 'L', 'R'].map(|letter| format!("{word}{letter}"));
        words = words.iter().flat_map(longer).collect();
    }
    // A string that repeats a letter is not a move order, so parsing rejects it.
    let orders: Vec<MoveOrder> = words.iter().filter_map(|word| word.parse().ok()).collect();
    assert_eq!(orders.len(), 24);
    orders
}

/// Asserts that the search finds the same paths as the full table, for all 24 move orders.
fn check_paths_equal_the_full_tables(size: &str, blank: usize, count: u64) {
    let goal = goal_with_blank(shape(size), blank);
    let distances = full_table(&goal);
    let puzzles = random_puzzles(&goal, count);
    // With a memory budget of 0, the oracle cannot build a full table, so it must search.
    let mut oracle = Oracle::new(memory(0));
    oracle.use_table(build_table(&goal, TableKind::Patterns));
    // This search makes the oracle read the pattern tables, as a hard board would.
    solve(&oracle, &puzzles[0], &plain_idastar());
    for order in every_move_order() {
        let mut search = Search::new(Algorithm::Oracle);
        search.order = order;
        for (puzzle, checked) in puzzles.iter().zip(oracle.solve(&puzzles, &search).unwrap()) {
            let expected = distances.path(puzzle.start(), order).unwrap();
            assert_eq!(checked.outcome.answer.found(), expected, "{} in {order}", puzzle.start());
        }
    }
}

#[test]
fn the_search_finds_the_full_tables_paths_in_every_move_order_up_to_9_cells() {
    check_paths_equal_the_full_tables("2x2", 1, 12);
    check_paths_equal_the_full_tables("3x3", 8, 60);
    check_paths_equal_the_full_tables("3x3", 4, 60);
}

#[test]
#[ignore = "slow: builds the table of the 4x3 and runs 2,880 searches"]
fn the_search_finds_the_full_tables_paths_in_every_move_order_at_10_and_12_cells() {
    check_paths_equal_the_full_tables("2x5", 3, 60);
    check_paths_equal_the_full_tables("4x3", 0, 60);
}

#[test]
#[ignore = "slow: solves a hard 4x4 about 25 times"]
fn the_search_needs_the_same_node_limit_on_any_number_of_threads() {
    let puzzle = korf_1();
    let mut oracle = Oracle::new(memory(64 * MIB));
    let expected = solve(&oracle, &puzzle, &plain_idastar()).outcome.answer;
    let mut is_solved_within = |nodes, threads| {
        oracle.set_limits(node_limit(nodes));
        let answer = on_threads(threads, || oracle.path(&puzzle).unwrap());
        if answer != expected {
            assert!(stop_of(&answer).lower_bound <= 57);
        }
        answer == expected
    };

    // Use binary search to find the lowest node limit that solves the puzzle on three threads.
    let mut too_few = 0;
    let mut enough = 1 << 22;
    while too_few + 1 < enough {
        let middle = u64::midpoint(too_few, enough);
        if is_solved_within(middle, 3) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    assert!(is_solved_within(enough, 1), "{enough} nodes");
    assert!(!is_solved_within(too_few, 1), "{too_few} nodes");
}
