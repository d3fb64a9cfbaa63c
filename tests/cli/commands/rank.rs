//! Tests `rank`, which prints a board's index, and `unrank`, which prints the board with a given
//! index. The index numbers all solvable boards, starting from 0.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error.

use crate::run::run;

#[test]
fn rank_and_unrank_undo_each_other() {
    run("rank 283104765 --goal spiral").exits(0).prints("83940");
    run("unrank 83940 --goal spiral").exits(0).prints("2 8 3/1 0 4/7 6 5");
}

#[test]
fn a_number_that_is_too_large_is_refused_with_the_range() {
    run("unrank 181440").exits(2).says("0 to 181439");
}

#[test]
fn an_unsolvable_board_has_no_number() {
    run("rank 283104765").exits(1).prints("unreachable");
}
