//! Tests how the form of a file is settled from its first lines, and the less common ways to write
//! a board.

use tilebase::{Encoding, Mistake, Notice, ReadOptions, Reader};

use super::reading::{BOARD_A, BOARD_B, Contents, pair_options, read_at_once, read_boards_with};
use crate::support::{Random, shape};

/// Reads `text` as a file. In the text, `<A>` and `<B>` mean the boards [`BOARD_A`] and
/// [`BOARD_B`].
fn read_with(text: &str, options: &ReadOptions) -> Contents {
    let text = text.replace("<A>", "123456708").replace("<B>", "123405786");
    let mut contents = read_at_once(text.as_bytes(), options);
    for record in &mut contents.records {
        *record = record.replace(BOARD_A, "<A>").replace(BOARD_B, "<B>");
    }
    contents
}

fn read(text: &str) -> Contents {
    read_with(text, &ReadOptions::default())
}

/// Each case is a text, and its records with ` | ` between them. Any error is written as `error`.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let records = read(text).records;
        let short =
            records.iter().map(|record| if record.starts_with("error") { "error" } else { record });
        assert_eq!(short.collect::<Vec<_>>().join(" | "), *expected, "{text}\n{records:#?}");
    }
}

#[test]
fn rows_above_a_header_are_kept_if_they_fit_its_columns() {
    check(&[("ann,<A>,U\nid,board,moves\nbo,<B>,R", "ann: <A> = U | bo: <B> = R")]);
}

#[test]
fn a_title_that_looks_like_a_record_is_skipped() {
    check(&[
        ("CS 3120\nid,board,moves\nann,<A>,R", "ann: <A> = R"),
        ("CS 3120\n<A>\n<B>", "<A> | <B>"),
        ("CS 3120\nann <A>\nbo <B>", "ann: <A> | bo: <B>"),
        ("CS 3120\nann,<A>", "ann: <A>"),
        ("Example: 283104765\nid,board\n1,<A>", "1: <A>"),
        ("Example: 283104765\n<A>\n<B>", "<A> | <B>"),
        ("For example:\n2 8 3\n1 0 4\n7 6 5\n\nid,board\n1,<A>", "1: <A>"),
        ("2026-12-01\n<A>", "<A>"),
        ("Start, week 3\nname,board\nann,<A>", "<A>"),
        ("a 1230\nb 1203", "a: 1 2/3 0 | b: 1 2/0 3"),
    ]);
    assert_eq!(read("CS 3120\n<A>").notices, [Notice::Title("\"CS 3120\"".into())]);
}

#[test]
fn a_bad_first_record_keeps_its_row_and_spoils_no_other() {
    check(&[
        ("ann,1 2 3/4 5 6/0 8\nbo,<A>\ncy,<B>", "error | bo: <A> | cy: <B>"),
        ("ann;<B>\nbo,<A>\ncy,<B>", "error | bo: <A> | cy: <B>"),
        ("ann,absent,RD\nbo,<A>,R", "error | bo: <A> = R"),
        ("<B>\nbo,<A>\ncy,<B>", "<B> | bo: <A> | cy: <B>"),
        (
            "9 1 2 3 4 5 6 7 8 0\n10 1 2 3 4 5 6 7 0 8\n11 <B>",
            "9: 1 2 3/4 5 6/7 8 0 | 10: <A> | 11: <B>",
        ),
        ("board\": \"<A>\"}\n{\"board\": \"<B>\"}", "error | <B>"),
        ("[[1, 2], [1,2,3,4,5,6,7,0,8]]", "error | <A>"),
    ]);
}

#[test]
fn a_later_header_begins_a_new_table() {
    check(&[
        ("id,board,goal\na,<A>,last\nid,goal,board\nb,<A>,<B>", "a: <A> | b: <B> > <A>"),
        ("name,board\nx,<A>\nboard,name\n<B>,y", "<A> | <B>"),
        ("id,board\na,<A>\nboard;moves\n<B>;RD", "a: <A> | <B> = RD"),
        ("<A>\nid,board\nb,<B>", "<A> | b: <B>"),
        ("a,<A>\nb,<A>\nc,<A>\nboard,id\n<B>,d", "a: <A> | b: <A> | c: <A> | d: <B>"),
    ]);
}

#[test]
fn headings_of_cases_are_skipped_but_hidden_boards_keep_their_rows() {
    check(&[
        ("Case 1:\n1 2 3\n4 5 6\n7 0 8\n\nCase #2:\n<B>\nTest 3\n<A>", "<A> | <B> | <A>"),
        ("board,note\n<A>,a\n#########,b\n##########\n<B>,c", "<A> | error | <B>"),
    ]);
}

#[test]
fn a_column_is_the_goal_only_on_evidence_and_with_a_notice() {
    check(&[
        ("board,end\n<A>,1230\n<B>,1735467890", "<A> | <B>"),
        ("board,moves,end_state\n<A>,R,solved", "<A> = R"),
        ("start,end\n<A>,<B>\n<A>,12340578", "<A> > <B> | error"),
    ]);
    assert_eq!(read("start,end\n<A>,<B>").notices, [Notice::GoalColumn("end".into())]);
    assert_eq!(read("start,goal_state\n<A>,<B>").notices, []);
}

#[test]
fn a_column_that_may_show_where_the_answers_ended_stops_the_reading() {
    let text = "board,moves,final\n123456708,U,123406758\n";
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    assert!(reader.batch().is_err());
    assert_eq!(reader.mistake(), Some(&Mistake::UnclearGoal("final".into())));

    let mut options = ReadOptions::default();
    options.columns = "goal=none".parse().unwrap();
    assert_eq!(read_with(text, &options).records, ["<A> = U"]);
    options.columns = "goal=final".parse().unwrap();
    assert_eq!(read_with(text, &options).records, ["<A> > 1 2 3/4 0 6/7 5 8 = U"]);
}

#[test]
fn the_export_of_a_web_form_is_read() {
    check(&[("Timestamp,Name,Your board,Your answer\n12/1/2026 10:00:00,Ann,<A>,R", "<A> = R")]);
}

#[test]
fn a_list_that_reads_in_two_ways_says_which_it_took_unless_other_lines_decide() {
    let contents = read("2 8 3 1 0 4 7 6 5 2");
    assert_eq!(contents.records, ["2: 8 3 1/0 4 7/6 5 2"]);
    assert_eq!(contents.notices, [Notice::TwoReadings]);
    check(&[("1 2 3 4 5 6 7 0 8 1\n1 2 3 4 0 5 7 8 6 2", "<A> = 1 | <B> = 2")]);
}

#[test]
fn boards_that_seem_to_be_pairs_get_a_notice() {
    let unreachable_pairs = "283104765\n123804765\n283164705\n123804765\n";
    assert_eq!(read(unreachable_pairs).notices, [Notice::MayBePairs]);
    assert_eq!(read("2\n<A>\n<B>\n<A>\n<B>").notices, [Notice::MayBePairs]);
    assert_eq!(read("<A>\n<B>\n<A>\n<B>").notices, []);

    assert_eq!(read("3\n<A>\n<B>").notices, [Notice::TwoBoards]);
    assert_eq!(read_with("3\n<A>\n<B>", &pair_options()).records, ["<A> > <B>"]);
}

#[test]
fn tiles_may_be_letters() {
    check(&[
        ("ABC/DEF/G_H", "<A>"),
        ("abcd.eghf", "<B>"),
        ("A B C\nD E F\nG x H\nABC\nD_E\nGHF", "<A> | <B>"),
        ("id,board\nann,ABC/DEF/G_H", "ann: <A>"),
        ("ann,ABC/DEF/G_H", "ann: <A>"),
        ("DATA\nABCDEFG_H\nABCDEFG_G", "<A> | error"),
    ]);
    let records = read("ABCDE/FGHIJ/KLMNO/PQRST/UVW_X").records;
    assert!(records[0].ends_with("21 22 23 0 24"), "{records:?}");
}

#[test]
fn a_wrapper_or_a_size_may_stand_in_front() {
    check(&[
        ("Array([[1, 2, 3],\n       [4, 5, 6],\n       [7, 0, 8]], dtype=int32)", "<A>"),
        ("3x3:1,2,3,4,5,6,7,0,8\n(3x3) <B>\n2x2: 1 2 0 3", "<A> | <B> | 1 2/0 3"),
        ("3x2: 4 1 2/5 0 3", "4 1 2/5 0 3"),
        ("(2x3)(145)(678)", "2 0 3/1 4 5/6 7 8"),
        ("4x4:<A>", "error"),
    ]);
}

#[test]
fn a_size_in_front_that_is_not_square_needs_the_option() {
    let text = "8x2:1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15";
    let mut options = ReadOptions::default();
    assert_eq!(options.parse(text).mistake(), Some(&Mistake::UnclearSize(8, 2)));
    options.size = Some(shape("2x8"));
    assert_eq!(options.parse(text).puzzle.unwrap().shape(), shape("2x8"));
}

#[test]
fn a_short_board_is_told_how_many_cells_its_size_needs() {
    let mut options = ReadOptions::default();
    options.size = Some(shape("3x3"));
    for text in ["(0, 1, 3, 4, 2, 7, 8, 6)", "0134278", "0 1 3/4 2 5/7 8", "1 2 3", "1 2 3 4 5 0"] {
        let found = read_boards_with(text.as_bytes(), &options);
        assert!(found[0].contains("9 cells"), "{text}: {found:?}");
    }
}

#[test]
fn encodings_may_have_the_names_that_python_gives_them() {
    let names = [
        ("latin-1", "windows-1252"),
        ("cp936", "GBK"),
        ("cp932", "Shift_JIS"),
        ("cp949", "EUC-KR"),
        ("utf_8_sig", "UTF-8"),
        ("utf-16-le", "UTF-16LE"),
    ];
    for (name, standard_name) in names {
        assert_eq!(name.parse::<Encoding>().unwrap().to_string(), standard_name);
    }
}

/// A way to write a file. `ID` stands for the id of a record, and `BOARD` for its board.
#[derive(Clone, Copy)]
struct Layout {
    header: &'static str,
    record: &'static str,
    between_cells: &'static str,
    between_rows: &'static str,
}

const fn layout(
    header: &'static str,
    record: &'static str,
    cells: &'static str,
    rows: &'static str,
) -> Layout {
    Layout { header, record, between_cells: cells, between_rows: rows }
}

const LAYOUTS: [Layout; 13] = [
    layout("", "BOARD", "", ""),
    layout("", "BOARD", " ", " "),
    layout("", "BOARD", " ", "/"),
    layout("", "BOARD\n", " ", "\n"),
    layout("", "[[BOARD]]", ", ", "], ["),
    layout("", "sID,BOARD", "", ""),
    layout("", "sID;BOARD;RD", " ", "/"),
    layout("", "1ID BOARD", " ", " "),
    layout("", "1ID\tBOARD\t7", ",", ","),
    layout("", "BOARD,7", "", ""),
    layout("name,board\n", "sID,BOARD", " ", " "),
    layout("c0,c1,c2,c3,c4,c5,c6,c7,c8\n", "BOARD", ",", ","),
    layout("", "{\"id\": ID, \"board\": \"BOARD\"}", "", ""),
];

fn write_record(layout: Layout, id: usize, rows: &[Vec<String>]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| row.join(layout.between_cells)).collect();
    layout
        .record
        .replace("BOARD", &rows.join(layout.between_rows))
        .replace("ID", &(id + 1).to_string())
        + "\n"
}

/// Makes a typing error in the cells of a 3x3 board.
fn mistype(random: &mut Random, rows: &mut [Vec<String>]) {
    let row = random.below(3);
    let column = random.below(3);
    let other_tile = rows[(row + 1) % 3][column].clone();
    match random.below(4) {
        0 => rows[row][column] = other_tile,
        1 => rows[row][column] = "o".into(),
        2 => drop(rows[row].remove(column)),
        _ => rows[row].insert(column, other_tile),
    }
}

#[test]
fn one_bad_record_changes_no_other_row_wherever_it_stands() {
    let mut random = Random::new();
    for _ in 0..1500 {
        let layout = random.choose(&LAYOUTS);
        let count = random.within(3..=6);
        let bad = random.below(count);
        let title = random.choose(&["", "", "My boards\n", "# a comment\n"]);
        let mut clean = format!("{title}{}", layout.header);
        let mut spoiled = clean.clone();
        for id in 0..count {
            let board = random.board(shape("3x3"));
            let mut rows: Vec<Vec<String>> = board
                .tiles()
                .chunks(3)
                .map(|row| row.iter().map(u8::to_string).collect())
                .collect();
            clean += &write_record(layout, id, &rows);
            if id == bad {
                mistype(&mut random, &mut rows);
            }
            spoiled += &write_record(layout, id, &rows);
        }

        let mut expected = read(&clean).records;
        let mut found = read(&spoiled).records;
        assert!(
            expected.iter().all(|record| !record.starts_with("error")),
            "{clean}\n{expected:#?}"
        );
        assert_eq!(found.len(), count, "{spoiled}\n{found:#?}");
        expected.remove(bad);
        found.remove(bad);
        assert_eq!(found, expected, "{spoiled}");
    }
}
