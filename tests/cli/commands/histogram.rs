//! Tests `histogram`, which counts the boards at each distance. With `-i`, the command instead
//! checks whether a user's boards could come from a fair shuffle.
//!
//! In the assertions, `shows` looks for a text in standard output. `says` looks for a text in
//! standard error.

use crate::run::{Folder, Outcome, pipe, run};

#[test]
fn a_depth_limit_gives_the_first_rows_of_the_whole_histogram_by_any_method() {
    let folder = Folder::new();
    folder.run("build 2x4 -o t.tb").exits(0);
    let whole = folder.run("histogram 2x4 --format csv").column("states");
    let radius = 36;
    for method in ["", "--work-dir w", "--table t.tb"] {
        for depth in [0, 9, radius, 99] {
            let args = format!("histogram 2x4 --max-depth {depth} {method} --format csv");
            let states = folder.run(&args).exits(0).column("states");
            assert_eq!(states, whole[..=depth.min(radius)], "{args}");
        }
    }
}

#[test]
fn above_20_cells_the_first_rows_are_counted_without_the_work_folder() {
    let outcome = run("histogram 6x6 --max-depth 3 --work-dir w").exits(0).says("beyond 20 cells");
    assert!(outcome.stdout.ends_with("total 17 within 3 moves\n"), "{outcome:#?}");
}

#[test]
fn too_little_memory_exits_3() {
    run("histogram 4x4 --max-memory 1GiB").exits(3).says("GiB of memory, and 1.0 GiB is");
    run("histogram 16x16").exits(3).says("memory");
}

#[test]
fn a_count_that_is_too_large_names_the_flags_that_could_help() {
    run("histogram 3x6").exits(3).says("--work-dir").says("--max-depth").says("--dry-run");
    run("histogram 5x5").exits(3).says("--max-depth");
}

#[test]
fn an_unreadable_memory_size_is_refused_with_an_example() {
    run("histogram --max-memory lots").exits(2).says("4GiB");
}

#[test]
fn flags_that_make_no_sense_together_are_refused() {
    for flags in [
        "--ranks 2",
        "--checkpoint-every 1",
        "--work-dir w --checkpoint-every -1",
        "--farthest f --max-depth 3",
    ] {
        run(&format!("histogram {flags}")).exits(2);
    }
}

/// Returns the boards that `generate` prints for the seed 1.
fn generated(args: &str) -> String {
    run(&format!("generate {args} --seed 1")).exits(0).stdout
}

/// Adds up a CSV column of decimal numbers, and rounds the sum to a whole number.
fn rounded_sum(outcome: &Outcome, column: &str) -> u32 {
    let sum: f64 = outcome.column(column).iter().map(|cell| cell.parse::<f64>().unwrap()).sum();
    sum.round() as u32
}

#[test]
fn fairly_shuffled_boards_show_no_bias() {
    let folder = Folder::new();
    folder.run("generate -n 2000 --seed 1 -o fair.txt").exits(0);
    let outcome = folder.run("histogram -i fair.txt --format csv").exits(0).says("no sign of bias");
    assert_eq!(rounded_sum(&outcome, "boards"), 2000);
    assert_eq!(rounded_sum(&outcome, "expected"), 2000);
}

#[test]
fn boards_that_are_too_near_the_goal_are_found_biased() {
    let folder = Folder::new();
    folder.run("generate -n 2000 --seed 1 --distance ..22 -o near.txt").exits(0);
    folder.run("histogram -i near.txt --format csv").exits(1).says("biased");
}

#[test]
fn one_unsolvable_board_fails_a_shuffler() {
    pipe("123456870\n123456708\n", "histogram -i - --format csv").exits(1).says("1 unsolvable");
    let large_boards = generated("5x5 -n 200") + &generated("5x5 --unsolvable");
    pipe(large_boards, "histogram -i -").exits(1).shows("201 boards, 1 unsolvable");
}

#[test]
fn the_last_line_is_the_whole_verdict() {
    let last_line =
        |boards: String| pipe(boards, "histogram -i -").stdout.lines().last().unwrap().to_owned();
    assert_eq!(last_line(generated("-n 500")), "no sign of bias");
    let half_unsolvable = generated("-n 500") + &generated("-n 500 --unsolvable");
    assert_eq!(last_line(half_unsolvable), "not a fair shuffle: 500 boards are unsolvable");
    assert_eq!(
        last_line(generated("5x5 -n 40").repeat(2)),
        "not a fair shuffle: 40 repeated boards, where chance gives 0.0"
    );
}

#[test]
fn fair_boards_too_large_for_a_table_are_tested_by_their_means() {
    let outcome = pipe(generated("5x5 -n 200"), "histogram -i - --format csv");
    assert_eq!(outcome.exits(0).says("no sign of bias").column("expected")[..2], ["76", "23.04"]);
}

#[test]
fn short_scrambles_too_large_for_a_table_are_found_biased() {
    let boards = generated("4x4 -n 50 --scramble 31");
    pipe(boards, "histogram -i - --max-memory 1GiB").exits(1).shows("biased");
}
