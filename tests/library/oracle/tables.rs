//! Tests which tables the oracle (the exact solver) builds and uses, and when it builds them.

use tilebase::{Algorithm, Answer, Error, Oracle, Puzzle, Resources, Search, Table, TableKind};

use crate::support::{
    MIB, build_table, goal_with_blank, goals_of, korf_1, last_goal, memory, oracle_with_log,
    puzzle, puzzle_to_last, shape, solve, spiral_goal,
};

const EASY_3X4: &str = "1 2 3 4/5 6 0 7/9 10 11 8";

#[test]
fn no_table_is_built_for_easy_boards() {
    let (oracle, log) = oracle_with_log(Resources::new());
    for easy in
        [EASY_3X4, "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12", "0 1 2 3 5 6 7/8 9 10 4 11 12 13"]
    {
        assert!(oracle.distance(&puzzle_to_last(easy)).unwrap().found().is_some());
    }
    assert!(log.tasks().is_empty(), "{:?}", log.tasks());
}

#[test]
fn one_hard_4x4_gets_the_three_small_patterns_and_no_larger_table() {
    let (oracle, log) = oracle_with_log(Resources::new());
    assert_eq!(oracle.distance(&korf_1()).unwrap(), Answer::Found(57));
    let tasks = log.tasks();
    assert_eq!(tasks.len(), 3, "{tasks:?}");
    assert!(tasks.iter().all(|task| task.ends_with("of 3)")), "{tasks:?}");
}

#[test]
fn a_full_table_is_built_to_check_a_search_even_on_an_easy_board() {
    let (oracle, log) = oracle_with_log(Resources::new());
    solve(&oracle, &puzzle_to_last(EASY_3X4), &Search::new(Algorithm::Bfs));
    assert_eq!(log.tasks().last().unwrap(), "building the 3x4 byte table");
}

#[test]
fn two_patterns_check_a_search_when_the_full_table_does_not_fit() {
    let (oracle, log) = oracle_with_log(memory(20 * MIB));
    let farthest = puzzle_to_last("0 8 2 9/11 7 10 5/4 3 6 1");
    let checked = solve(&oracle, &farthest, &Search::new(Algorithm::Greedy));
    assert_eq!(checked.distance, Answer::Found(53));
    assert_eq!(log.tasks().len(), 2);
}

#[test]
fn three_tables_answer_for_all_3x3_goals_and_each_goal_gets_its_own_to_be_listed() {
    let (oracle, log) = oracle_with_log(Resources::new());
    let goals = vec![goals_of(shape("3x3")); 3].concat();
    let puzzles: Vec<Puzzle> = goals.iter().map(|goal| puzzle(goal, goal)).collect();
    assert_eq!(oracle.distances(&puzzles).unwrap(), [Answer::Found(0); 27]);
    // Three tables are enough: for a goal with its blank in a corner, on an edge and in the centre.
    assert_eq!(log.tasks().len(), 3);

    assert!(goals.iter().all(|goal| oracle.all_distances(goal).is_ok()));
    assert_eq!(log.tasks().len(), 9);
}

#[test]
fn added_tables_serve_side_by_side_until_use_table_replaces_them() {
    let (mut oracle, log) = oracle_with_log(Resources::new());
    oracle.add_table(build_table(&last_goal("3x3"), TableKind::Bit));
    oracle.add_table(build_table(&spiral_goal("3x3"), TableKind::Byte));
    let puzzles = [("867254301", "first"), ("283104765", "spiral"), ("1 2/0 3", "last")]
        .map(|(start, goal)| Puzzle::parse(start, goal).unwrap());
    assert_eq!(oracle.distances(&puzzles).unwrap(), [27, 4, 1].map(Answer::Found));
    assert_eq!(log.tasks(), ["building the 2x2 byte table"]);

    oracle.use_table(build_table(&spiral_goal("3x3"), TableKind::Byte));
    assert!(matches!(oracle.distance(&puzzles[0]), Err(Error::WrongTable { .. })));
}

#[test]
fn use_table_also_replaces_the_tables_that_the_oracle_built() {
    let mut oracle = Oracle::default();
    let edge_goal = goal_with_blank(shape("2x3"), 1);
    let solved = puzzle(&edge_goal, &edge_goal);
    assert_eq!(oracle.distance(&solved).unwrap(), Answer::Found(0));

    let corner_goal = goal_with_blank(shape("2x3"), 0);
    oracle.use_table(build_table(&corner_goal, TableKind::Bit));
    assert!(matches!(oracle.distance(&solved), Err(Error::WrongTable { .. })));
}

#[test]
fn no_table_is_dropped_to_make_room_for_one_that_would_still_not_fit() {
    let resources = memory(400_000);
    // This table takes part of the memory budget. The oracle does not own it, so cannot free it.
    let _other_table = Table::build(&last_goal("3x3"), TableKind::Byte, &resources).unwrap();
    let (oracle, log) = oracle_with_log(resources);
    let small = puzzle_to_last("1 2/0 3");
    assert_eq!(oracle.distance(&small).unwrap(), Answer::Found(1));
    assert!(matches!(oracle.all_distances(&last_goal("2x5")), Err(Error::Memory { .. })));
    assert_eq!(oracle.distance(&small).unwrap(), Answer::Found(1));
    assert_eq!(log.tasks().len(), 1);
}
