//! Tests `compare`, which runs several searches on the same boards.
//!
//! In the assertions, `says` looks for a text in standard error.

use crate::run::{pipe, run};

#[test]
fn a_list_of_weights_multiplies_only_the_searches_that_take_a_weight() {
    let outcome =
        run("compare 724506831 --algorithm bfs,astar,greedy --weight 1,2 --format csv").exits(0);
    assert_eq!(outcome.column("algorithm"), ["bfs", "astar", "astar", "greedy"]);
    assert_eq!(outcome.column("weight"), ["", "1", "2", ""]);
}

#[test]
fn the_each_flag_prints_every_run_as_solve_would() {
    let boards = "id,board\na,013425786\nb,12345678x9\nc,123456870\n";
    let compared = pipe(boards, "compare --each --weight 1,2 --format csv").exits(2);
    assert_eq!(compared.column("weight"), ["1", "2"].repeat(3));

    let solved = pipe(boards, "solve --weight 2 --format csv");
    let header = solved.stdout.lines().next().unwrap();
    for column in header.split(',') {
        let of_weight_2 = compared.column(column).into_iter().skip(1).step_by(2);
        assert!(of_weight_2.eq(solved.column(column)), "{column}");
    }
}

#[test]
fn a_sample_gives_the_same_results_on_any_number_of_threads() {
    let args = "compare --size 2x4 --sample 5 --seed 7 --format csv";
    let one_thread = run(&format!("{args} --threads 1")).exits(0);
    let three_threads = run(&format!("{args} --threads 3")).exits(0);
    assert_eq!(one_thread.stdout, three_threads.stdout);
    assert_eq!(one_thread.column("boards")[..5], ["1", "2", "3", "5", "5"]);
}

#[test]
fn a_sample_too_large_for_a_table_says_how_far_it_went() {
    let outcome = run("compare --size 5x5 --sample 2 --algorithm astar --seed 1 --format csv")
        .exits(0)
        .says("sampled up to distance");
    assert!(outcome.column("distance").len() > 10);
}

#[test]
fn a_sample_of_the_4x4_stops_at_the_depth_limit() {
    let args =
        "compare --size 4x4 --sample 5 --max-depth 4 --algorithm astar --seed 1 --format csv";
    assert_eq!(run(args).exits(0).column("optimal"), ["1", "2", "4", "5", "5"]);
}
