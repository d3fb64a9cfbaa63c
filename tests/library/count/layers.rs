//! Tests `Layers`, which lists the boards near the goal. A **layer** is all boards at one distance.

use std::ops::ControlFlow;

use tilebase::{Board, Census, Error, Index, Layers, Metric, MoveOrder, Resources};

use crate::support::{
    GIB, full_table, goal_with_blank, goals_of, last_goal, memory, naive::DistanceMap, neighbours,
    shape, shapes_up_to,
};

/// Searches all layers. Asserts that they list every solvable board in index order, with the same
/// distance as the table of all distances.
fn check_layers_equal_the_table(goal: &Board) {
    let resources = Resources::new();
    let order = MoveOrder::default();
    let layers = Layers::search(goal, Metric::Single, 99, &resources).unwrap();
    let index = Index::new(goal).unwrap();
    let table = full_table(goal);
    assert_eq!(layers.histogram(), table.histogram());
    for (number, (board, distance)) in layers.boards(&(0..=99), &resources).unwrap().enumerate() {
        assert_eq!(index.rank(&board).unwrap(), Some(number as u64));
        assert_eq!(table.get(&board).unwrap(), Some(distance));
        if number % 37 == 0 {
            assert_eq!(layers.solutions(&board, order), table.solutions(&board, order).unwrap());
        }
    }
}

#[test]
fn complete_layers_equal_the_full_table() {
    for shape in shapes_up_to(8) {
        for goal in goals_of(shape).iter().step_by(3) {
            check_layers_equal_the_table(goal);
        }
    }
}

/// Returns goals of several sizes. `Layers` encodes a board differently depending on its size, and
/// these goals cover every encoding.
fn large_goals() -> [Board; 6] {
    [("4x4", 5), ("2x9", 8), ("5x5", 24), ("2x13", 25), ("16x16", 255), ("7x7", 24)]
        .map(|(size, blank)| goal_with_blank(shape(size), blank))
}

/// Returns each board within `depth` moves of the goal, found in the naive way.
fn boards_within(goal: &Board, depth: u32) -> DistanceMap {
    let mut distances = DistanceMap::from_iter([(goal.clone(), 0)]);
    for distance in 1..=depth {
        let reached: Vec<Board> = distances.keys().flat_map(neighbours).collect();
        for board in reached {
            distances.entry(board).or_insert(distance);
        }
    }
    distances
}

#[test]
fn the_first_layers_of_large_shapes_equal_the_naive_search() {
    for goal in large_goals() {
        let expected = boards_within(&goal, 8);
        let layers = Layers::search(&goal, Metric::Single, 8, &Resources::new()).unwrap();
        let listed: DistanceMap = layers.boards(&(0..=8), &Resources::new()).unwrap().collect();
        assert_eq!(listed, expected);
        assert_eq!(layers.histogram().total(), expected.len() as u64);
    }
}

#[test]
fn the_forecast_of_the_first_layers_is_never_too_low_and_less_than_twice_too_high() {
    for goal in large_goals() {
        let states = boards_within(&goal, 8).len();
        let mut census = Census::new(&goal);
        census.max_depth = Some(8);
        let forecast = census.forecast(1, &Resources::new()).unwrap().states as usize;
        assert!((states..2 * states).contains(&forecast), "{forecast} for {states} states");
    }
}

#[test]
fn layers_that_cannot_fit_are_refused_before_they_fill_the_memory() {
    let resources = memory(GIB).on_progress(|progress| {
        assert!(progress.done < 20, "the search went on too long");
        ControlFlow::Continue(())
    });
    let result = Layers::search(&last_goal("4x4"), Metric::Single, 50, &resources);
    assert!(matches!(result, Err(Error::Memory { .. })));
}
