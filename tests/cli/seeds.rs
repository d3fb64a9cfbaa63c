//! Tests that `generate --seed 1` gives exactly the expected boards, for each way of sampling.
//!
//! tilebase promises that a seed gives the same boards in every release. So if a test here fails,
//! fix the program. Never change the expected boards.

use crate::run::run;

/// Asserts that `generate` prints these boards for the seed 1, on one thread and on three.
#[track_caller]
fn assert_generates(args: &str, boards: &str) {
    for threads in [1, 3] {
        run(&format!("generate {args} --seed 1 --threads {threads}")).exits(0).prints(boards);
    }
}

/// Calls [`assert_generates`] with `--style packed`, which writes each board without separators.
#[track_caller]
fn assert_packed(args: &str, boards: &str) {
    assert_generates(&format!("{args} --style packed"), boards);
}

#[test]
fn solvable_boards_keep_their_seed() {
    assert_packed("-n 2", "263541870 630714582");
    assert_packed("4x4 -n 2", "9D6C803F2A4751BE 0B8416E2C73D9FA5");
    assert_generates("3x7", "15 4 20 13 14 6 19/18 8 1 12 9 17 3/2 7 0 5 10 11 16");
}

#[test]
fn unsolvable_boards_keep_their_seed() {
    assert_packed("-n 2 --unsolvable", "163542870 630724581");
    assert_packed("4x4 -n 2 --unsolvable", "9D6C803F1A4752BE 0B8426E1C73D9FA5");
    assert_generates("3x7 --unsolvable", "15 4 20 13 14 6 19/18 8 2 12 9 17 3/1 7 0 5 10 11 16");
}

#[test]
fn scrambled_boards_keep_their_seed() {
    assert_packed("-n 2 --scramble 25", "704251836 523876401");
    assert_packed("4x4 -n 2 --scramble 25 --metric multi", "1362D954A0E87BFC 01325CE7BD849A6F");
}

#[test]
fn one_range_drawn_from_a_full_table_keeps_its_seed() {
    assert_packed("2x5 -n 2 --distance 30..32", "3046915728 3540217698");
    assert_packed("-n 2 --distance max", "867254301 647850321");
    assert_packed("-n 2 --distance 12 --metric multi", "735816402 735201846");
}

#[test]
fn one_range_drawn_from_the_first_layers_keeps_its_seed() {
    assert_packed("4x4 -n 2 --distance 10..12", "1234AE68570B9DFC 5123708496ACDEBF");
}

#[test]
fn one_range_proved_by_search_keeps_its_seed() {
    assert_packed("4x4 --distance 30", "1B6250479E38ADFC");
    assert_packed("4x4 -n 2 --distance 28..32", "2D14503697F8AECB 16275EB49D38AF0C");
    assert_packed("4x4 -n 2 --distance 17 --metric multi", "148392675BC0DAEF 72B4305E16C8A9DF");
}

#[test]
fn several_ranges_drawn_from_a_full_table_keep_their_seed() {
    assert_packed("-n 4 --distance 5,10..11,28", "857201364 540267381 036148725 416302758");
    assert_packed("-n 4 --distance 1..3,max", "647850321 123460758 120453786 123046758");
}

#[test]
fn several_ranges_drawn_from_the_first_layers_keep_their_seed() {
    assert_packed(
        "4x4 -n 4 --distance 6,8..9",
        "0234167859BCDAEF 013452689A7CDEBF 12346E7850AB9DFC 1234568B09A7DEFC",
    );
    assert_packed(
        "4x4 -n 3 --distance 3,5..6 --metric multi",
        "1234578B96ACD0EF 170352B496A8DEFC 123467805ABC9DEF",
    );
}

#[test]
fn several_ranges_partly_proved_by_search_keep_their_seed() {
    assert_packed(
        "4x4 -n 4 --distance 12,30..31",
        "12345680AB7E9DFC 12B750639A84DEFC E2539674D0B8A1FC 5163BE2A984C7DF0",
    );
}

#[test]
fn each_distance_drawn_from_a_full_table_keeps_its_seed() {
    assert_packed(
        "-n 2 --distance 5,max,10 --each",
        "123085476 102463758 036148725 416302758 647850321 867254301",
    );
    assert_packed(
        "-n 2 --distance 0..2 --each",
        "123456780 123456708 123450786 120453786 123456078",
    );
    assert_packed(
        "-n 2 --distance 7,20 --each --goal spiral",
        "203145876 813025746 048351726 420167385",
    );
    assert_packed(
        "-n 2 --distance 4,9 --each --metric multi",
        "130425786 412753806 205734816 412870635",
    );
}

#[test]
fn each_distance_drawn_from_the_first_layers_keeps_its_seed() {
    assert_packed(
        "4x4 -n 2 --distance 6,12 --each",
        "0234167859BCDAEF 013452689A7CDEBF 12345680AB7E9DFC 12B750639A84DEFC",
    );
}

#[test]
fn each_distance_partly_proved_by_search_keeps_its_seed() {
    assert_packed(
        "4x4 -n 2 --distance 8,32 --each",
        "1234568B09A7DEFC 0124573896ABDEFC 3A82165479BCD0EF 2486A03F15C79DEB",
    );
}
