//! Tests `query`, which prints the distance of each board. A **packed** board is written without
//! separators, as in `123456708`.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error. `says_nothing` checks that standard error is empty.

use std::collections::BTreeSet;

use crate::run::{Folder, Outcome, pipe, run};

#[test]
fn one_board_gives_only_its_distance() {
    run("query 867254301").exits(0).prints("31");
    run("query 135246780 --goal 467581230").exits(0).prints("22");
    run("query '4 1/2 5/0 3'").exits(0).prints("9");
}

#[test]
fn an_unsolvable_board_gives_the_parities_and_a_goal_that_it_can_reach() {
    run("query 134802765")
        .exits(1)
        .prints("unreachable")
        .says("9 (odd), the goal 0 (even)")
        .says("in 4 moves: try --goal spiral");
}

#[test]
fn the_unreachable_flag_sets_the_answer_for_an_unsolvable_board() {
    run("query 134802765 --unreachable -1").exits(0).prints("-1");
}

#[test]
fn the_quiet_flag_hides_the_explanation_of_an_unsolvable_board() {
    run("query 134802765 -q").says_nothing();
}

#[test]
fn a_batch_gives_a_row_for_each_board_and_the_highest_exit_code() {
    let outcome = pipe("123456708\n123456608\n123456870\n", "query --format csv")
        .exits(2)
        .says("line 2: tile 6 appears twice, and 7 is missing");
    assert_eq!(outcome.column("status"), ["ok", "invalid", "unreachable"]);
}

#[test]
fn a_board_that_is_too_hard_gives_a_command_that_finds_some_path() {
    let board = run("generate 5x5 --seed 1").stdout;
    let stopped = run(&format!("query '{}' --max-nodes 1000", board.trim()))
        .exits(3)
        .prints("limit")
        .says("at least");
    let suggestion = stopped.stderr.lines().last().unwrap();
    let args = suggestion.replace('"', "'").replace("tilebase", "");
    let solved = run(&format!("{args} --format csv")).exits(0);
    assert_eq!(solved.column("status"), ["ok"]);
    assert_eq!(solved.column("distance"), [""]);
}

/// Returns 18,007 lines: 18,000 solvable packed boards, six unsolvable packed boards, and one line
/// that is not a board (line 9004).
fn many_packed_boards() -> String {
    let generate = |args| run(&format!("generate --seed 1 --style packed {args}")).exits(0).stdout;
    let solvable = generate("-n 9000");
    let unsolvable = generate("-n 3 --unsolvable");
    let with_windows_line_ends = solvable.replace('\n', "\r\n");
    format!("{solvable}{unsolvable}12345\n{with_windows_line_ends}{unsolvable}")
}

fn with_a_space_after_each_digit(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        spaced.push(character);
        if character.is_ascii_digit() {
            spaced.push(' ');
        }
    }
    spaced
}

/// Returns the lines of standard error, except progress lines and the message about line 9004.
fn messages_about_boards(outcome: &Outcome) -> BTreeSet<&str> {
    let is_about_a_board =
        |line: &&str| !line.contains("line 9004") && !line.starts_with("progress");
    outcome.stderr.lines().filter(is_about_a_board).collect()
}

/// The program has faster code for many consecutive packed boards. Boards with spaces are handled
/// by the general code.
#[test]
fn many_packed_boards_get_the_same_answers_as_boards_with_spaces() {
    let packed = many_packed_boards();
    let spaced = with_a_space_after_each_digit(&packed);
    let folder = Folder::new();
    folder.run("build --goal spiral -o spiral.tb").exits(0);
    for flags in
        ["", "--format csv", "--format json --threads 1", "--unreachable no", "--table spiral.tb"]
    {
        let fast = folder.pipe(&packed, &format!("query {flags}")).exits(2);
        let general = folder.pipe(&spaced, &format!("query {flags}")).exits(2);
        assert!(fast.stdout == general.stdout, "{flags}");
        assert!(fast.stdout.lines().count() >= 18_007, "{flags}");
        assert_eq!(messages_about_boards(&fast), messages_about_boards(&general), "{flags}");
    }
}
