use proptest::prelude::*;
use tilebase::{Board, Goal, Move, Shape};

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
