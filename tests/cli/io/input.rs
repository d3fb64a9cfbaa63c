//! Tests how the program reads boards from arguments, files and pipes. It also tests the flags that
//! control the reading.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error.

use std::{
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::run::{Folder, pipe, run};

#[test]
fn each_line_is_answered_while_the_pipe_is_still_open() {
    let folder = Folder::new();
    let mut command = folder.command("query -q");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, answer) in [
        ("1 2 3 4 5 6 7 7 8", "invalid"),
        ("1 2 3 4 5 6 7 0 8", "1"),
        ("867254301", "31"),
        ("1,2,3,4,5,6,7,8,9,10,11,12,13,0,14,15", "2"),
        ("1 2 3/4 5 6/7 x 8\n# a comment", "1"),
    ] {
        questions.write_all(format!("{board}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(questions);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_board_may_be_spread_over_several_arguments() {
    run("query 2 8 3 1 -1 4 7 6 5 --goal spiral").exits(0).prints("4");
}

#[test]
fn a_file_name_in_place_of_a_board_points_to_the_input_flag() {
    run("query boards.txt").exits(2).says("--input boards.txt");
}

#[test]
fn two_boards_as_arguments_need_the_goal_flag_or_the_pairs_flag() {
    run("query 283104765 123804765").exits(2).says("--goal \"123804765\"");
    run("query 283104765 123804765 --pairs").exits(0).prints("4");
}

#[test]
fn two_boards_on_one_line_point_to_the_pairs_flag() {
    pipe("123456708 123405786", "query").exits(2).prints("invalid").says("--pairs");
}

#[test]
fn a_misspelt_goal_is_refused_with_the_right_spelling() {
    run("query 283104765 --goal spirel").exits(2).says("spiral");
}

#[test]
fn the_goal_may_be_a_file() {
    let folder = Folder::new();
    folder.write("to.txt", "1 2 3\n8 0 4\n7 6 5\n");
    folder.run("query 283104765 --goal to.txt").prints("4");
    folder.run("query 283104765 --goal no.txt").exits(2).says("check its name");
}

#[test]
fn a_wrong_count_of_boards_is_an_error_after_the_complete_results() {
    let outcome = pipe("3\n123456708\n123456780\n", "query --format json")
        .exits(2)
        .says("3 cases follow, but there are 2");
    assert_eq!(outcome.json().as_array().unwrap().len(), 2);
}

#[test]
fn binary_or_empty_input_leaves_the_output_file_alone() {
    let folder = Folder::new();
    folder.write("out", "old");
    let binary = b"123456708\nPK\x03\x04\0\0";
    folder.pipe(binary, "query -o out").exits(2).says("line 2: this is binary data");
    folder.pipe("\n", "query -o out").exits(2).says("no board");
    assert_eq!(folder.read("out"), "old");
}

#[test]
fn the_columns_flag_names_the_columns_of_a_table() {
    let table = "wanted,from\n123405786,013425786\n";
    pipe(table, "query").exits(2).prints("").says("--columns board=");
    pipe(table, "query --columns board=From").prints("4").says("\"wanted\" holds boards");
    pipe(table, "query --columns board=from,goal=wanted").prints("2");
}

#[test]
fn the_columns_flag_takes_a_name_with_full_width_brackets() {
    let table = "名字,盘面（一）\n甲,123456708\n";
    pipe(table, "query --columns board=盘面（一）").exits(0).prints("1");
}

#[test]
fn a_moves_column_that_holds_numbers_points_to_the_columns_flag() {
    let table = "board,moves\n013425786,4\n";
    pipe(table, "check answers").exits(1).says("--columns distance=moves");
    pipe(table, "check answers --columns distance=moves").exits(0);
}

const JSON_OBJECT: &str = r#"{"board": "283104765", "goal": "spiral"}"#;

#[test]
fn a_column_that_does_not_exist_is_refused() {
    let table = "wanted,from\n123405786,013425786\n";
    pipe(table, "query --columns board=from,goal=to").exits(2).says("among \"wanted, from\"");
    pipe(JSON_OBJECT, "query --columns goal=gaol").exits(2).prints("").says("named \"gaol\"");
}

#[test]
fn a_json_object_without_a_board_is_an_error() {
    pipe("{\"id\": 1}\n".repeat(8) + JSON_OBJECT, "query").exits(2).says("no \"board\" here");
}

#[test]
fn a_first_line_that_counts_from_0_is_a_board_unless_the_header_flag_is_given() {
    let table = "0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8\n";
    pipe(table, "query").prints("22 1").says("--header").says("--pairs");
    pipe(table, "query --header").prints("1");
}

#[test]
fn bytes_that_are_not_in_the_chosen_encoding_point_to_the_encoding_flag() {
    pipe(b"id,board\n\xff,123456708", "query --encoding utf-8").exits(2).says("--encoding");
}

#[test]
fn a_bad_row_keeps_its_id() {
    assert_eq!(pipe("id,board\na,1,2,3\n", "query --format csv").exits(2).column("id"), ["a"]);
}

#[test]
fn a_pair_of_rows_has_the_id_of_its_start() {
    let outcome = pipe("id,board\na,123456708\nb,123456780\n", "query --pairs --format csv");
    assert_eq!(outcome.column("id"), ["a"]);
}

#[test]
fn an_id_is_kept_even_if_thousands_of_objects_before_it_have_none() {
    let without_ids = "{\"board\": \"123456708\"}\n".repeat(20_000);
    let outcome = pipe(without_ids + "{\"board\": \"123456708\", \"id\": 7}", "query --format csv");
    assert_eq!(outcome.column("id").concat(), "7");
}
