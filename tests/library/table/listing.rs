//! Tests `Distances::list`, which lists the boards of a distance table. The tests compare that
//! listing with lookups of single boards.

use std::ops::RangeInclusive;

use tilebase::{
    Board, Distances, Error, Index, Listed, Metric, MoveOrder, Resources, Sample, Solutions, Table,
    TableKind,
};

use crate::support::{MIB, build_table, full_table, goal_with_blank, memory, on_threads, shape};

/// All that a listing says about one board.
#[derive(Debug, PartialEq)]
struct Row {
    number: u64,
    board: Board,
    distance: u32,
    solutions: Option<Solutions>,
}

/// Lists the boards at the `wanted` distances. If a move `order` is given, each row also has the
/// board's best moves and its number of shortest paths.
fn list(
    distances: &Distances,
    wanted: &RangeInclusive<u32>,
    order: Option<MoveOrder>,
    resources: &Resources,
) -> Vec<Row> {
    let add_rows = |rows: &mut Vec<Row>, listed: Listed<'_>| -> Result<(), Error> {
        for (offset, board) in listed.boards.iter().enumerate() {
            rows.push(Row {
                number: listed.first + offset as u64,
                board: board.clone(),
                distance: listed.distances[offset].into(),
                solutions: listed.solutions.get(offset).cloned(),
            });
        }
        Ok(())
    };
    let mut all_rows = Vec::new();
    let keep_rows = |rows| {
        all_rows.extend(rows);
        Ok(())
    };
    distances.list(wanted.clone(), order, resources, Vec::new, add_rows, keep_rows).unwrap();
    all_rows
}

/// Returns the row of every board, by looking up one board at a time.
fn look_up_every_board(distances: &Distances, order: MoveOrder) -> Vec<Row> {
    let index = Index::new(distances.goal()).unwrap();
    let mut rows = Vec::new();
    for number in 0..index.states() {
        let board = index.unrank(number).unwrap();
        let distance = distances.get(&board).unwrap().unwrap();
        let solutions = distances.solutions(&board, order).unwrap();
        rows.push(Row { number, board, distance, solutions });
    }
    rows
}

/// Asserts that listings agree with single lookups. It covers several ranges of distances, each
/// kind of table that can answer for the goal, and both metrics.
fn check_listings_equal_lookups(size: &str, blank: usize) {
    let resources = Resources::new();
    let order = "RULD".parse().unwrap();
    let goal = goal_with_blank(shape(size), blank);
    let turned_goal = goal_with_blank(goal.shape(), goal.shape().cells() - 1 - blank);
    for metric in [Metric::Single, Metric::Multi] {
        let build = |table_goal, kind| {
            let table = Table::build_in(table_goal, kind, metric, &resources).unwrap();
            table.distances(&goal).unwrap()
        };
        let mut tables = vec![
            ("a byte table", build(&goal, TableKind::Byte)),
            ("a turned byte table", build(&turned_goal, TableKind::Byte)),
        ];
        if metric == Metric::Single {
            tables.push(("a bit table", build(&goal, TableKind::Bit)));
        }
        let all_rows = look_up_every_board(&build(&goal, TableKind::Byte), order);
        for (name, distances) in &tables {
            let radius = distances.histogram().radius();
            for wanted in [0..=u32::MAX, 0..=0, 1..=1, 5..=6, radius..=radius, 255..=300] {
                let expected = all_rows.iter().filter(|row| wanted.contains(&row.distance));
                let found = list(distances, &wanted, Some(order), &resources);
                assert!(found.iter().eq(expected), "{wanted:?} from {name} of {goal}, {metric}");
            }
        }
    }
}

#[test]
fn a_listing_equals_single_lookups_up_to_8_cells() {
    check_listings_equal_lookups("2x2", 0);
    check_listings_equal_lookups("2x3", 1);
    check_listings_equal_lookups("4x2", 2);
}

#[test]
#[ignore = "slow: counts the solutions of 200,000 boards one at a time"]
fn a_listing_equals_single_lookups_on_the_2x4_and_the_3x3() {
    check_listings_equal_lookups("2x4", 7);
    check_listings_equal_lookups("3x3", 5);
}

/// Asserts that a bit table lists and samples the same boards as a byte table.
///
/// A bit table stores only one bit of each distance, so a listing must compute the distances again.
/// The memory `budget` is too small to hold all of those distances at the same time.
fn check_bit_table_within_budget(size: &str, budget: u64, wanted: &RangeInclusive<u32>) {
    let goal = goal_with_blank(shape(size), 1);
    let bytes = build_table(&goal, TableKind::Byte).distances(&goal).unwrap();
    let bits = build_table(&goal, TableKind::Bit).distances(&goal).unwrap();
    let resources = memory(budget);
    let found = on_threads(2, || list(&bits, wanted, None, &resources));
    assert_eq!(found.len() as u64, bytes.histogram().within(wanted));
    assert!(found == list(&bytes, wanted, None, &resources), "{size}");

    let sample = |table| Sample::at_distance(table, wanted.clone(), 9, 1, &Resources::new());
    assert!(sample(&bits).unwrap().eq(sample(&bytes).unwrap()), "{size}");
}

#[test]
fn a_bit_table_is_listed_with_no_memory_at_all() {
    check_bit_table_within_budget("2x4", 0, &(9..=30));
}

#[test]
fn a_bit_table_of_10_cells_is_listed_in_parts_that_fit_the_memory() {
    check_bit_table_within_budget("2x5", 5 * MIB, &(20..=23));
}

#[test]
#[ignore = "slow: builds four tables of the 3x4 and lists millions of boards"]
fn large_bit_tables_are_listed_in_parts_that_fit_the_memory() {
    check_bit_table_within_budget("3x4", 32 * MIB, &(20..=23));
    check_bit_table_within_budget("3x4", 32 * MIB, &(49..=60));
    check_bit_table_within_budget("2x5", 5 * MIB, &(0..=99));
}

#[test]
fn path_counts_above_255_are_exact() {
    let order = MoveOrder::default();
    let distances = full_table(&goal_with_blank(shape("2x5"), 7));
    let mut greatest_count = 0;
    for row in list(&distances, &(45..=55), Some(order), &Resources::new()) {
        let count = row.solutions.as_ref().unwrap().count;
        greatest_count = greatest_count.max(count);
        if count > 200 {
            assert_eq!(row.solutions, distances.solutions(&row.board, order).unwrap());
        }
    }
    assert!(greatest_count > 255);
}
