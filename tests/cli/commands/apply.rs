//! Tests `apply`, which makes moves on a board and prints the result.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error.

use crate::run::{pipe, run};

#[test]
fn moves_start_from_the_goal_when_no_board_is_given() {
    run("apply --size 3x3 --moves L2U2").exits(0).prints("0 2 3/1 5 6/4 7 8");
}

#[test]
fn a_compact_path_from_solve_undoes_a_scramble() {
    let board = run("apply --size 4x4 --moves R3D2LU --letters tile").exits(0).stdout;
    let solved = pipe(board, "solve --metric multi --compact --letters tile --format csv").exits(0);
    assert_eq!(solved.column("moves"), ["DRU2L3"]);
    let applied = pipe(solved.stdout, "apply --letters tile --metric multi --format csv").exits(0);
    assert_eq!(applied.column("board"), applied.column("goal"));
    assert_eq!(applied.column("length"), ["4"]);
}

#[test]
fn an_illegal_move_names_the_flag_that_would_make_it_legal() {
    run("apply --moves R2").exits(2).says("step 1").says("--letters tile");
    run("apply --moves 7").exits(2).says("--metric multi");
}

#[test]
fn moves_that_are_unreadable_or_missing_are_refused() {
    run("apply --moves L2X").exits(2).says("cannot read");
    run("apply 123456780").exits(2).says("--moves");
}

/// In the notation for Rubik's cube, a prime mark (as in `U'`) reverses the move. Ignoring the mark
/// would therefore give a board that the user did not mean.
#[test]
fn a_prime_is_refused_but_quotes_around_letters_are_read() {
    run("apply --moves UL\u{2032}").exits(2);
    pipe("board,moves\n123456780,U L U' L'\n", "apply").exits(2).says("prime");
    pipe("board;moves\n123456780;['U', 'L']\n", "apply").exits(0).prints("1 2 3/4 0 5/7 8 6");
}

#[test]
fn an_illegal_move_spoils_only_its_own_row() {
    let input = "id,board,moves\na,123456780,L\nb,123456780,LD\n";
    let outcome = pipe(input, "apply - --format csv").exits(2).says("line 3: step 2");
    assert_eq!(outcome.column("id"), ["a", "b"]);
    assert_eq!(outcome.column("status"), ["ok", "invalid"]);
}

#[test]
fn reverse_gives_back_the_scramble_of_a_solution_in_any_spelling() {
    for moves in [
        "RDRD",
        "'1 2 5 6'",
        "LULU --letters tile",
        "'013425786 103425786 123405786 123450786 123456780'",
    ] {
        run(&format!("apply --size 3x3 --reverse --moves {moves}"))
            .exits(0)
            .prints("0 1 3/4 2 5/7 8 6");
    }
    run("apply --reverse --moves DDDR").exits(2).says("undoing step 1");
    run("apply --reverse --moves '7 4' --metric multi").exits(2).says("write directions");
}

#[test]
fn text_that_a_grader_would_skip_is_refused() {
    run("apply --moves 'L. And then some'").exits(2).says("cannot read");
}
