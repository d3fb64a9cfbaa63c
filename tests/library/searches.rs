use std::{collections::BTreeSet, ops::ControlFlow, time::Duration};

use proptest::prelude::*;
use tilebase::{
    Algorithm::{self, AStar, Bfs, Dfs, Greedy, IdaStar, Iddfs},
    Answer, Board, Breach, Checked, Comparison, Error, Estimate, Goal, Heuristic, Limit, Move,
    MoveOrder, Moves, Oracle, Puzzle, Resources, Search,
};

use crate::naive::{
    self, any_puzzle, board, goal_with_blank, puzzle, replay, seeded, shape, swapped,
};

pub fn search(algorithm: Algorithm, heuristic: Heuristic, weight: f64) -> Search {
    let mut search = Search::new(algorithm);
    (search.heuristic, search.weight) = (heuristic, weight);
    search
}

fn every_search() -> Vec<Search> {
    use Heuristic::{Exact, LinearConflict, Manhattan, Misplaced, Patterns};
    let mut searches = [Algorithm::Oracle, Bfs, Dfs, Iddfs].map(Search::new).to_vec();
    for heuristic in [Misplaced, Manhattan, LinearConflict, Patterns, Exact] {
        searches.push(search(Greedy, heuristic.clone(), 1.0));
        for weight in [0.5, 1.0, 2.5] {
            searches.extend(
                [AStar, IdaStar].map(|algorithm| search(algorithm, heuristic.clone(), weight)),
            );
        }
    }
    searches
}

pub fn all_puzzles(goal: &Board) -> (Vec<Puzzle>, Vec<u32>) {
    naive::distances(goal)
        .into_iter()
        .map(|(board, distance)| (puzzle(&board, goal), distance))
        .unzip()
}

fn solve(puzzle: &Puzzle, search: &Search) -> Checked {
    Oracle::default().solve(&[puzzle], search).unwrap().remove(0)
}

fn hardest() -> Puzzle {
    Puzzle::parse("867254301", "last").unwrap()
}

#[test]
fn every_search_keeps_its_promise_on_every_2x3_board_and_goal_cell() {
    let oracle = Oracle::default();
    for goal in (0..6).map(|cell| goal_with_blank(shape(2, 3), cell)) {
        let (puzzles, distances) = all_puzzles(&goal);
        let firsts = oracle.solve(&puzzles, &Search::new(Bfs)).unwrap();
        for search in every_search() {
            for (i, checked) in oracle.solve(&puzzles, &search).unwrap().into_iter().enumerate() {
                let (path, start) = (checked.outcome.answer.found().unwrap(), puzzles[i].start());
                assert_eq!((checked.distance, checked.breach), (Answer::Found(distances[i]), None));
                assert_eq!(replay(start, &path), goal, "{search} on {start}");
                let most =
                    search.promise().map_or(f64::MAX, |factor| factor * f64::from(distances[i]));
                assert!(path.len() as f64 <= most, "{search} on {start}");
                if search.promise() == Some(1.0) && search.algorithm != AStar {
                    assert_eq!(
                        Answer::Found(path),
                        firsts[i].outcome.answer,
                        "{search} on {start}"
                    );
                }
            }
            assert_eq!(
                solve(&puzzle(&swapped(&goal), &goal), &search).outcome.answer,
                Answer::Unreachable
            );
        }
    }
}

#[test]
fn a_depth_limit_misses_no_path_within_it() {
    let (puzzles, distances) = all_puzzles(&board("1 2 3/4 5 0"));
    for mut search in every_search() {
        search.limits.depth = Some(12);
        for (checked, &distance) in
            Oracle::default().solve(&puzzles, &search).unwrap().iter().zip(&distances)
        {
            assert_eq!(checked.breach, None, "{search}");
            match &checked.outcome.answer {
                Answer::Found(path) => assert!(path.len() <= 12),
                Answer::Limit(stop) => {
                    assert!((13..=distance).contains(&stop.lower_bound), "{search}");
                }
                Answer::Unreachable => panic!("{search}"),
            }
        }
    }
}

#[test]
fn astar_is_optimal_on_every_3x3_board() {
    let (puzzles, distances) = all_puzzles(&board("123456780"));
    let results = Oracle::default().solve(&puzzles, &Search::new(AStar)).unwrap();
    let lengths = results.into_iter().map(|it| it.outcome.answer.found().unwrap().len() as u32);
    assert!(lengths.eq(distances));
}

/// Korf (1985) reports 540,860 nodes for his instance 79, the root included.
#[test]
fn idastar_counts_as_korf_did_on_any_number_of_threads() {
    let puzzle = Puzzle::parse("0 1 9 7/11 13 5 3/14 12 4 2/8 6 10 15", "first").unwrap();
    let mut search = Search::new(IdaStar);
    search.order = "ULRD".parse().unwrap();
    let [alone, shared] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| search.run(&puzzle, &Resources::new()).unwrap())
    });
    assert_eq!(alone.counters.unwrap().generated, 540_859);
    assert_eq!((alone.answer, alone.counters), (shared.answer, shared.counters));
}

#[test]
fn each_limit_ends_each_search_with_a_true_bound() {
    for algorithm in [Bfs, Dfs, Iddfs, AStar, IdaStar] {
        for limit in [Limit::Nodes, Limit::Time, Limit::Memory] {
            let (mut search, mut resources) =
                (search(algorithm, Heuristic::Misplaced, 1.0), Resources::new());
            match limit {
                Limit::Nodes => search.limits.nodes = Some(1000),
                Limit::Time => search.limits.time = Some(Duration::ZERO),
                _ if matches!(algorithm, Iddfs | IdaStar) => continue,
                _ => resources = resources.max_memory(50_000),
            }
            let outcome = search.run(&hardest(), &resources).unwrap();
            let Answer::Limit(stop) = outcome.answer else {
                panic!("{search} passed the {limit} limit")
            };
            assert_eq!(stop.limit, limit);
            assert!(
                (if algorithm == Dfs { 1 } else { 8 }..=31).contains(&stop.lower_bound),
                "{search}: {stop:?}"
            );
            assert!(outcome.counters.unwrap().generated <= search.limits.nodes.unwrap_or(u64::MAX));
        }
    }
}

#[test]
fn the_oracle_catches_a_broken_search() {
    struct Liar;
    impl Estimate for Liar {
        fn estimate(&self, board: &Board, goal: &Board) -> u32 {
            9 * board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| a != b).count() as u32
        }

        fn is_admissible(&self) -> bool {
            true
        }
    }
    assert_eq!(
        solve(&hardest(), &search(AStar, Heuristic::custom(Liar), 1.0)).breach,
        Some(Breach::TooLong)
    );

    let audit = |search: &Search, answer, distance| {
        let mut outcome = solve(&hardest(), &Search::new(AStar)).outcome;
        outcome.answer = answer;
        Checked::new(&hardest(), search, outcome, Answer::Found(distance)).breach
    };
    let (astar, best) = (Search::new(AStar), solve(&hardest(), &Search::new(Bfs)).outcome.answer);
    let off_the_board = Answer::Found(Moves::from_iter([Move::Down]));
    assert_eq!(audit(&astar, best.clone(), 31), None);
    assert_eq!(audit(&astar, off_the_board, 31), Some(Breach::IllegalPath));
    assert_eq!(audit(&astar, Answer::Found(Moves::default()), 31), Some(Breach::IllegalPath));
    assert_eq!(audit(&astar, Answer::Unreachable, 31), Some(Breach::WrongVerdict));
    assert_eq!(audit(&astar, best.clone(), 33), Some(Breach::TooShort));
    let mut shallow = Search::new(IdaStar);
    shallow.limits.depth = Some(24);
    let at_least_25 = solve(&hardest(), &shallow).outcome.answer;
    assert_eq!(audit(&shallow, at_least_25.clone(), 25), None);
    assert_eq!(audit(&shallow, at_least_25, 23), Some(Breach::FalseBound));
    assert_eq!(audit(&search(AStar, Heuristic::Manhattan, 2.0), best.clone(), 17), None);
    assert_eq!(audit(&search(AStar, Heuristic::Manhattan, 2.0), best, 15), Some(Breach::TooLong));
}

#[test]
fn a_heuristic_that_fails_ends_the_search_with_its_own_error() {
    for algorithm in [AStar, IdaStar, Greedy] {
        let flaky = Heuristic::fallible(|board: &Board, _: &Board| match board.blank() {
            0 => Err(std::fmt::Error),
            _ => Ok(0),
        });
        let failure = Oracle::default().solve(&[hardest()], &search(algorithm, flaky, 1.0));
        assert!(matches!(failure, Err(Error::Heuristic(cause)) if cause.is::<std::fmt::Error>()));
    }
}

#[test]
fn astar_reopens_under_a_heuristic_that_is_not_consistent() {
    let goal = board("1 2 3 4/5 6 7 0");
    let exact = Oracle::default().all_distances(&goal).unwrap();
    let patchy = move |board: &Board, _: &Board| {
        u32::from(board.tiles()[1] % 2) * exact.get(board).unwrap().unwrap()
    };
    let (puzzles, distances) = all_puzzles(&goal);
    let results =
        Oracle::default().solve(&puzzles[..500], &search(AStar, Heuristic::custom(patchy), 1.0));
    for (checked, distance) in results.unwrap().into_iter().zip(distances) {
        assert_eq!(checked.outcome.answer.found().unwrap().len() as u32, distance);
    }
}

/// Reinefeld (1993) counts 40 optimal paths from this board.
#[test]
fn all_paths_are_distinct_optimal_and_as_many_as_counted() {
    for resources in [Resources::new(), Resources::new().max_memory(1000)] {
        let mut paths = BTreeSet::new();
        let length =
            Oracle::new(resources).all_paths(&hardest(), &Search::new(Algorithm::Oracle), |path| {
                assert_eq!((path.len(), &replay(hardest().start(), &path)), (31, hardest().goal()));
                assert!(paths.insert(path));
                ControlFlow::Continue(())
            });
        assert_eq!((length.unwrap(), paths.len()), (Answer::Found(31), 40));
    }
    let distances = Oracle::default().all_distances(hardest().goal()).unwrap();
    let solutions = distances.solutions(hardest().start(), MoveOrder::default()).unwrap().unwrap();
    assert_eq!((solutions.count, solutions.best_moves.to_string()), (40, "ULR".into()));
}

#[test]
fn the_branching_factor_fits_its_definition() {
    let mut comparison = Comparison::new([Search::new(Bfs)]);
    comparison.add(&Oracle::default(), &[hardest()]).unwrap();
    let (_, distance, cost) = comparison.costs().next().unwrap();
    let tree: f64 = (1..=31).map(|depth| cost.branching_factor().unwrap().powi(depth)).sum();
    assert_eq!((distance, cost.optimal), (Some(31), 1));
    assert!((tree - cost.mean_generated()).abs() < 1e-3);
}

/// The most tiles of a line that can stay in it, by trying every subset.
fn naive_linear_conflict(board: &Board, goal: &Board) -> u32 {
    let cols = board.shape().cols();
    let at = |cell: usize| [cell / cols, cell % cols];
    let home = |tile: u8| at(goal.tiles().iter().position(|&other| other == tile).unwrap());
    let tiles: Vec<_> = (0..)
        .zip(board.tiles())
        .filter(|(_, tile)| **tile != 0)
        .map(|(cell, &tile)| (at(cell), home(tile)))
        .collect();
    let mut moves: usize =
        tiles.iter().map(|(at, home)| at[0].abs_diff(home[0]) + at[1].abs_diff(home[1])).sum();
    for (axis, line) in (0..2).flat_map(|axis| (0..16).map(move |line| (axis, line))) {
        let on_line = tiles.iter().filter(|(at, home)| at[axis] == line && home[axis] == line);
        let homes: Vec<_> = on_line.map(|(_, home)| home[1 - axis]).collect();
        let in_order = |set: &u32| {
            (0..homes.len()).filter(|i| set >> i & 1 == 1).map(|i| homes[i]).is_sorted()
        };
        moves += 2
            * (homes.len()
                - (0..1 << homes.len()).filter(in_order).map(u32::count_ones).max().unwrap()
                    as usize);
    }
    moves as u32
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn linear_conflict_searches_as_its_naive_twin_does(any in any_puzzle(25)) {
        let start = if any.is_solvable() { any.start() } else { &swapped(any.start()) };
        prop_assume!(start != any.goal());
        let puzzle = puzzle(start, any.goal());
        let [fast, slow] = [Heuristic::LinearConflict, Heuristic::custom(naive_linear_conflict)].map(|heuristic| {
            let (mut search, mut seen) = (search(Greedy, heuristic, 1.0), Vec::new());
            search.limits.nodes = Some(300);
            search.limits.time = Some(Duration::ZERO);
            Oracle::new(Resources::new().max_memory(1 << 20)).trace(&puzzle, &search, |step| {
                seen.push((step.node.board.clone(), step.node.h));
                ControlFlow::Continue(())
            }).unwrap();
            seen
        });
        prop_assert!(!fast.is_empty());
        prop_assert_eq!(fast, slow);
    }

    #[test]
    fn easy_boards_of_any_shape_are_solved_optimally(
        (rows, cols) in (2..=16usize, 2..=16usize),
        walk in prop::collection::vec(0..4usize, 0..9),
    ) {
        let goal = Goal::Spiral.board(shape(rows, cols)).unwrap();
        let start = walk.iter().fold(goal.clone(), |board, &step| board.moved(Move::ALL[step]).unwrap_or(board));
        let puzzle = puzzle(&start, &goal);
        let first = Search::new(Bfs).run(&puzzle, &Resources::new()).unwrap().answer;
        prop_assert_eq!(&Oracle::default().path(&puzzle).unwrap(), &first);
        for algorithm in [Iddfs, AStar, IdaStar] {
            let path = Search::new(algorithm).run(&puzzle, &Resources::new()).unwrap().answer.found().unwrap();
            prop_assert_eq!(Answer::Found(path.len()), first.as_ref().map(|path| path.len()));
            prop_assert_eq!(&replay(&start, &path), &goal);
        }
    }
}
