//! Tests `Index`, which gives a number to each board that can reach a goal. The numbers start at 0
//! and have no gaps. To **rank** a board is to compute its number, and to **unrank** is the
//! reverse.

use tilebase::Index;

use crate::support::{Random, board, goals_up_to, last_goal, with_two_tiles_swapped};

#[test]
fn each_solvable_board_of_up_to_9_cells_has_exactly_one_number() {
    for goal in goals_up_to(9) {
        let index = Index::new(&goal).unwrap();
        let arrangements: u64 = (1..=goal.shape().cells() as u64).product();
        assert_eq!(2 * index.states(), arrangements);
        for number in 0..index.states() {
            let board = index.unrank(number).unwrap();
            assert!(board.can_reach(&goal));
            assert_eq!(index.rank(&board).unwrap(), Some(number));
            assert_eq!(index.rank(&with_two_tiles_swapped(&board)).unwrap(), None);
        }
        assert!(index.unrank(index.states()).is_err());
    }
}

#[test]
fn unrank_undoes_rank_on_random_boards_of_up_to_20_cells() {
    let mut random = Random::new();
    for _ in 0..500 {
        let puzzle = random.puzzle_up_to(20);
        let index = Index::new(puzzle.goal()).unwrap();
        let number = index.rank(puzzle.start()).unwrap();
        assert_eq!(number.is_some(), puzzle.is_solvable(), "{puzzle:?}");
        if let Some(number) = number {
            assert_eq!(&index.unrank(number).unwrap(), puzzle.start(), "{puzzle:?}");
        }
    }
}

#[test]
fn a_wide_board_is_ranked_by_reading_down_its_columns() {
    let index = Index::new(&last_goal("2x3")).unwrap();
    assert_eq!(index.rank(&board("4 1 2/5 0 3")).unwrap(), Some(198));
}

#[test]
fn a_board_of_another_shape_cannot_be_ranked() {
    let index = Index::new(&last_goal("2x3")).unwrap();
    assert!(index.rank(&board("4 1/2 5/0 3")).is_err());
}

#[test]
fn more_than_20_cells_have_no_index() {
    assert!(Index::new(&last_goal("3x7")).is_err());
}
