//! Compares full tables with a naive search. A **full table** gives the distance of every board.
//!
//! There are two kinds. A **byte table** holds each board's distance. A **bit table** holds only
//! bit 1 (the second-lowest bit) of each distance.

use std::collections::BTreeSet;

use tilebase::{
    Board, Distances, Error, Histogram, Index, Metric, MoveOrder, Resources, Shape, Table,
    TableKind,
};

use crate::support::{
    build_table, goal_with_blank, goals_of, goals_up_to, in_parallel, last_goal, naive, replay,
    shape, table_file,
};

/// Returns the entries of a bit table for these distances. Each byte holds eight entries, and the
/// first entry is in the lowest bit.
fn bit_table_entries(distances: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; distances.len().div_ceil(8)];
    for (number, distance) in distances.iter().enumerate() {
        bytes[number / 8] |= ((distance >> 1) & 1) << (number % 8);
    }
    bytes
}

/// Compares the byte table and its histogram with the naive search. In the single-tile metric, it
/// also compares the bit table, and `Histogram::count`, which builds no table.
fn check_against_the_naive_search(goal: &Board, metric: Metric) {
    let table = Table::build_in(goal, TableKind::Byte, metric, &Resources::new()).unwrap();
    let distances = table.distances(goal).unwrap();
    let index = Index::new(goal).unwrap();
    let entries = distances.by_index(0..index.states()).unwrap();
    let mut counts = vec![0; distances.histogram().states().len()];
    for (board, distance) in naive::breadth_first(goal, metric) {
        let number = index.rank(&board).unwrap().unwrap();
        assert_eq!(u32::from(entries[number as usize]), distance, "{board} to {goal}, {metric}");
        counts[distance as usize] += 1;
    }
    assert_eq!(counts.iter().sum::<u64>(), index.states());
    assert_eq!(distances.histogram().states(), counts);
    if metric == Metric::Single {
        assert!(table_file(goal, TableKind::Bit).ends_with(&bit_table_entries(&entries)), "{goal}");
        assert_eq!(Histogram::count(goal, &Resources::new()).unwrap().states(), counts);
    }
}

fn check_in_both_metrics(goal: &Board) {
    check_against_the_naive_search(goal, Metric::Single);
    check_against_the_naive_search(goal, Metric::Multi);
}

#[test]
fn tables_equal_the_naive_search_for_every_goal_of_up_to_9_cells() {
    in_parallel(&goals_up_to(9), check_in_both_metrics);
}

#[test]
#[ignore = "slow: runs 40 naive searches of 1.8 million states"]
fn tables_equal_the_naive_search_for_every_goal_of_10_cells() {
    let goals = [goals_of(shape("2x5")), goals_of(shape("5x2"))].concat();
    in_parallel(&goals, check_in_both_metrics);
}

/// Compares the distances and paths of up to 5,000 boards with the naive search.
fn check_lookups(distances: &Distances, goal: &Board) {
    let expected = naive::distances(goal, Metric::Single);
    let index = Index::new(goal).unwrap();
    for number in (0..index.states()).step_by(expected.len() / 5000 + 1) {
        let board = index.unrank(number).unwrap();
        let distance = expected[&board];
        assert_eq!(distances.get(&board).unwrap(), Some(distance));
        assert_eq!(u32::from(distances.by_index(number..number + 1).unwrap()[0]), distance);
        let path = distances.path(&board, MoveOrder::default()).unwrap().unwrap();
        assert_eq!(path.len() as u32, distance);
        assert_eq!(&replay(&board, &path), goal);
    }
}

/// Tries a table with every goal of its shape and of the transposed shape. For each goal that the
/// table accepts, checks the table's answers. Returns the number of accepted goals.
fn count_goals_served(table: &Table, shape: Shape) -> usize {
    let transposed = Shape::new(shape.cols(), shape.rows()).unwrap();
    let mut served = 0;
    for goal in BTreeSet::from([shape, transposed]).into_iter().flat_map(goals_of) {
        if let Ok(distances) = table.distances(&goal) {
            check_lookups(&distances, &goal);
            served += 1;
        }
    }
    served
}

fn check_serves_turns_and_mirrors(kind: TableKind) {
    for (size, blank, expected_goals) in
        [("3x3", 1, 4), ("2x4", 0, 8), ("4x2", 3, 8), ("2x3", 1, 4), ("2x2", 3, 4)]
    {
        let table = build_table(&goal_with_blank(shape(size), blank), kind);
        let served = count_goals_served(&table, shape(size));
        assert_eq!(served, expected_goals, "{size} with the blank in cell {blank}");
    }
}

#[test]
fn a_byte_table_serves_exactly_the_turns_and_mirrors_of_its_goal() {
    check_serves_turns_and_mirrors(TableKind::Byte);
}

#[test]
fn a_bit_table_serves_exactly_the_turns_and_mirrors_of_its_goal() {
    check_serves_turns_and_mirrors(TableKind::Bit);
}

#[test]
fn a_table_too_large_for_any_machine_is_refused() {
    let result = Table::build(&last_goal("4x5"), TableKind::Byte, &Resources::new());
    assert!(matches!(result, Err(Error::Memory { .. })));
}
