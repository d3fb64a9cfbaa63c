//! Tests how the library reads whole files of records. A **record** is a board with its id, goal
//! and answer.
//!
//! The reader decides the layout of a file once. After that, no row may be lost or misread.

use tilebase::{Goal, Notice, ReadOptions};

use super::reading::{BOARD_A, BOARD_B, pair_options, read_boards, read_contents};
use crate::support::{board, last_goal};

/// Checks the cases as [`check_records_with`] does, with the default options.
#[track_caller]
fn check_records(cases: &[(&str, &str)]) {
    check_records_with(&ReadOptions::default(), cases);
}

/// Each case is an input text, and the records that it should give. Asserts every case.
///
/// The expected records are separated by ` | `. Each has the form `id: start > goal = answer`, with
/// missing parts omitted. For an error, give the beginning of `error: message`. In both texts of a
/// case, `<A>` and `<B>` mean the boards [`BOARD_A`] and [`BOARD_B`].
#[track_caller]
fn check_records_with(options: &ReadOptions, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let text = text.replace("<A>", "123456708").replace("<B>", "123405786");
        let expected = expected.replace("<A>", BOARD_A).replace("<B>", BOARD_B);
        let expected: Vec<&str> = expected.split(" | ").collect();
        let found = read_contents(text.as_bytes(), options).records;
        assert_eq!(found.len(), expected.len(), "{text}\n{found:#?}");
        for (record, wanted) in found.iter().zip(expected) {
            let is_error = wanted.starts_with("error");
            let matches = if is_error { record.starts_with(wanted) } else { record == wanted };
            assert!(matches, "{text}\n{found:#?}");
        }
    }
}

#[test]
fn a_later_row_is_never_taken_for_a_new_header() {
    check_records(&[
        ("id,board,note\na,<A>,state\nb,,start\nid,board,note\nc,<B>,", "a: <A> | error | c: <B>"),
        (
            "\u{feff}id,board,时间（秒）\na,<A>,1\n\u{feff}id,board,时间（秒）\nc,<B>,2",
            "a: <A> | c: <B>",
        ),
    ]);
}

#[test]
fn columns_are_found_by_the_words_of_their_names() {
    check_records(&[
        ("Initial State;goal_state;Solution-Length\n<A>;<B>;3", "<A> > <B> = 3"),
        ("puzzle,StartBoard,target\n1,<A>,<B>\n2,<B>,7", "<A> > <B> | <B>"),
        ("scenario,state,cost,distance\n<B>,<A>,9,1", "<A> = 1"),
        ("Puzzle, week 3\nStart;;\nid;board;\na;<A>;", "a: <A>"),
    ]);
}

#[test]
fn numbered_columns_hold_tiles_unless_another_column_holds_the_board() {
    check_records(&[
        ("c3,c2,c1,c0\n3,0,2,1\n#N/A,0,2,1\n3E+00,0,2,1", "1 2/0 3 | error | 1 2/0 3"),
        (",0,1,2,3\n0,1,2,0,3", "0: 1 2/0 3"),
        ("s0,s1,s2,s3,g0,g1,g2,g3\n1,2,3,0,1,2,0,3", "1 2/3 0 > 1 2/0 3"),
        ("q1,q2,q3,q4,puzzle,Solution,Length\n1,2,3,0,<A>,L,1", "<A> = L"),
    ]);
}

#[test]
fn a_row_with_a_bad_goal_or_no_board_is_an_error_and_a_comment_is_skipped() {
    check_records(&[
        ("board,Goal State\n<A>,sprial", "error: the goal"),
        ("id,board,moves\n#5,absent\n# a note\nann,<A>,R", "error | ann: <A> = R"),
    ]);
}

#[test]
fn tile_columns_may_have_any_prefix_or_none() {
    check_records(&[
        ("pos0,pos1,pos2,pos3\n1,2,,3\n0,2,1,3", "1 2/0 3 | 0 2/1 3"),
        ("0,1,2,3,4,5,6,7,8,cost\n1,2,3,4,5,6,7,0,8,1", "<A> = 1"),
        ("s1,s2,s3,s4,goal1,goal2,goal3,goal4\n1,2,3,0,1,2,0,3", "1 2/3 0 > 1 2/0 3"),
    ]);
}

#[test]
fn markdown_aligned_and_one_column_tables_are_read() {
    check_records(&[
        ("| ID | Board |\n|:--|--:|\n| a | `<A>` |", "a: <A>"),
        ("id   board      moves\nann  <A>  R", "ann: <A> = R"),
        ("start\n<A>\n<B>", "<A> | <B>"),
    ]);
}

#[test]
fn a_table_with_no_column_of_boards_is_refused() {
    check_records(&[
        ("from,to\n<A>,<B>\n<B>,<A>", "error: line 1: no column is named"),
        (
            "distance,states\n0,1\n1,2\n2,4\n3,8\n4,16\n5,20\n6,39",
            "error: line 1: \"distance,states\" is not a board",
        ),
    ]);
}

#[test]
fn without_a_header_the_fields_around_a_board_are_its_id_and_its_answer() {
    check_records(&[
        ("ann,,R\nbo,123456608,R\ncy,<A>,R,start", "error | error: tile 6 | cy: <A> = R"),
        ("Week 3\nann <A> R L R\nbo <B> 2 17", "ann: <A> = R L R | bo: <B> = 2"),
        ("7 1 2 3 4 5 6 7 0 8\n9 1 2 3 4 0 5 7 8 6\n2 <A>", "7: <A> | 9: <B> | 2: <A>"),
        ("3) 1 2 3/4 5 6/7 0 8\n1) 1 2 3/4 0 5/7 8 6", "3: <A> | 1: <B>"),
        ("x\t\"1,2,3,4,5,6,7,0,8\"\t1", "x: <A> = 1"),
        ("ann,,\n#bo,<B>,R,D\ncy #2,<A>,R", "error | #bo: <B> = R,D | cy #2: <A> = R"),
        ("1 123 456 708\n2 123 405 786", "1: <A> | 2: <B>"),
        ("#1,<B>,R\ncy,<A>,R", "#1: <B> = R | cy: <A> = R"),
        ("#1,<B>,R\n<A>", "<A>"),
        ("1 2 3 4 5 6 7 0 8 8", "error: tile 8 appears twice"),
    ]);
}

#[test]
fn two_boards_on_a_line_are_a_start_and_a_goal_when_pairs_are_asked_for() {
    check_records_with(
        &pair_options(),
        &[("<A> <B>", "<A> > <B>"), ("1 2 3 4 5 6 7 0 8 1 2 3 4 0 5 7 8 6", "<A> > <B>")],
    );
}

#[test]
fn labels_say_which_board_is_the_start_and_which_the_goal() {
    check_records(&[
        ("Goal:\n1 2 3\n4 0 5\n7 8 6\nStart:\n1 2 3\n4 5 6\n7 0 8", "<A> > <B>"),
        ("Start\n<A>\nEnd\n<B>\nEND OF FILE", "<A> > <B>"),
        ("Initial state = <A>, Target: <B>\n目标状态：<A>\n初始状态：<B>", "<A> > <B> | <B> > <A>"),
        ("Start: <A>\nGoal: <B>\nStart: <B>", "<A> > <B> | error: this start has no goal"),
        ("Goal: <B>\n<A>\n<A>", "<A> > <B> | error: this start has no goal"),
        ("Start: <A>\n<B>", "<A> | <B>"),
        ("Start: <A>\nGoal: first", "<A> > 0 1 2/3 4 5/6 7 8"),
        ("<A>\nGoal: <B>", "<A> | error: this goal has no start"),
    ]);
}

#[test]
fn a_size_before_the_tiles_gives_the_shape() {
    check_records(&[
        ("3x3\n1 2 3 4\n5 6 7\n0 8\n2 x 2\n1 2 0 3", "<A> | 1 2/0 3"),
        (
            "4\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n0\n15",
            "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15",
        ),
        ("2x3\n145\n678", "2 0 3/1 4 5/6 7 8"),
    ]);
}

#[test]
fn a_hash_may_be_a_comment_or_the_blank_and_a_tile_may_be_a_decimal() {
    check_records(&[
        ("# 1\n1 2 3\n4 5 6\n# 7 8\n\n1 2 3 # 4\n4 5 6\n7 0 8", "1 2 3/4 5 6/0 7 8 | <A>"),
        ("1.0 2.000e+00\n0.0 3.", "1 2/0 3"),
    ]);
}

#[test]
fn a_grid_with_nine_tiles_in_a_row_is_one_board() {
    let one_line = last_goal("9x9").to_string();
    check_records(&[(&one_line.replace('/', "\n"), &one_line)]);
}

#[test]
fn a_goal_is_read_from_a_file_with_a_label() {
    let file: &[u8] = b"Goal:\n1 2\n0 3";
    assert_eq!(Goal::read(file).unwrap(), Goal::Board(board("1 2/0 3")));
}

#[test]
fn json_may_hold_boards_as_strings_lists_or_objects() {
    check_records(&[
        ("[\"<A>\", \"oops\", \"<B>\"]", "<A> | error | <B>"),
        ("[[[1,2,3],[4,5,6],[7,0,8]],\n [[1,2],[0,3]]]", "<A> | 1 2/0 3"),
        ("[\"<A>\",null,\"<B>\"]", "<A> | error | <B>"),
        ("[\"oops\",\"<B>\"]", "error | <B>"),
        ("{\"c8\":1,\"c9\":2,\"c10\":0,\"c11\":3}", "1 2/0 3"),
        ("[[1,2,3,4,5,0],[6,7,8,9,10,11]]", "1 2 3 4 5 0/6 7 8 9 10 11"),
        (
            "{\"id\": \"a\"}\n{\"id\": \"}\\\\\", \"state\": \"<A>\", \"more\": [{\n\"a\": 1},\n{}]}",
            "error | }\\: <A>",
        ),
        ("{\"name\": 1}\n{\"name\": 2}", "error: line 1: no column is named"),
    ]);
}

#[test]
#[ignore = "slow: reads a line of 6 MB"]
fn a_json_array_may_be_one_very_long_line() {
    let line = format!("[{}\"123456708\"]", "[1,2,3,4,5,6,7,0,8],".repeat(300_000));
    let boards = read_boards(line.as_bytes());
    assert_eq!(boards.iter().filter(|board| *board == BOARD_A).count(), 300_001);
}

#[test]
fn what_the_reader_skips_or_assumes_gives_one_notice() {
    let notices = |text: &str| read_contents(text.as_bytes(), &ReadOptions::default()).notices;
    assert_eq!(notices("My boards\nWeek 3\n123456708"), [Notice::Title("\"My boards\"".into())]);
    assert_eq!(
        notices("board,to\n123456708,123405786\n123456708,123405786"),
        [Notice::UnusedBoards("to".into())]
    );
    assert_eq!(notices("board,end\n123456708,10:30"), [Notice::NotAGoal("end".into())]);
    assert_eq!(notices("0,1,2,3,4,5,6,7,8\n123456708"), [Notice::CountingLine, Notice::TwoBoards]);
    assert_eq!(notices("# 8-puzzles\n3\n123456708\n123456708\n123456708"), []);
}
