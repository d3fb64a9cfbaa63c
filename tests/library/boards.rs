use proptest::prelude::*;
use tilebase::{Algorithm, Board, Goal, Heuristic, Move, MoveOrder, Shape};

use crate::naive::{any_puzzle, seeded, shape, swapped};

#[test]
fn named_goals_fit_any_shape() {
    let goal = |goal: Goal, rows, cols| goal.board(shape(rows, cols)).unwrap().to_string();
    assert_eq!(goal(Goal::Last, 2, 3), "1 2 3/4 5 0");
    assert_eq!(goal(Goal::First, 3, 2), "0 1/2 3/4 5");
    assert_eq!(goal(Goal::Spiral, 2, 3), "1 2 3/0 5 4");
    assert_eq!(goal(Goal::Spiral, 4, 4), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
    assert!(goal(Goal::Last, 16, 16).ends_with(" 254 255 0"));
}

#[test]
fn a_bad_board_names_its_tiles() {
    let fault = |tiles: &[u8]| Board::new(shape(2, 2), tiles).unwrap_err().to_string();
    assert!(fault(&[0, 1, 1, 2]).starts_with("tile 1 appears twice, and 3 is missing"));
    assert!(fault(&[9, 1, 2, 3]).starts_with("tile 9 is too large, and the blank is missing"));
    assert!(fault(&[0, 1, 2]).contains("4 cells"));
}

#[test]
fn sides_run_from_2_to_16() {
    assert_eq!("2X16".parse::<Shape>().unwrap(), shape(2, 16));
    for bad in ["1x5", "17x2", "3", "3x", "258x3"] {
        assert!(bad.parse::<Shape>().is_err(), "{bad}");
    }
}

#[test]
fn named_choices_parse_from_what_they_print() {
    for name in Algorithm::NAMES {
        assert_eq!(name.to_uppercase().parse::<Algorithm>().unwrap().to_string(), *name);
    }
    assert_eq!("ldru".parse::<MoveOrder>().unwrap().to_string(), "LDRU");
    assert!("custom".parse::<Heuristic>().unwrap_err().to_string().contains("one of manhattan, "));
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_text_and_refuses_what_parsing_would() {
    use tilebase::{Oracle, Puzzle, Search};
    let text = r#"{"start":"1 2/0 3","goal":"1 2/3 0"}"#;
    let puzzle: Puzzle = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&puzzle).unwrap(), text);
    assert!(serde_json::from_str::<Puzzle>(&text.replace("1 2/0 3", "123456780")).is_err());
    let search = serde_json::to_value(Search::new(Algorithm::AStar)).unwrap();
    let checked = Oracle::default().solve(&[puzzle], &serde_json::from_value(search).unwrap());
    assert_eq!(
        serde_json::to_value(checked.unwrap()).unwrap()[0]["outcome"]["answer"]["Found"],
        "R"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn moves_keep_reachability_and_a_swap_flips_it(puzzle in any_puzzle(256)) {
        let (start, goal) = (puzzle.start(), puzzle.goal());
        for next in Move::ALL.into_iter().filter_map(|step| start.moved(step)) {
            prop_assert_eq!(next.can_reach(goal), start.can_reach(goal));
        }
        prop_assert_ne!(swapped(start).can_reach(goal), start.can_reach(goal));
    }
}
