//! Tests `generate`, which makes random boards. The exact boards for a given seed are tested in
//! `tests/cli/seeds.rs`.
//!
//! In the assertions, `says` looks for a text in standard error.

use crate::run::run;

/// Returns the `distance` column that `generate` prints with these arguments.
#[track_caller]
fn distances(args: &str) -> Vec<String> {
    run(&format!("generate {args} --seed 1 --format csv")).exits(0).column("distance")
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_run() {
    let first = run("generate 4x4 -n 3 --format csv").exits(0);
    let (_, after_flag) = first.stderr.split_once("--seed ").unwrap();
    let seed = after_flag.split_whitespace().next().unwrap();
    assert_eq!(run(&format!("generate 4x4 -n 3 --format csv --seed {seed}")).stdout, first.stdout);
}

#[test]
fn large_boards_get_their_distance_only_with_the_label_flag() {
    assert_eq!(distances("4x4 -n 3"), ["", "", ""]);
    assert_eq!(distances("5x5 -n 2 --scramble 4"), ["", ""]);
    assert_eq!(distances("5x5 -n 2 --scramble 4 --label"), ["4", "4"]);
}

#[test]
fn a_board_too_hard_to_label_points_to_the_beam_search() {
    run("generate 5x5 --label --max-nodes 100 --seed 1").exits(3).says("--algorithm beam");
}

#[test]
fn the_each_flag_draws_the_count_at_every_distance_in_order() {
    assert_eq!(distances("-n 2 --distance 5,max,10 --each"), ["5", "5", "10", "10", "31", "31"]);
}

#[test]
fn the_each_flag_notes_a_distance_with_too_few_boards() {
    run("generate -n 3 --distance 0,1 --each --seed 1").exits(0).says("fewer than 3");
}

#[test]
fn the_each_flag_needs_ranges_with_an_end_when_no_table_fits() {
    run("generate 4x4 --distance 5.. --each").exits(2).says("each range an end");
}

#[test]
fn a_wide_range_that_gives_only_near_boards_points_to_the_each_flag() {
    run("generate 4x4 -n 5 --distance 1..60 --seed 1").exits(0).says("--each");
}

#[test]
fn near_boards_of_the_4x4_are_drawn_with_no_warning() {
    let outcome = run("generate 4x4 -n 3 --distance 17 --seed 1 --format csv").exits(0);
    assert_eq!(outcome.column("distance"), ["17"; 3]);
    // On a slow machine, the program may print progress lines. It must print no other message.
    assert!(outcome.stderr.lines().all(|line| line.starts_with("progress: ")), "{outcome:#?}");
}

#[test]
fn a_distance_beyond_the_radius_of_the_4x4_is_refused() {
    run("generate 4x4 --distance 81").exits(2).says("farther than 80");
}
