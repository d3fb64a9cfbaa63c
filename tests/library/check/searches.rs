//! Tests how the library compares the costs of searches, and how it reports a search's OPEN and
//! CLOSED lists at each step.

use std::ops::ControlFlow;

use tilebase::{Algorithm, Comparison, Heuristic, Lists, Oracle, Puzzle, Search};

use crate::support::{hardest_3x3, last_goal, random_puzzles, weighted_search};

/// Take a tree in which every node has `b` children, and which is as deep as the solution. `b` is
/// the effective branching factor if that tree has as many nodes as the search generated.
#[test]
fn the_branching_factor_fits_its_definition() {
    let mut comparison = Comparison::new([Search::new(Algorithm::Bfs)]);
    comparison.add(&Oracle::default(), &[hardest_3x3()]).unwrap();
    let (_search, distance, cost) = comparison.costs().next().unwrap();
    assert_eq!(distance, Some(31));
    assert_eq!(cost.optimal, 1);
    let factor = cost.branching_factor().unwrap();
    let tree_nodes: f64 = (1..=31).map(|depth| factor.powi(depth)).sum();
    assert!((tree_nodes - cost.mean_generated()).abs() < 1e-3);
}

/// Checks the OPEN and CLOSED lists at each step of one search. Returns how many nodes the search
/// reopened.
fn check_lists(oracle: &Oracle, puzzle: &Puzzle, search: &Search) -> usize {
    let mut steps: Vec<Lists> = Vec::new();
    let checked = oracle.lists(puzzle, search, usize::MAX, |lists| {
        steps.push(lists);
        ControlFlow::Continue(())
    });
    // The last step takes the goal, which is not expanded.
    assert_eq!(steps.len() as u64, checked.unwrap().outcome.counters.unwrap().expanded + 1);
    for (step, next) in steps.iter().zip(&steps[1..]) {
        assert_eq!(step.open[0].board, next.taken.board);
        assert_eq!(step.open[0].g, next.taken.g);
        assert_eq!([step.open.len(), step.closed.len()], step.sizes);
        assert!(!step.closed.contains(&next.taken.board));
    }
    let last = steps.last().unwrap();
    assert_eq!(last.closed.last(), Some(puzzle.goal()));
    last.step as usize - last.closed.len()
}

#[test]
fn each_step_takes_the_first_open_node_and_a_reopened_node_leaves_the_closed_list() {
    let oracle = Oracle::default();
    let mut reopened = 0;
    for (size, algorithm, weight) in [
        ("2x3", Algorithm::Bfs, 1.0),
        ("2x3", Algorithm::Greedy, 1.0),
        ("2x3", Algorithm::AStar, 1.0),
        ("3x3", Algorithm::AStar, 3.0),
    ] {
        let search = weighted_search(algorithm, Heuristic::Manhattan, weight);
        for puzzle in random_puzzles(&last_goal(size), 12) {
            reopened += check_lists(&oracle, &puzzle, &search);
        }
    }
    assert!(reopened > 0, "no search reopened a node, so that case was not tested");
}
