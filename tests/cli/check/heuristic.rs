//! Tests `check heuristic`, which compares a heuristic with the true distances. The heuristic is
//! either built in, or given as a CSV file of values.
//!
//! In the assertions, `shows` looks for a text in standard output. `says` looks for a text in
//! standard error.

use crate::run::{pipe, run};

#[test]
fn manhattan_distance_that_counts_the_blank_is_neither_admissible_nor_consistent() {
    let outcome = run("check heuristic --heuristic manhattan --count-blank --format csv").exits(1);
    assert_eq!(outcome.column("overestimates"), ["4650"]);
    assert_eq!(outcome.column("inconsistent"), ["136080"]);
}

#[test]
fn a_size_too_large_for_a_table_is_sampled_and_the_result_says_so() {
    let check = "check heuristic --size 5x5 --heuristic manhattan --sample 20 --seed 1";
    run(check).exits(0).says("sampled 20 boards").shows("admissible on these");
    run(&format!("{check} --count-blank")).exits(1);
}

#[test]
fn a_table_of_values_may_have_decimal_commas_and_only_a_few_boards() {
    let values = "board;h\n123456780;0\n123456708;1,5\n123456078;\n";
    let outcome = pipe(values, "check heuristic --format csv").exits(1).says("2 of 181,440");
    let expected = "2,1,1,-0.25,1 2 3/4 5 6/7 0 8,0.25,0.3536,0.5,,1";
    assert_eq!(outcome.stdout.lines().last(), Some(expected));
}

#[test]
fn a_table_with_no_column_of_values_is_refused() {
    pipe("board\n123456780\n", "check heuristic").exits(2).says("h columns");
}

/// Heuristic values for two boards that are not neighbours. The first value is 3 above the board's
/// distance, and the second value is 3 below.
const OPPOSITE_ERRORS: &str = "board,h\n123456708,4\n867254301,28\n";

#[test]
fn errors_that_cancel_in_the_mean_show_in_the_other_figures() {
    pipe(OPPOSITE_ERRORS, "check heuristic").exits(1).shows("mean absolute error 3.00");
    let outcome = pipe(OPPOSITE_ERRORS, "check heuristic --format csv").exits(1);
    assert_eq!(outcome.column("mean_error"), ["0"]);
    assert_eq!(outcome.column("mae"), ["3"]);
    assert_eq!(outcome.column("rmse"), ["3"]);
    assert_eq!(outcome.column("worst_overestimate"), ["3"]);
}

#[test]
fn consistency_is_not_claimed_when_no_two_boards_are_neighbours() {
    pipe(OPPOSITE_ERRORS, "check heuristic").exits(1).shows("consistency not tested");
    let outcome = pipe(OPPOSITE_ERRORS, "check heuristic --format csv").exits(1).says("not tested");
    assert_eq!(outcome.column("pairs"), ["0"]);
    assert_eq!(outcome.column("best_move_accuracy"), [""]);
}
