//! Tests the basic types: shapes, boards, goals, and the enums that are parsed from names. It also
//! tests the parity rule, which says whether a board is solvable.

use tilebase::{Algorithm, Board, Goal, Heuristic, MoveOrder, Shape};

use crate::support::{
    Random, assert_says, goal_with_blank, neighbours, random_puzzles, shape, shapes_up_to,
    with_two_tiles_swapped,
};

#[test]
fn named_goals_fit_any_shape() {
    let text = |goal: Goal, size| goal.board(shape(size)).unwrap().to_string();
    assert_eq!(text(Goal::Last, "2x3"), "1 2 3/4 5 0");
    assert_eq!(text(Goal::First, "3x2"), "0 1/2 3/4 5");
    assert_eq!(text(Goal::Spiral, "2x3"), "1 2 3/0 5 4");
    assert_eq!(text(Goal::Spiral, "4x4"), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert!(text(Goal::Last, "16x16").ends_with(" 254 255 0"));
}

#[test]
fn the_error_for_a_bad_board_names_the_tiles_at_fault() {
    let message = |tiles: &[u8]| Board::new(shape("2x2"), tiles).unwrap_err().to_string();
    assert!(message(&[0, 1, 1, 2]).starts_with("tile 1 appears twice, and 3 is missing"));
    assert!(message(&[9, 1, 2, 3]).starts_with("tile 9 is too large, and the blank is missing"));
    assert_says(&message(&[0, 1, 2]), "4 cells");
}

#[test]
fn a_shape_has_2_to_16_rows_and_columns() {
    assert_eq!("2X16".parse::<Shape>().unwrap(), Shape::new(2, 16).unwrap());
    for bad in ["1x5", "17x2", "3", "3x", "258x3"] {
        assert!(bad.parse::<Shape>().is_err(), "{bad}");
    }
}

#[test]
fn named_choices_parse_in_either_case_and_print_their_names() {
    for name in Algorithm::NAMES {
        let algorithm: Algorithm = name.to_uppercase().parse().unwrap();
        assert_eq!(algorithm.to_string(), *name);
    }
    assert_eq!("ldru".parse::<MoveOrder>().unwrap().to_string(), "LDRU");
}

#[test]
fn the_error_for_an_unknown_name_lists_the_choices() {
    assert_says(&"custom".parse::<Heuristic>().unwrap_err(), "one of manhattan, ");
}

#[test]
fn a_move_keeps_solvability_and_a_swap_of_two_tiles_flips_it() {
    let mut random = Random::new();
    for _ in 0..200 {
        let puzzle = random.puzzle_up_to(256);
        let goal = puzzle.goal();
        let is_solvable = puzzle.start().can_reach(goal);
        for next in neighbours(puzzle.start()) {
            assert_eq!(next.can_reach(goal), is_solvable, "{puzzle:?}");
        }
        let swapped = with_two_tiles_swapped(puzzle.start());
        assert_ne!(swapped.can_reach(goal), is_solvable, "{puzzle:?}");
    }
}

#[test]
fn write_to_appends_the_numbers_of_a_board_of_any_shape() {
    for shape in shapes_up_to(256) {
        for puzzle in random_puzzles(&goal_with_blank(shape, 0), 10) {
            let mut rows = Vec::new();
            for row in puzzle.start().tiles().chunks(shape.cols()) {
                let numbers: Vec<String> = row.iter().map(u8::to_string).collect();
                rows.push(numbers.join(" "));
            }
            let mut text = b"a ".to_vec();
            puzzle.start().write_to(&mut text);
            assert_eq!(text, format!("a {}", rows.join("/")).as_bytes());
        }
    }
}

#[cfg(feature = "serde")]
mod serde {
    use tilebase::{Algorithm, Oracle, Puzzle, Search};

    const PUZZLE_JSON: &str = r#"{"start":"1 2/0 3","goal":"1 2/3 0"}"#;

    #[test]
    fn a_puzzle_is_stored_as_the_text_of_its_boards() {
        let puzzle: Puzzle = serde_json::from_str(PUZZLE_JSON).unwrap();
        assert_eq!(serde_json::to_string(&puzzle).unwrap(), PUZZLE_JSON);
    }

    #[test]
    fn a_stored_puzzle_with_two_shapes_is_refused() {
        let two_shapes = PUZZLE_JSON.replace("1 2/0 3", "123456780");
        assert!(serde_json::from_str::<Puzzle>(&two_shapes).is_err());
    }

    #[test]
    fn a_stored_search_runs_and_its_result_can_be_stored() {
        let puzzle: Puzzle = serde_json::from_str(PUZZLE_JSON).unwrap();
        let stored_search = serde_json::to_value(Search::new(Algorithm::AStar)).unwrap();
        let search = serde_json::from_value(stored_search).unwrap();
        let results = Oracle::default().solve(&[puzzle], &search).unwrap();
        let stored_results = serde_json::to_value(results).unwrap();
        assert_eq!(stored_results[0]["outcome"]["answer"]["Found"], "R");
    }
}
