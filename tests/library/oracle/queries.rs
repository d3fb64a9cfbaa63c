//! Tests the queries of the oracle (the exact solver): distances, paths and counts of paths, with
//! their errors and limits. A batch of puzzles must get the same answers as single puzzles do.

use std::{collections::BTreeSet, ops::ControlFlow};

use tilebase::{
    Algorithm, Answer, Board, Heuristic, Limit, Metric, MoveOrder, Oracle, Puzzle, Resources,
    Search, Table, TableKind,
};

use crate::support::{
    GIB, MIB, full_table, goal_with_blank, hardest_3x3, last_goal, memory, node_limit, puzzle,
    random_puzzles, replay, run_unchecked, shape, spiral_goal, stop_of, unsolvable_puzzle,
    weighted_search,
};

/// The shape and the number of puzzles of each test batch. The oracle answers the first batch from
/// a table, and the second batch by searching.
const BATCHES: [(&str, u64); 2] = [("3x3", 70_000), ("3x4", 20)];

/// Returns `count` solvable puzzles, followed by one unsolvable puzzle.
fn batch(goal: &Board, count: u64) -> Vec<Puzzle> {
    let mut puzzles = random_puzzles(goal, count);
    puzzles.push(unsolvable_puzzle(goal));
    puzzles
}

/// Returns the tiles of all start boards, one board after another.
fn flat_tiles(puzzles: &[Puzzle]) -> Vec<u8> {
    puzzles.iter().flat_map(|puzzle| puzzle.start().tiles()).copied().collect()
}

#[test]
fn a_batch_of_puzzles_or_of_flat_tiles_is_answered_as_single_puzzles_are() {
    for (size, count) in BATCHES {
        let oracle = Oracle::default();
        let goal = spiral_goal(size);
        let puzzles = batch(&goal, count);
        let paths: Vec<_> = puzzles.iter().map(|puzzle| oracle.path(puzzle).unwrap()).collect();
        assert_eq!(oracle.paths(&puzzles).unwrap(), paths);
        let lengths = paths.into_iter().map(|answer| answer.map(|path| path.len() as u32));
        assert!(lengths.eq(oracle.flat_distances(&goal, &flat_tiles(&puzzles)).unwrap()));
    }
}

#[test]
fn flat_tiles_that_end_within_a_board_are_refused_with_its_row() {
    for (size, count) in BATCHES {
        let goal = spiral_goal(size);
        let mut tiles = flat_tiles(&batch(&goal, count));
        tiles.pop();
        let message = Oracle::default().flat_distances(&goal, &tiles).unwrap_err().to_string();
        assert!(message.starts_with(&format!("row {count}: ")), "{message}");
    }
}

#[test]
fn one_oracle_answers_for_several_goals_in_turn() {
    let oracle = Oracle::default();
    for blank in [0, 5, 1, 0, 5, 1] {
        let puzzles = random_puzzles(&goal_with_blank(shape("2x3"), blank), 3);
        let answers: Vec<_> =
            puzzles.iter().map(|puzzle| oracle.distance(puzzle).unwrap()).collect();
        assert_eq!(answers, Oracle::default().distances(&puzzles).unwrap());
    }
}

#[test]
fn every_memory_budget_gives_the_same_distances() {
    let puzzles = random_puzzles(&last_goal("2x5"), 5);
    let distances = |bytes| Oracle::new(memory(bytes)).distances(&puzzles).unwrap();
    let by_byte_table = distances(GIB);
    let by_bit_table = distances(MIB);
    let by_search = distances(0);
    assert_eq!(by_bit_table, by_byte_table);
    assert_eq!(by_search, by_byte_table);
}

#[test]
fn best_moves_are_the_same_with_and_without_a_table() {
    let goal = goal_with_blank(shape("2x4"), 1);
    let mut puzzles = batch(&goal, 100);
    puzzles.push(puzzle(&goal, &goal));
    for metric in [Metric::Single, Metric::Multi] {
        let table = Table::build_in(&goal, TableKind::Byte, metric, &Resources::new()).unwrap();
        let distances = table.distances(&goal).unwrap();
        let mut expected = Vec::new();
        for puzzle in &puzzles {
            let solutions = distances.solutions(puzzle.start(), MoveOrder::default()).unwrap();
            expected.push(solutions.map(|solutions| solutions.best_moves));
        }
        for bytes in [0, GIB] {
            let mut oracle = Oracle::new(memory(bytes));
            oracle.set_metric(metric);
            let answers = oracle.best_moves(&puzzles).unwrap();
            let found: Vec<_> = answers.into_iter().map(Answer::found).collect();
            assert_eq!(found, expected, "{metric} with {bytes} bytes");
        }
    }
}

/// Reinefeld (1993) counts 40 shortest paths from this board.
#[test]
fn all_paths_lists_each_shortest_path_once_with_or_without_a_table() {
    let puzzle = hardest_3x3();
    let search = Search::new(Algorithm::Oracle);
    for resources in [Resources::new(), memory(1000)] {
        let mut paths = BTreeSet::new();
        let distance = Oracle::new(resources).all_paths(&puzzle, &search, |path| {
            assert_eq!(path.len(), 31);
            assert_eq!(&replay(puzzle.start(), &path), puzzle.goal());
            assert!(paths.insert(path), "a path was listed twice");
            ControlFlow::Continue(())
        });
        assert_eq!(distance.unwrap(), Answer::Found(31));
        assert_eq!(paths.len(), 40);
    }
}

#[test]
fn a_table_counts_the_shortest_paths_and_gives_their_first_moves() {
    let puzzle = hardest_3x3();
    let distances = full_table(puzzle.goal());
    let solutions = distances.solutions(puzzle.start(), MoveOrder::default()).unwrap().unwrap();
    assert_eq!(solutions.count, 40);
    assert_eq!(solutions.best_moves.to_string(), "ULR");
}

#[test]
fn a_hard_5x5_stops_at_the_node_limit_with_a_bound_below_a_real_path() {
    let puzzle = random_puzzles(&last_goal("5x5"), 1).remove(0);
    let mut oracle = Oracle::default();
    oracle.set_limits(node_limit(100_000));
    let stop = stop_of(&oracle.distance(&puzzle).unwrap());
    assert_eq!(stop.limit, Limit::Nodes);

    let weighted = weighted_search(Algorithm::AStar, Heuristic::LinearConflict, 3.0);
    let path = run_unchecked(&puzzle, &weighted).found().unwrap();
    assert!((60..=path.len() as u32).contains(&stop.lower_bound), "{stop:?}");
}
