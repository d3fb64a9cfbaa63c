//! Tests `check answers`, which grades the paths or distances of a student or a class.
//!
//! In the assertions, `shows` looks for a text in standard output. `says` looks for a text in
//! standard error.

use crate::run::{Folder, Outcome, pipe, run};

/// Three answers: an optimal path, a longer path, and a correct claim that there is no path. The
/// first two ids look like spreadsheet formulas.
const CLASS: &str = "id,board,moves,status\n\
                     =SUM(A1),013425786,RDRD,\n\
                     @b,013425786,RLRDRD,\n\
                     c,123456870,,unreachable\n";

#[test]
fn a_class_gets_a_summary_and_fails_if_a_path_is_longer() {
    pipe(CLASS, "check answers --format csv")
        .exits(1)
        .says("2 of 3 answers passed: 2 optimal, 1 longer");
}

#[test]
fn ids_that_look_like_formulas_are_escaped_in_csv_but_not_in_json() {
    assert_eq!(pipe(CLASS, "check answers --format csv").column("id"), ["'=SUM(A1)", "'@b", "c"]);
    pipe(CLASS, "check answers --allow-longer --format jsonl").exits(0).shows("\"=SUM(A1)\"");
}

#[test]
fn a_table_with_no_column_of_answers_is_refused() {
    pipe("board\n013425786\n", "check answers").exits(2).says("moves or distance column");
}

#[test]
fn an_answer_may_be_a_file_in_utf16() {
    let folder = Folder::new();
    let text = "\u{feff}4\r\n右下右下\r\n";
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.write("a.txt", bytes);
    folder.run("check answers 013425786 --answer a.txt").exits(0);
}

/// Grades the answers of two students, who were both assigned the same two boards.
///
/// Student `=a` answers the first board twice, and does not answer the second board. Student `b`
/// answers the second board, and also a board that was not assigned.
fn check_assigned(flags: &str) -> Outcome {
    let folder = Folder::new();
    folder.write("set.txt", "013425786\n123456708\n123456708\n");
    let class = "name,board,moves\n\
                 =a,013425786,RDRD\n\
                 =a,013425786,RDRD\n\
                 b,123456780,\n\
                 b,123456708,R\n";
    folder.pipe(class, &format!("check answers --assigned set.txt --format csv {flags}"))
}

#[test]
fn an_answer_to_a_board_that_was_not_assigned_is_invalid() {
    let outcome = check_assigned("").exits(2).says("not assigned").says("add --by");
    assert_eq!(outcome.column("verdict"), ["optimal", "optimal", "invalid", "optimal"]);
}

#[test]
fn a_student_gets_no_credit_for_a_missing_repeated_or_unassigned_answer() {
    let outcome = check_assigned("--by name").exits(2).says("second answer");
    assert_eq!(outcome.stdout, "name,answers,passed\n'=a,2,1\nb,3,1\n");
}

#[test]
fn grouping_by_a_column_that_does_not_exist_is_refused() {
    check_assigned("--by pupil").exits(2).says("no column");
}

#[test]
fn a_longer_answer_is_given_its_length_in_both_metrics_and_the_steps_that_lost_moves() {
    for (flags, expected) in [
        ("", "8 moves (6 multi-tile); optimal is 4: lost 2 at step 2, 2 at step 7"),
        (
            "--metric multi",
            "6 moves (8 single-tile); optimal is 2: lost 1 at step 1, 1 at step 2, 2 at step 5",
        ),
    ] {
        let outcome = run(&format!("check answers 023156478 --moves DUD2R2LR {flags}")).exits(1);
        assert!(outcome.printed_words().contains(expected), "{outcome:#?}");
    }
}

/// Grades `input`, and writes the grades as CSV.
fn check_csv(input: &str, flags: &str) -> Outcome {
    pipe(input, &format!("check answers --format csv {flags}"))
}

#[test]
fn a_response_and_a_distance_are_both_graded_and_their_columns_are_named() {
    let input = "board,distance,response\n\
                 013425786,4,RDRD\n\
                 013425786,4,UUUU\n\
                 013425786,6,RDRD\n\
                 013425786,4,RLRDRD\n\
                 013425786,4,\n\
                 123456870,-1,\n\
                 123456870,-1,Impossible\n";
    let outcome =
        check_csv(input, "").exits(1).says("grading the columns \"response\" and \"distance\"");
    let verdicts = ["optimal", "illegal", "wrong", "longer", "missing", "missing", "optimal"];
    assert_eq!(outcome.column("verdict"), verdicts);
}

#[test]
fn a_status_from_tilebase_does_not_pass_a_response() {
    let input =
        "board,distance,status,response\n123456870,,unreachable,UL\n123456870,,unreachable,\n";
    assert_eq!(check_csv(input, "").exits(1).column("verdict"), ["unfinished", "missing"]);
}

#[test]
fn a_column_of_answers_that_is_not_graded_gets_a_warning() {
    let beside_moves = "board,moves,response\n013425786,RDRD,UUUU\n";
    check_csv(beside_moves, "").exits(0).says("\"response\" is not graded");
    check_csv(beside_moves, "--columns moves=response").exits(1);
    check_csv("board,distance,gpt\n013425786,4,UUUU\n", "").exits(0).says("\"gpt\" is not graded");
    check_csv("board,solution,response\n013425786,RDRD,UUUU\n", "").exits(1);
}

#[test]
fn a_json_object_without_the_graded_key_is_missing() {
    let without = "{\"board\": \"013425786\", \"distance\": 4}\n";
    let with = "{\"board\": \"013425786\", \"distance\": 4, \"output\": \"RDRD\"}\n";
    let outcome = check_csv(&[without, with].concat(), "").exits(1);
    assert_eq!(outcome.column("verdict"), ["missing", "optimal"]);
}

#[test]
fn an_answer_key_that_first_appears_late_in_a_file_stops_the_grading() {
    let without = "{\"board\": \"013425786\", \"distance\": 4}\n".repeat(5000);
    let input = without + "{\"board\": \"013425786\", \"response\": \"UU\"}\n";
    check_csv(&input, "").exits(2).says("line 5001").says("--columns moves=NAME");
}

#[test]
fn the_new_columns_say_what_was_graded_and_skipped_and_lost() {
    let input = "board,answer\n013425786,\"Hello\nRLRDRD\"\n013425786,4\n123456870,-1\n";
    let outcome = check_csv(input, "--losses").exits(1).says("1 passed with only a length");
    assert_eq!(outcome.column("graded"), ["path", "length", "no-solution"]);
    assert_eq!(outcome.column("skipped"), ["1", "0", "0"]);
    assert_eq!(outcome.column("losses"), ["2:2", "", ""]);
    pipe(input, "check answers").shows("4 moves (only a length)").shows("skipped 1 line");
    assert_eq!(check_csv(input, "--require path").column("verdict")[1], "missing");
}

#[test]
fn a_pattern_selects_the_answer_and_a_bad_pattern_is_explained() {
    run("check answers 013425786 --moves 'x=UU x=RDRD' --extract 'x=(\\w+)'").exits(0);
    run("check answers 013425786 --moves RDRD --extract '('").exits(2).says("unclosed group");
}

#[test]
fn kept_columns_come_last_and_stay_text() {
    let input = "=model,\"a, b\",note,board,moves\n=m1,x,fine,013425786,RDRD\n";
    let outcome = check_csv(input, "--keep =model,note --keep 'a, b'").exits(0);
    let lines: Vec<_> = outcome.stdout.lines().collect();
    assert!(lines[0].ends_with(",skipped,'=model,input_note,\"a, b\""), "{lines:?}");
    assert!(lines[1].ends_with(",0,'=m1,fine,x"), "{lines:?}");

    let json = pipe(input, "check answers --keep =model --format json").json();
    assert_eq!(json[0]["=model"], "=m1");
    check_csv(input, "--keep seed").exits(2).says("no column \"seed\"");
}

#[test]
fn totals_may_be_by_several_columns() {
    let input = "group,name,board,moves\nA,Li,013425786,RDRD\nB,Li,013425786,R\nA,Li,123456708,R\n";
    let outcome = check_csv(input, "--by group,name").exits(1);
    assert_eq!(outcome.stdout, "group,name,answers,passed\nA,Li,2,2\nB,Li,1,0\n");
}

#[test]
fn each_student_may_have_their_own_exercises() {
    let folder = Folder::new();
    folder.write("set.csv", "name,board\nann,013425786\nbo,123456708\ncy,123450786\n");
    let class = "name,board,moves\nbo,013425786,RDRD\nann,013425786,RDRD\n";
    let outcome =
        folder.pipe(class, "check answers --assigned set.csv --by name --format csv").exits(2);
    assert_eq!(outcome.stdout, "name,answers,passed\nann,1,1\nbo,2,0\ncy,1,0\n");
}

#[test]
fn a_failing_row_shows_its_line_even_if_it_has_a_name() {
    let input = "id,board,moves\nann,013425786,RDRD\nbo,013425786,RRR\n";
    for flags in ["", "--by id"] {
        let outcome = pipe(input, &format!("check answers {flags}")).exits(1);
        assert!(outcome.printed_words().contains("bo illegal line 3: step 3"), "{outcome:#?}");
    }
}

#[test]
fn a_name_cannot_reorder_the_text_beside_it() {
    let rows = "id,board,moves\nann\u{202e},013425786,UU\nbo,\u{2067}12,R\n";
    for flags in ["", "--by id", "--keep id"] {
        let outcome = pipe(rows, &format!("check answers {flags}")).shows("ann\\u{202e}");
        assert!(!(outcome.stdout + &outcome.stderr).contains(['\u{202e}', '\u{2067}']));
    }
}

#[test]
fn a_length_beside_a_path_is_graded_and_an_added_text_is_pointed_out() {
    pipe("board,length,path\n013425786,99,RDRD\n", "check answers").exits(1);
    pipe("board,distance,completion\n013425786,4,UU\n", "check answers").exits(1);
    pipe("board,distance,gpt\n013425786,4,I do not know\n", "check answers")
        .says("\"gpt\" is not graded");
}

#[test]
fn a_bad_first_row_or_a_goal_that_is_cut_short_spoils_only_its_own_row() {
    let absent = pipe("ann,absent,none\nbo,013425786,RDRD\n", "check answers --format csv");
    assert_eq!(absent.column("verdict"), ["invalid", "optimal"]);
    let cut_short =
        pipe("board,target,moves\n013425786,1238047,RDRD\n", "check answers --format csv");
    assert_eq!(cut_short.column("verdict"), ["invalid"]);
}
