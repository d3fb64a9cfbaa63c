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
