//! Tests `solve`, which finds a path for each board. A **beam** is a beam search, which finds a
//! path at any size, but usually not the shortest path.
//!
//! In the assertions, `shows` looks for a text in standard output. `says` looks for a text in
//! standard error.

use crate::run::{Folder, Outcome, pipe, run};

/// Returns the `moves` column that `solve` prints with these arguments.
#[track_caller]
fn paths(args: &str) -> Vec<String> {
    run(&format!("solve {args} --format csv")).exits(0).column("moves")
}

#[test]
fn the_order_flag_chooses_among_shortest_paths() {
    assert_eq!(paths("564178023 --goal 756804123 --order DLRU"), ["URRULLDR"]);
}

#[test]
fn the_letters_flag_can_name_the_moves_of_the_tiles() {
    assert_eq!(paths("013425786 --letters tile"), ["LULU"]);
}

#[test]
fn a_solved_board_has_an_empty_path() {
    assert_eq!(paths("123456780 --algorithm bfs"), [""]);
}

#[test]
fn the_all_paths_flag_gives_a_row_for_each_shortest_path() {
    assert_eq!(paths("867254301 --all-paths").len(), 40);
}

#[test]
fn a_long_path_is_shortened_unless_all_its_steps_are_asked_for() {
    let dfs = "solve 216408753 --goal spiral --algorithm dfs";
    let shortened = run(dfs).exits(0).shows("46,702 moves; optimal is 18");
    assert!(shortened.stdout.lines().count() < 30, "{shortened:#?}");
    assert!(run(&format!("{dfs} --steps")).stdout.contains("23456 "));
}

#[test]
fn a_search_that_meets_a_limit_gives_its_bound_and_exits_3() {
    let outcome = run("solve 867254301 --algorithm bfs --max-nodes 1000 --format csv")
        .exits(3)
        .says("--max-nodes");
    assert_eq!(outcome.column("status"), ["limit"]);
    assert_eq!(outcome.column("distance"), ["31"]);
    assert_eq!(outcome.column("lower_bound"), ["10"]);
    assert_eq!(outcome.column("length"), [""]);
}

#[test]
fn a_board_too_large_for_the_heuristic_spoils_only_its_own_row() {
    let boards = run("generate 6x6 --distance 3 --seed 1").stdout + "123456708\n";
    for (heuristic, exit_code, status) in [("patterns", 2, "invalid"), ("exact", 3, "limit")] {
        let outcome = pipe(&boards, &format!("solve --heuristic {heuristic} --format csv"));
        assert_eq!(outcome.exits(exit_code).says("line 1").column("status"), [status, "ok"]);
    }
}

#[test]
fn a_trace_has_a_row_for_each_expansion() {
    let folder = Folder::new();
    folder.run("solve 123405786 --weight 1.5 --trace steps.csv").exits(0);
    let expected = "step,board,parent,g,h,f,open,closed\n\
                    1,1 2 3/4 0 5/7 8 6,,0,2,3,4,1\n\
                    2,1 2 3/4 5 0/7 8 6,1 2 3/4 0 5/7 8 6,1,1,2.5,5,2\n";
    assert_eq!(folder.read("steps.csv"), expected);
}

#[test]
fn a_trace_and_the_lists_need_a_classic_search() {
    run("solve 123405786 --trace steps.csv").exits(2).says("--algorithm");
    run("solve 123456708 --lists").exits(2).says("--algorithm");
}

#[test]
fn the_open_and_closed_lists_are_printed_up_to_the_goal() {
    let outcome =
        run("solve 283164705 --goal spiral --heuristic misplaced --lists --format csv").exits(0);
    let taken = outcome.column("taken");
    assert_eq!(taken[6], "1 2 3/8 0 4/7 6 5");
    assert_eq!(outcome.column("closed")[6], taken.join("; "));
    let first_open_list = "2 8 3/1 0 4/7 6 5; 2 8 3/1 6 4/7 5 0; 2 8 3/1 6 4/0 7 5";
    assert_eq!(outcome.column("open")[0], first_open_list);
}

#[test]
fn the_lists_of_a_long_search_are_shortened() {
    let outcome = run("solve 216408753 --goal spiral --algorithm bfs --lists")
        .exits(0)
        .shows("22,889 steps left out")
        .shows("18 moves");
    assert!(outcome.stdout.lines().count() < 400);
}

/// Runs `solve` on two random 3x12 boards. No search can find a shortest path for such boards.
fn solve_large_boards(flags: &str) -> Outcome {
    let folder = Folder::new();
    folder.run("generate 3x12 --goal spiral -n 2 --seed 1 -o b.csv").exits(0);
    folder.run(&format!("solve -i b.csv {flags}"))
}

#[test]
fn a_beam_gives_a_large_board_a_path_and_a_lower_bound_but_no_distance() {
    let solved = solve_large_boards("--width 50 --format csv").exits(0);
    assert_eq!(solved.column("algorithm"), ["beam"; 2]);
    assert_eq!(solved.column("distance"), [""; 2]);
    for (bound, length) in solved.numbers("lower_bound").into_iter().zip(solved.numbers("length")) {
        assert!((100..length).contains(&bound), "{solved:#?}");
    }
}

#[test]
fn a_beams_paths_pass_check_answers() {
    let solved = solve_large_boards("--width 50 --format csv").exits(0);
    let graded = pipe(solved.stdout, "check answers --allow-longer --format csv").exits(0);
    assert_eq!(graded.column("verdict"), ["reached"; 2]);
}

#[test]
fn a_batch_as_text_prints_the_same_paths_as_csv() {
    let csv = solve_large_boards("--width 50 --format csv").exits(0);
    let text = solve_large_boards("--width 50").exits(0);
    assert_eq!(text.stdout.lines().next().unwrap(), csv.column("moves")[0]);
}

#[test]
fn a_beam_needs_a_positive_width_and_has_no_trace() {
    solve_large_boards("--width 0").exits(2).says("from 1 to");
    solve_large_boards("--algorithm beam --trace t.csv").exits(2).says("astar");
}

/// Runs a beam search of width 500 on four random 8x8 boards.
fn solve_8x8_boards(flags: &str) -> Outcome {
    let boards = run("generate 8x8 -n 4 --seed 1").stdout;
    pipe(boards, &format!("solve --width 500 --format csv {flags}"))
}

fn check_beam_limits_ignore_the_threads(memory: &str) {
    let limits = format!("--metric multi --max-memory {memory} --max-nodes 3000000");
    let one_thread = solve_8x8_boards(&format!("{limits} --threads 1"));
    let four_threads = solve_8x8_boards(&format!("{limits} --threads 4"));
    assert_eq!(one_thread.stdout, four_threads.stdout);
}

#[test]
fn a_beam_in_4_mib_gives_the_same_results_on_any_number_of_threads() {
    check_beam_limits_ignore_the_threads("4MiB");
}

#[test]
#[ignore = "slow: searches up to 24 million nodes"]
fn a_beam_in_8_mib_gives_the_same_results_on_any_number_of_threads() {
    check_beam_limits_ignore_the_threads("8MiB");
}

#[test]
fn a_beam_that_meets_a_node_limit_suggests_a_smaller_width_and_not_a_beam() {
    let outcome = solve_8x8_boards("--max-nodes 10").exits(3).says("smaller --width");
    assert!(!outcome.stderr.contains("beam"), "{outcome:#?}");
}

/// A beam search lets the oracle (the exact solver) solve the last 4x4 area of a board. The node
/// limit must apply to that search too.
#[test]
fn a_node_limit_stops_a_beam_on_the_4x4() {
    let board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";
    run(&format!("solve '{board}' --goal first --algorithm beam --max-nodes 10")).exits(3);
}
