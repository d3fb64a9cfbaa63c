//! Tests pattern tables (pattern databases), and the searches that use them as a heuristic.
//!
//! A **pattern** is a group of tiles. Its table says how many moves those tiles need. "The 7-8
//! patterns" means one pattern of 7 tiles and one of 8 tiles.

use tilebase::{
    Algorithm::{AStar, IdaStar},
    Answer, Board, Goal, Heuristic, Oracle, Puzzle, Resources, Table, TableKind,
};

use crate::support::{
    build_table, check_heuristic, goal_with_blank, goals_of, goals_up_to, in_parallel,
    informed_search, last_goal, path_of, random_puzzles, run_unchecked, scrambled_puzzles, shape,
    spiral_goal, table_file,
};

/// Asserts that the pattern heuristic never overestimates. On average, it must also be at least as
/// high as the Manhattan distance.
fn check_admissible(goal: &Board) {
    let patterns = check_heuristic(&Oracle::default(), goal, Heuristic::Patterns);
    let manhattan = check_heuristic(&Oracle::default(), goal, Heuristic::Manhattan);
    assert_eq!(patterns.overestimates, 0, "{goal}");
    assert!(patterns.mean_error() <= manhattan.mean_error(), "{goal}");
}

#[test]
fn patterns_are_admissible_for_every_goal_of_up_to_8_cells() {
    in_parallel(&goals_up_to(8), check_admissible);
}

#[test]
#[ignore = "slow: checks two heuristics on 3.4 million boards"]
fn patterns_are_admissible_for_every_3x3_goal_and_a_2x5_goal() {
    let mut goals = goals_of(shape("3x3"));
    goals.push(goal_with_blank(shape("2x5"), 2));
    in_parallel(&goals, check_admissible);
}

/// Asserts that A* and IDA* with patterns find shortest paths for `count` boards of one goal.
fn check_searches_are_optimal(size: &str, blank: usize, count: u64) {
    let oracle = Oracle::default();
    let goal = goal_with_blank(shape(size), blank);
    let puzzles = random_puzzles(&goal, count);
    let distances = oracle.all_distances(&goal).unwrap();
    for algorithm in [AStar, IdaStar] {
        let search = informed_search(algorithm, Heuristic::Patterns);
        for (puzzle, checked) in puzzles.iter().zip(oracle.solve(&puzzles, &search).unwrap()) {
            let length = path_of(&checked).len() as u32;
            assert_eq!(Some(length), distances.get(puzzle.start()).unwrap(), "{puzzle:?}");
            assert_eq!(checked.breach, None, "{puzzle:?}");
        }
    }
}

#[test]
fn searches_with_patterns_are_optimal_up_to_9_cells() {
    check_searches_are_optimal("3x3", 8, 2000);
    check_searches_are_optimal("3x3", 3, 2000);
    check_searches_are_optimal("2x4", 5, 2000);
}

#[test]
#[ignore = "slow: builds the table of the 3x4 and runs 8,000 searches"]
fn searches_with_patterns_are_optimal_at_10_and_12_cells() {
    check_searches_are_optimal("2x5", 0, 2000);
    check_searches_are_optimal("3x4", 6, 2000);
}

/// These tables are too large to compare with a naive search. So the test compares their checksum
/// with the checksum of the file that the first release built.
#[test]
#[ignore = "slow: builds 550 MiB of pattern tables"]
fn the_7_8_patterns_of_the_4x4_keep_their_checksum() {
    let file = table_file(&last_goal("4x4"), TableKind::Patterns);
    assert_eq!(crc32fast::hash(&file), 0x5886_e23b);
}

/// The puzzle is instance 40 of Korf and Felner (2002), turned upside down.
#[test]
#[ignore = "slow: builds the 6-6-6-6 patterns of the 5x5"]
fn a_24_puzzle_gets_its_published_distance() {
    let start = "23 1 6 11 22/9 14 19 15 20/18 5 8 24 21/16 0 3 10 12/7 13 4 17 2";
    let goal = "24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0";
    let puzzle = Puzzle::parse(start, goal).unwrap();
    let mut oracle = Oracle::default();
    oracle.use_table(build_table(&Goal::First.board(shape("5x5")).unwrap(), TableKind::Patterns));
    assert_eq!(oracle.distance(&puzzle).unwrap(), Answer::Found(82));
}

#[test]
fn patterns_above_16_cells_are_read_back_from_a_file_and_agree_with_linear_conflict() {
    let goal = spiral_goal("3x6");
    let file = table_file(&goal, TableKind::Patterns);
    let format_version = file[8];
    assert_eq!(format_version, 2);
    let mut oracle = Oracle::default();
    oracle.use_table(Table::from_bytes(&file, &Resources::new()).unwrap());

    let puzzles = scrambled_puzzles(&goal, 36, 30);
    let results = oracle.solve(&puzzles, &informed_search(AStar, Heuristic::Patterns)).unwrap();
    assert!(results.iter().all(|checked| checked.breach.is_none()));

    let without_tables = informed_search(IdaStar, Heuristic::LinearConflict);
    let expected = puzzles.iter().map(|puzzle| run_unchecked(puzzle, &without_tables));
    assert!(expected.eq(oracle.paths(&puzzles).unwrap()));
}
