//! Tests the beam search, which finds a path on a board of any size. The path is usually not the
//! shortest. The **width** is the number of states that the search keeps at each depth.

use tilebase::{Algorithm, Checked, Limit, Moves, Oracle, Puzzle, Search, Shape, TableKind};

use crate::support::{
    MIB, Random, build_table, last_goal, memory, on_threads, path_of, random_puzzles, replay,
    scrambled_puzzles, shapes_up_to, solve, stop_of,
};

const WIDTHS: [usize; 4] = [1, 2, 7, 40];

fn beam(width: usize) -> Search {
    let mut search = Search::new(Algorithm::Beam);
    search.width = width;
    search
}

/// Returns an oracle with too little memory for large tables, which would take long to build.
fn small_oracle() -> Oracle {
    Oracle::new(memory(128 * MIB))
}

/// Asserts that a beam search finds a path to the goal, and that no move of the path undoes the
/// previous move.
fn check_beam_solves(oracle: &Oracle, puzzle: &Puzzle, width: usize) -> Checked {
    let checked = solve(oracle, puzzle, &beam(width));
    let path = path_of(&checked);
    let case = format!("width {width} on {puzzle:?}");
    assert_eq!(&replay(puzzle.start(), path), puzzle.goal(), "{case}");
    assert!(path.windows(2).all(|pair| pair[0] != pair[1].opposite()), "{case}");
    assert_eq!(checked.breach, None, "{case}");
    checked
}

/// Returns whether, on this shape, the oracle runs its own search to check a beam search's path.
///
/// The oracle's search can take seconds, so these shapes have separate tests.
fn is_checked_by_search(shape: Shape) -> bool {
    (13..=16).contains(&shape.cells())
}

fn shapes_checked_by_search() -> Vec<Shape> {
    shapes_up_to(16).into_iter().filter(|&shape| is_checked_by_search(shape)).collect()
}

/// Returns a random shape. Small numbers of rows and columns are more likely than large numbers.
fn random_shape(random: &mut Random) -> Shape {
    let mut side = || {
        let longest = random.choose(&[5, 16]);
        random.within(2..=longest)
    };
    Shape::new(side(), side()).unwrap()
}

/// Solves `count` random puzzles, each with a random beam width. The puzzles have fewer than 13 or
/// more than 16 cells.
fn check_random_puzzles(count: usize) {
    let oracle = small_oracle();
    let mut random = Random::new();
    let mut tested = 0;
    while tested < count {
        let shape = random_shape(&mut random);
        if !is_checked_by_search(shape) {
            check_beam_solves(&oracle, &random.solvable_puzzle(shape), random.choose(&WIDTHS));
            tested += 1;
        }
    }
}

#[test]
fn a_beam_of_any_width_solves_6_random_boards() {
    check_random_puzzles(6);
}

#[test]
#[ignore = "slow: solves boards of up to 256 cells"]
fn a_beam_of_any_width_solves_24_random_boards() {
    check_random_puzzles(24);
}

#[test]
fn a_beam_of_any_width_solves_scrambled_boards_of_13_to_16_cells_and_is_checked() {
    let oracle = small_oracle();
    let mut random = Random::new();
    for shape in shapes_checked_by_search() {
        let puzzles = scrambled_puzzles(&random.board(shape), 30, WIDTHS.len() as u64);
        for (puzzle, width) in puzzles.iter().zip(WIDTHS) {
            let checked = check_beam_solves(&oracle, puzzle, width);
            let distance = checked.distance.found().unwrap();
            assert!(distance as usize <= path_of(&checked).len(), "{puzzle:?}");
        }
    }
}

#[test]
#[ignore = "slow: the oracle checks each path by a long search"]
fn a_beam_solves_random_boards_of_13_to_16_cells() {
    let oracle = small_oracle();
    let mut random = Random::new();
    for (shape, &width) in shapes_checked_by_search().into_iter().zip(WIDTHS.iter().cycle()) {
        check_beam_solves(&oracle, &random.solvable_puzzle(shape), width);
    }
}

/// Returns the beam's paths for six random 3x9 boards.
fn paths_on_the_3x9(threads: usize, width: usize) -> Vec<Moves> {
    let puzzles = random_puzzles(&last_goal("3x9"), 6);
    let results = on_threads(threads, || Oracle::default().solve(&puzzles, &beam(width)).unwrap());
    results.iter().map(|checked| path_of(checked).clone()).collect()
}

#[test]
fn a_beam_finds_the_same_paths_on_any_number_of_threads() {
    assert_eq!(paths_on_the_3x9(1, 300), paths_on_the_3x9(3, 300));
}

#[test]
fn a_wider_beam_finds_shorter_paths() {
    let total_length = |width| paths_on_the_3x9(1, width).iter().map(|path| path.len()).sum();
    let narrow: usize = total_length(10);
    let wide: usize = total_length(300);
    assert!(wide < narrow, "{wide} moves are not fewer than {narrow}");
}

#[test]
fn a_node_limit_or_a_depth_limit_ends_a_beam_with_a_bound() {
    let oracle = Oracle::default();
    let puzzle = random_puzzles(&last_goal("2x9"), 1).remove(0);
    let mut few_nodes = beam(50);
    few_nodes.limits.nodes = Some(100);
    let mut shallow = beam(50);
    shallow.limits.depth = Some(20);
    for (search, limit) in [(few_nodes, Limit::Nodes), (shallow, Limit::Depth)] {
        let stop = stop_of(&solve(&oracle, &puzzle, &search).outcome.answer);
        assert_eq!(stop.limit, limit);
        assert!(stop.lower_bound > 20, "{stop:?}");
    }
}

/// The beam search asks the oracle to solve the last part of the board. That part has a smaller
/// shape, so the oracle cannot use the table of the whole board for it.
#[test]
fn a_beam_works_when_the_oracle_is_bound_to_a_table_of_the_whole_board() {
    let goal = last_goal("2x7");
    let mut oracle = Oracle::default();
    oracle.use_table(build_table(&goal, TableKind::Patterns));
    let checked = solve(&oracle, &scrambled_puzzles(&goal, 40, 1)[0], &beam(50));
    assert_eq!(checked.breach, None);
    assert!(checked.outcome.answer.found().is_some());
}
