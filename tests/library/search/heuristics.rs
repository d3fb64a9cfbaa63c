//! Compares the heuristic called linear conflict with a naive version. It also tests searches with
//! a heuristic that the user supplies.

use std::{fmt, ops::ControlFlow, time::Duration};

use tilebase::{
    Algorithm::{AStar, Greedy, IdaStar},
    Board, Breach, Error, Estimate, Heuristic, Oracle, Puzzle,
};

use crate::support::{
    MIB, Random, full_table, hardest_3x3, informed_search, last_goal, memory, naive, path_of, solve,
};

/// A heuristic that overestimates, but claims to be admissible.
struct FalselyAdmissible;

impl Estimate for FalselyAdmissible {
    fn estimate(&self, board: &Board, goal: &Board) -> u32 {
        let cells = board.tiles().iter().zip(goal.tiles());
        9 * cells.filter(|(tile, wanted)| tile != wanted).count() as u32
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

#[test]
fn the_oracle_catches_a_heuristic_that_falsely_claims_to_be_admissible() {
    let search = informed_search(AStar, Heuristic::custom(FalselyAdmissible));
    let checked = solve(&Oracle::default(), &hardest_3x3(), &search);
    assert_eq!(checked.breach, Some(Breach::TooLong));
}

#[test]
fn a_heuristic_that_fails_ends_the_search_with_its_own_error() {
    let fail_in_the_corner = |board: &Board, _goal: &Board| match board.blank() {
        0 => Err(fmt::Error),
        _ => Ok(0),
    };
    for algorithm in [AStar, IdaStar, Greedy] {
        let search = informed_search(algorithm, Heuristic::fallible(fail_in_the_corner));
        let result = Oracle::default().solve(&[hardest_3x3()], &search);
        assert!(matches!(result, Err(Error::Heuristic(cause)) if cause.is::<fmt::Error>()));
    }
}

/// Runs A* on `count` boards of the 2x4, with a heuristic that is exact on some boards and 0 on the
/// others. Such a heuristic is admissible but not consistent, so A* must reopen closed nodes.
fn check_astar_reopens_nodes(count: usize) {
    let goal = last_goal("2x4");
    let exact = full_table(&goal);
    let exact_or_zero = move |board: &Board, _goal: &Board| {
        if board.tiles()[1] % 2 == 1 { exact.get(board).unwrap().unwrap() } else { 0 }
    };
    let search = informed_search(AStar, Heuristic::custom(exact_or_zero));
    let all = naive::all_puzzles(&goal);
    let results = Oracle::default().solve(&all.puzzles[..count], &search).unwrap();
    for (checked, distance) in results.iter().zip(all.distances) {
        assert_eq!(path_of(checked).len() as u32, distance);
    }
}

#[test]
fn astar_is_optimal_with_an_inconsistent_heuristic_on_50_boards() {
    check_astar_reopens_nodes(50);
}

#[test]
#[ignore = "slow: runs 500 searches with a weak heuristic"]
fn astar_is_optimal_with_an_inconsistent_heuristic_on_500_boards() {
    check_astar_reopens_nodes(500);
}

/// Returns the length of the longest increasing subsequence, by trying every subset.
fn longest_increasing(numbers: &[usize]) -> usize {
    let mut longest = 0;
    for subset in 0..1u32 << numbers.len() {
        let chosen = (0..numbers.len()).filter(|position| (subset >> position) & 1 == 1);
        if chosen.map(|position| numbers[position]).is_sorted() {
            longest = longest.max(subset.count_ones() as usize);
        }
    }
    longest
}

/// Returns the Manhattan distance, plus two for each tile that must leave its goal row or goal
/// column to let other tiles pass.
fn naive_linear_conflict(board: &Board, goal: &Board) -> u32 {
    let places = naive::tile_places(board, goal);
    let mut moves = naive::manhattan(&places);
    for (axis, line_count) in [(0, board.shape().rows()), (1, board.shape().cols())] {
        for line in 0..line_count {
            let homes_along_line: Vec<usize> = places
                .iter()
                .filter(|place| place.current[axis] == line && place.home[axis] == line)
                .map(|place| place.home[1 - axis])
                .collect();
            moves += 2 * (homes_along_line.len() - longest_increasing(&homes_along_line));
        }
    }
    moves as u32
}

/// Returns the first boards that a greedy search expands, each with its estimate.
fn first_expansions(puzzle: &Puzzle, heuristic: Heuristic) -> Vec<(Board, Option<u32>)> {
    let mut search = informed_search(Greedy, heuristic);
    search.limits.nodes = Some(300);
    search.limits.time = Some(Duration::ZERO);
    let mut expansions = Vec::new();
    let traced = Oracle::new(memory(MIB)).trace(puzzle, &search, |expansion| {
        expansions.push((expansion.node.board.clone(), expansion.node.h));
        ControlFlow::Continue(())
    });
    traced.unwrap();
    expansions
}

#[test]
fn linear_conflict_gives_the_estimates_of_its_naive_version() {
    let mut random = Random::new();
    let mut tested = 0;
    while tested < 100 {
        let shape = random.shape_up_to(25);
        let puzzle = random.solvable_puzzle(shape);
        if puzzle.start() == puzzle.goal() {
            continue;
        }
        let fast = first_expansions(&puzzle, Heuristic::LinearConflict);
        let naive = first_expansions(&puzzle, Heuristic::custom(naive_linear_conflict));
        assert!(!fast.is_empty(), "{puzzle:?}");
        assert_eq!(fast, naive, "{puzzle:?}");
        tested += 1;
    }
}
