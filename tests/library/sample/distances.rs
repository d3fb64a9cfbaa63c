//! Tests that random boards from `Sample` are distinct, and have the requested distances. A board's
//! **label** is the distance that the sample reports for it.

use std::{
    collections::HashSet,
    ops::{ControlFlow, RangeInclusive},
    sync::atomic::{AtomicBool, Ordering},
};

use tilebase::{Board, DistanceRange, Error, Metric, Oracle, Resources, Result, Sample};

use crate::support::{assert_says, full_table, last_goal, puzzle, spiral_goal};

fn distinct_boards(sample: Sample) -> HashSet<Board> {
    sample.map(|(board, _)| board).collect()
}

#[test]
fn solvable_and_unsolvable_samples_have_as_many_distinct_boards_as_asked_for() {
    let resources = Resources::new();
    for (size, count) in [("2x3", 360), ("4x5", 500), ("16x16", 50)] {
        let goal = spiral_goal(size);
        let solvable = distinct_boards(Sample::solvable(&goal, count, 3, &resources).unwrap());
        assert_eq!(solvable.len() as u64, count);
        assert!(solvable.iter().all(|board| board.can_reach(&goal)));

        let unsolvable = distinct_boards(Sample::unsolvable(&goal, count, 3, &resources).unwrap());
        assert_eq!(unsolvable.len() as u64, count);
        assert!(unsolvable.iter().all(|board| !board.can_reach(&goal)));
    }
}

#[test]
fn a_table_gives_all_the_boards_at_a_distance_and_refuses_to_give_more() {
    let distances = full_table(&last_goal("3x3"));
    let draw = |count| Sample::at_distance(&distances, 12..=12, count, 0, &Resources::new());
    let mut boards = HashSet::new();
    for (board, label) in draw(748).unwrap() {
        assert_eq!(label, Some(12));
        assert_eq!(distances.get(&board).unwrap(), Some(12));
        boards.insert(board);
    }
    assert_eq!(boards.len(), 748);
    assert_says(&draw(749).unwrap_err(), "only 748");
}

#[test]
fn the_layers_give_all_the_4x4_boards_at_a_distance_and_refuse_to_give_more() {
    let wanted = [DistanceRange::Between(15..=15)];
    let draw = |count| Sample::among(&Oracle::default(), &last_goal("4x4"), &wanted, count, 1);
    let sample = draw(60_842).unwrap();
    assert!(sample.is_uniform());
    let boards: Vec<Board> = sample.map(|(board, _)| board).collect();
    // The seed must give this board first in every release.
    assert_eq!(boards[0].to_string(), "1 2 4 8/6 3 0 12/5 10 11 7/9 13 14 15");
    assert_eq!(boards.into_iter().collect::<HashSet<Board>>().len(), 60_842);
    assert_says(&draw(60_843).unwrap_err(), "only 60842");
}

fn ranges(texts: &[&str]) -> Vec<DistanceRange> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

/// Returns the sorted distances of a sample's boards, and counts a repeated board only once.
/// Asserts that each board's label is its true distance.
fn sorted_distances(oracle: &Oracle, goal: &Board, sample: Result<Sample>) -> Vec<u32> {
    let mut seen = HashSet::new();
    let mut distances = Vec::new();
    for (board, label) in sample.unwrap() {
        assert_eq!(oracle.distance(&puzzle(&board, goal)).unwrap().found(), label);
        if seen.insert(board) {
            distances.push(label.unwrap());
        }
    }
    distances.sort_unstable();
    distances
}

/// Two shapes that are sampled differently. A table of all distances exists only for the 3x3.
const SIZES: [&str; 2] = ["3x3", "5x5"];

#[test]
fn a_sample_for_each_distance_has_the_count_or_all_the_boards_where_there_are_fewer() {
    let oracle = Oracle::default();
    for goal in SIZES.map(last_goal) {
        let sample = Sample::each(&oracle, &goal, &ranges(&["12", "0..2", "2"]), 3, 1);
        assert_eq!(sorted_distances(&oracle, &goal, sample), [0, 1, 1, 2, 2, 2, 12, 12, 12]);
    }
}

#[test]
fn a_sample_from_several_ranges_has_the_count_in_total() {
    let oracle = Oracle::default();
    for goal in SIZES.map(last_goal) {
        let sample = Sample::among(&oracle, &goal, &ranges(&["12", "0..2", "2"]), 20, 1);
        let distances = sorted_distances(&oracle, &goal, sample);
        assert_eq!(distances.len(), 20);
        assert!(distances.iter().all(|distance| [0, 1, 2, 12].contains(distance)));
    }
}

#[test]
fn among_counts_a_board_once_where_ranges_overlap() {
    let oracle = Oracle::default();
    for goal in SIZES.map(last_goal) {
        let draw = |count| Sample::among(&oracle, &goal, &ranges(&["0..2", "2"]), count, 1);
        assert_eq!(sorted_distances(&oracle, &goal, draw(7)), [0, 1, 1, 2, 2, 2, 2]);
        assert!(draw(8).is_err());
    }
}

/// Checks `Sample::proved`, which finds each board's distance by a search. Compares those distances
/// with a table of all distances.
fn check_proved_samples(size: &str, ranges: &[RangeInclusive<u32>]) {
    let goal = last_goal(size);
    let distances = full_table(&goal);
    for wanted in ranges {
        let sample = Sample::proved(&Oracle::default(), &goal, wanted.clone(), 20, 1).unwrap();
        let mut boards = HashSet::new();
        for (board, label) in sample {
            assert_eq!(distances.get(&board).unwrap(), label);
            assert!(wanted.contains(&label.unwrap()));
            boards.insert(board);
        }
        assert_eq!(boards.len(), 20);
    }
}

#[test]
fn proved_boards_of_the_2x5_have_the_distances_of_their_labels() {
    check_proved_samples("2x5", &[35..=35, 24..=30, 5..=6]);
}

#[test]
#[ignore = "slow: builds the table of the 3x4"]
fn proved_boards_of_the_3x4_have_the_distances_of_their_labels() {
    check_proved_samples("3x4", &[35..=35, 24..=30, 5..=6]);
}

#[test]
fn more_proved_boards_than_exist_are_refused() {
    let error = Sample::proved(&Oracle::default(), &last_goal("4x4"), 2..=2, 5, 1).unwrap_err();
    assert_says(&error, "only 4 boards");
}

#[test]
fn more_scrambled_boards_than_exist_are_refused() {
    // One move from this goal leads to only two boards.
    let sample = Sample::scrambled(&last_goal("3x3"), Metric::Single, 1, 3, 1, &Resources::new());
    assert!(sample.is_err());
}

#[test]
fn one_long_scramble_can_be_cancelled_after_it_has_begun() {
    let has_begun = AtomicBool::new(false);
    let resources = Resources::new().on_progress(move |_| {
        let is_later_report = has_begun.swap(true, Ordering::Relaxed);
        if is_later_report { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let sample = Sample::scrambled(&last_goal("4x4"), Metric::Single, 1_000_000, 1, 1, &resources);
    assert!(matches!(sample, Err(Error::Cancelled)));
}
