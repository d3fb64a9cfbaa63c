//! Tests that no search finds a longer path than it promises. It also tests that the oracle (the
//! exact solver) notices a broken promise.
//!
//! A search's **promise** is the factor by which its path may be longer than a shortest path. For
//! example, BFS promises 1, and A* with the weight 2.5 promises 2.5.

use std::collections::HashSet;

use tilebase::{
    Algorithm::{self, AStar, Bfs, IdaStar, Iddfs},
    Answer, Board, Breach, Checked, Goal, Heuristic, Move, Moves, Oracle, Puzzle, Resources,
    Search,
};

use super::every_search;
use crate::support::{
    Random, goal_with_blank, goals_of, hardest_3x3, in_parallel, last_goal,
    naive::{self, AllPuzzles},
    on_threads, path_of, puzzle, random_puzzles, replay, run_unchecked, shape, solve,
    unsolvable_puzzle, weighted_search,
};

/// Runs every search on every board that can reach `goal`, and on one unsolvable board.
fn check_every_search_keeps_its_promise(goal: &Board) {
    let oracle = Oracle::default();
    let AllPuzzles { puzzles, distances } = naive::all_puzzles(goal);
    let bfs_results = oracle.solve(&puzzles, &Search::new(Bfs)).unwrap();
    for search in every_search() {
        for (i, checked) in oracle.solve(&puzzles, &search).unwrap().iter().enumerate() {
            let start = puzzles[i].start();
            let path = path_of(checked);
            assert_eq!(checked.distance, Answer::Found(distances[i]), "{search} on {start}");
            assert_eq!(checked.breach, None, "{search} on {start}");
            assert_eq!(&replay(start, path), goal, "{search} on {start}");
            if let Some(factor) = search.promise() {
                let longest = factor * f64::from(distances[i]);
                assert!(path.len() as f64 <= longest, "{search} on {start}");
            }
            // If there are several shortest paths, all optimal searches except A* find the same
            // path as BFS.
            if search.promise() == Some(1.0) && search.algorithm != AStar {
                assert_eq!(path, path_of(&bfs_results[i]), "{search} on {start}");
            }
        }
        let unsolvable = solve(&Oracle::default(), &unsolvable_puzzle(goal), &search);
        assert_eq!(unsolvable.outcome.answer, Answer::Unreachable);
    }
}

#[test]
fn every_search_keeps_its_promise_on_every_2x3_board() {
    check_every_search_keeps_its_promise(&goal_with_blank(shape("2x3"), 1));
}

#[test]
#[ignore = "slow: runs 39 searches on all boards of six goals"]
fn every_search_keeps_its_promise_for_every_2x3_goal_cell() {
    for goal in goals_of(shape("2x3")) {
        check_every_search_keeps_its_promise(&goal);
    }
}

/// Runs A* on every `stride`-th board of the 3x3.
fn check_astar_is_optimal_on_the_3x3(stride: usize) {
    let all = naive::all_puzzles(&last_goal("3x3"));
    let puzzles: Vec<Puzzle> = all.puzzles.into_iter().step_by(stride).collect();
    let distances: Vec<u32> = all.distances.into_iter().step_by(stride).collect();
    let results = Oracle::default().solve(&puzzles, &Search::new(AStar)).unwrap();
    let lengths = results.iter().map(|checked| path_of(checked).len() as u32);
    assert!(lengths.eq(distances));
}

#[test]
fn astar_is_optimal_on_some_3x3_boards() {
    check_astar_is_optimal_on_the_3x3(100);
}

#[test]
#[ignore = "slow: runs 181,440 searches"]
fn astar_is_optimal_on_every_3x3_board() {
    check_astar_is_optimal_on_the_3x3(1);
}

/// Returns a puzzle of any shape that is at most eight moves from its goal.
fn easy_puzzle(random: &mut Random) -> Puzzle {
    let goal = Goal::Spiral.board(random.shape_up_to(256)).unwrap();
    let mut start = goal.clone();
    for _ in 0..random.within(0..=8) {
        start = start.moved(random.choose(&Move::ALL)).unwrap_or(start);
    }
    puzzle(&start, &goal)
}

#[test]
fn easy_boards_of_any_shape_are_solved_optimally() {
    let mut random = Random::new();
    for _ in 0..100 {
        let puzzle = easy_puzzle(&mut random);
        let shortest = run_unchecked(&puzzle, &Search::new(Bfs)).found().unwrap();
        let oracle_path = Oracle::default().path(&puzzle).unwrap();
        assert_eq!(oracle_path.as_ref(), Answer::Found(&shortest), "{puzzle:?}");
        for algorithm in [Iddfs, AStar, IdaStar] {
            let path = run_unchecked(&puzzle, &Search::new(algorithm)).found().unwrap();
            assert_eq!(path.len(), shortest.len(), "{algorithm} on {puzzle:?}");
            assert_eq!(&replay(puzzle.start(), &path), puzzle.goal());
        }
    }
}

/// Korf (1985) reports 540,860 nodes for his instance 79. He counts the root node, and tilebase
/// does not.
#[test]
fn idastar_generates_the_nodes_that_korf_reports_on_any_number_of_threads() {
    let puzzle = Puzzle::parse("0 1 9 7/11 13 5 3/14 12 4 2/8 6 10 15", "first").unwrap();
    let mut search = Search::new(IdaStar);
    search.order = "ULRD".parse().unwrap();
    let run = |threads| on_threads(threads, || search.run(&puzzle, &Resources::new()).unwrap());
    let one_thread = run(1);
    let four_threads = run(4);
    assert_eq!(one_thread.counters.unwrap().generated, 540_859);
    assert_eq!(one_thread.answer, four_threads.answer);
    assert_eq!(one_thread.counters, four_threads.counters);
}

#[test]
fn weighted_idastar_ends_and_its_path_never_repeats_a_board() {
    let oracle = Oracle::default();
    let puzzles = random_puzzles(&last_goal("3x3"), 20);
    in_parallel(&[2.0, 5.0, 5.5, 100.0, 1000.0], |&weight| {
        let mut search = weighted_search(IdaStar, Heuristic::Manhattan, weight);
        search.limits.nodes = Some(100_000_000);
        for (puzzle, checked) in puzzles.iter().zip(oracle.solve(&puzzles, &search).unwrap()) {
            let path = path_of(&checked);
            let boards: HashSet<Board> = puzzle.start().along(path).collect();
            assert_eq!(boards.len(), path.len() + 1, "weight {weight}");
            assert_eq!(checked.breach, None, "weight {weight}");
        }
    });
}

/// Pretends that `search` gave `answer` for the hardest 3x3 board, and that the board's true
/// distance is `distance`. Returns the error that the oracle's check finds, if there is one.
fn breach_of(search: &Search, answer: Answer<Moves>, distance: u32) -> Option<Breach> {
    let puzzle = hardest_3x3();
    let mut outcome = Search::new(AStar).run(&puzzle, &Resources::new()).unwrap();
    outcome.answer = answer;
    Checked::new(&puzzle, search, outcome, Answer::Found(distance)).breach
}

/// Returns the answer of `search` for the hardest 3x3 board.
fn answer_of(search: &Search) -> Answer<Moves> {
    solve(&Oracle::default(), &hardest_3x3(), search).outcome.answer
}

fn path_of_31_moves() -> Answer<Moves> {
    answer_of(&Search::new(Algorithm::Bfs))
}

#[test]
fn the_check_passes_a_shortest_path_and_catches_one_shorter_than_the_distance() {
    let astar = Search::new(AStar);
    assert_eq!(breach_of(&astar, path_of_31_moves(), 31), None);
    assert_eq!(breach_of(&astar, path_of_31_moves(), 33), Some(Breach::TooShort));
}

#[test]
fn the_check_catches_a_path_that_does_not_lead_to_the_goal() {
    let astar = Search::new(AStar);
    let off_the_board = Answer::Found(Moves::from_iter([Move::Down]));
    assert_eq!(breach_of(&astar, off_the_board, 31), Some(Breach::IllegalPath));
    let no_moves = Answer::Found(Moves::default());
    assert_eq!(breach_of(&astar, no_moves, 31), Some(Breach::IllegalPath));
}

#[test]
fn the_check_catches_a_solvable_board_that_is_called_unreachable() {
    assert_eq!(breach_of(&Search::new(AStar), Answer::Unreachable, 31), Some(Breach::WrongVerdict));
}

#[test]
fn the_check_catches_a_lower_bound_above_the_distance() {
    let mut shallow = Search::new(IdaStar);
    shallow.limits.depth = Some(24);
    let at_least_25 = answer_of(&shallow);
    assert_eq!(breach_of(&shallow, at_least_25.clone(), 25), None);
    assert_eq!(breach_of(&shallow, at_least_25, 23), Some(Breach::FalseBound));
}

#[test]
fn the_check_catches_a_path_longer_than_the_weight_allows() {
    let weight_2 = weighted_search(AStar, Heuristic::Manhattan, 2.0);
    assert_eq!(breach_of(&weight_2, path_of_31_moves(), 17), None);
    assert_eq!(breach_of(&weight_2, path_of_31_moves(), 15), Some(Breach::TooLong));
}
