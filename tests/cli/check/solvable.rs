//! Tests `check solvable`, which says whether a board can reach its goal. The command needs no
//! search, so it works at any size.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error.

use crate::run::{pipe, run};

/// Returns a solvable 16x16 board and an unsolvable 4x4 board.
fn two_boards() -> String {
    run("generate 16x16 --seed 1").stdout + &run("generate 4x4 --unsolvable --seed 1").stdout
}

#[test]
fn each_board_is_called_solvable_or_unreachable() {
    pipe(two_boards(), "check solvable").exits(1).prints("solvable unreachable").says("parity");
}

#[test]
fn an_invalid_board_has_its_own_status_and_exit_code() {
    let outcome = pipe(two_boards() + "1 1/2 0\n", "check solvable --format csv").exits(2);
    assert_eq!(outcome.column("status"), ["ok", "unreachable", "invalid"]);
}
