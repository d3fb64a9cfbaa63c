//! Tests the limits on a search's depth, nodes, time and memory. A search that a limit stops must
//! report a correct lower bound on the distance.

use std::time::Duration;

use tilebase::{
    Algorithm::{self, AStar, Bfs, Dfs, Greedy, IdaStar, Iddfs},
    Answer, Heuristic, Limit, Oracle, Resources, Search,
};

use super::every_search;
use crate::support::{
    MIB, hardest_3x3, informed_search, korf_1, last_goal, memory, naive, on_threads, run_unchecked,
    solve, stop_of, weighted_search,
};

#[test]
fn a_depth_limit_misses_no_path_within_it() {
    let all = naive::all_puzzles(&last_goal("2x3"));
    for mut search in every_search() {
        search.limits.depth = Some(12);
        let results = Oracle::default().solve(&all.puzzles, &search).unwrap();
        for (checked, &distance) in results.iter().zip(&all.distances) {
            assert_eq!(checked.breach, None, "{search}");
            match &checked.outcome.answer {
                Answer::Found(path) => assert!(path.len() <= 12, "{search}"),
                Answer::Limit(stop) => {
                    assert!((13..=distance).contains(&stop.lower_bound), "{search}");
                }
                Answer::Unreachable => panic!("{search} calls a solvable board unreachable"),
            }
        }
    }
}

#[test]
fn a_depth_limit_below_the_distance_ends_a_search_as_soon_as_that_is_proved() {
    for algorithm in [Algorithm::Oracle, AStar, IdaStar] {
        let mut search = weighted_search(algorithm, Heuristic::Manhattan, 2.0);
        search.limits.depth = Some(43);
        search.limits.nodes = Some(100_000);
        let checked = solve(&Oracle::new(memory(64 * MIB)), &korf_1(), &search);
        let stop = stop_of(&checked.outcome.answer);
        assert_eq!(stop.limit, Limit::Depth, "{search}");
        assert_eq!(stop.lower_bound, 44, "{search}");
    }
}

/// Asserts that `limit` stops the search of the hardest 3x3 board. The reported lower bound must be
/// at most the true distance of 31, and must not be uselessly low.
#[track_caller]
fn assert_stopped_by(limit: Limit, search: &Search, resources: &Resources) {
    let outcome = search.run(&hardest_3x3(), resources).unwrap();
    let stop = stop_of(&outcome.answer);
    assert_eq!(stop.limit, limit, "{search}");
    let least_bound = if search.algorithm == Dfs { 1 } else { 8 };
    assert!((least_bound..=31).contains(&stop.lower_bound), "{search}: {stop:?}");
    let generated = outcome.counters.unwrap().generated;
    assert!(generated <= search.limits.nodes.unwrap_or(u64::MAX), "{search}");
}

#[test]
fn a_node_limit_ends_each_search_with_a_true_bound() {
    for algorithm in [Bfs, Dfs, Iddfs, AStar, IdaStar] {
        let mut search = informed_search(algorithm, Heuristic::Misplaced);
        search.limits.nodes = Some(1000);
        assert_stopped_by(Limit::Nodes, &search, &Resources::new());
    }
}

#[test]
fn a_time_limit_ends_each_search_with_a_true_bound() {
    for algorithm in [Bfs, Dfs, Iddfs, AStar, IdaStar] {
        let mut search = informed_search(algorithm, Heuristic::Misplaced);
        search.limits.time = Some(Duration::ZERO);
        assert_stopped_by(Limit::Time, &search, &Resources::new());
    }
}

#[test]
fn a_memory_budget_ends_each_search_that_stores_boards_with_a_true_bound() {
    for algorithm in [Bfs, Dfs, AStar] {
        let search = informed_search(algorithm, Heuristic::Misplaced);
        assert_stopped_by(Limit::Memory, &search, &memory(50_000));
    }
}

#[test]
fn a_search_that_promises_no_short_path_still_gives_a_bound() {
    for algorithm in [Greedy, Dfs] {
        let mut search = Search::new(algorithm);
        search.limits.nodes = Some(10);
        let stop = stop_of(&run_unchecked(&hardest_3x3(), &search));
        assert!((21..=31).contains(&stop.lower_bound), "{search}: {stop:?}");
    }
}

#[test]
fn a_node_limit_stops_iterative_deepening_at_the_same_node_on_any_number_of_threads() {
    let puzzle = hardest_3x3();
    for nodes in (60_000..700_000).step_by(37_003) {
        let mut search = Search::new(Iddfs);
        search.limits.nodes = Some(nodes);
        let run = |threads| on_threads(threads, || search.run(&puzzle, &Resources::new()).unwrap());
        let one_thread = run(1);
        let three_threads = run(3);
        assert_eq!(one_thread.answer, three_threads.answer, "{nodes} nodes");
        assert_eq!(one_thread.counters, three_threads.counters, "{nodes} nodes");
    }
}
