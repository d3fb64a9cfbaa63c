//! Tests `check program`, which runs a user's solver on boards and grades the solver's output.
//!
//! In the assertions, `shows` looks for a text in standard output. `says` looks for a text in
//! standard error.
#![cfg(unix)]

use crate::run::{Folder, PROGRAM, pipe, run};

/// Runs a shell script as the solver, and asserts its verdict. The exit code must be 0 for the
/// verdict `optimal`, and 1 for any other verdict.
///
/// The solver gets a board whose shortest path is `R`. That move slides tile 8.
#[track_caller]
fn assert_verdict_within(seconds: u32, script: &str, verdict: &str) {
    let args = format!("check program 123456708 --timeout {seconds} --format csv");
    let outcome = run(&format!("{args} -- sh -c '{script}'"));
    assert_eq!(outcome.column("verdict"), [verdict], "{script}");
    outcome.exits(i32::from(verdict != "optimal"));
}

#[track_caller]
fn assert_verdict(script: &str, verdict: &str) {
    assert_verdict_within(3, script, verdict);
}

#[test]
fn a_bare_number_may_be_the_distance_or_the_tile_to_move() {
    assert_verdict("echo 1", "optimal");
    assert_verdict("echo 8", "optimal");
    assert_verdict("echo 3", "wrong");
}

#[test]
fn a_labelled_number_is_the_distance() {
    assert_verdict("echo Steps: 1", "optimal");
    assert_verdict("echo Steps: 8", "wrong");
    assert_verdict("echo 最少步数：1", "optimal");
    assert_verdict("echo Moves = 1", "optimal");
}

#[test]
fn a_path_may_come_with_its_length_if_they_agree() {
    assert_verdict("echo R", "optimal");
    assert_verdict("echo Moves: R; echo Length: 1", "optimal");
    assert_verdict("echo R; echo 1 move", "optimal");
    assert_verdict("echo Steps: 1; echo 123456708 123456780", "optimal");
    assert_verdict("echo R; echo Cost: 2", "invalid");
}

#[test]
fn other_lines_neither_fail_a_right_path_nor_save_a_wrong_one() {
    assert_verdict("echo Solver v2; echo R; echo Time: 0.003 s", "optimal");
    assert_verdict("echo Path: UUUUUU, length: 1", "illegal");
    assert_verdict("echo Moves: 1; echo 123456780; echo 123456708", "unfinished");
}

#[test]
fn unsolvable_boards_are_added_on_request_and_otherwise_missed_in_the_summary() {
    run("check program 123456708 -- echo R").exits(0).shows("No unsolvable board was tried");
    let outcome = run("check program 123/405 --unsolvable 2 --format csv -- echo -1").exits(1);
    assert_eq!(outcome.column("verdict"), ["wrong", "optimal", "optimal"]);
    assert_eq!(outcome.column("goal"), ["1 2 3/4 5 0"; 3]);
    assert!(!outcome.stderr.contains("No unsolvable"), "{outcome:#?}");
}

#[test]
fn a_solver_may_be_totalled_by_a_column_of_its_boards() {
    let boards = "level,board\neasy,123456708\nhard,013425786\n";
    let outcome = pipe(boards, "check program -i - --by level --format csv -- echo R").exits(1);
    assert_eq!(outcome.stdout, "level,answers,passed\neasy,1,1\nhard,1,0\n");
}

#[test]
fn a_solver_that_prints_no_answer_fails() {
    assert_verdict("echo hello", "invalid");
    assert_verdict("true", "missing");
}

#[test]
fn a_solver_that_exits_with_an_error_or_a_signal_has_crashed() {
    assert_verdict("echo R; exit 1", "crashed");
    assert_verdict("kill -SEGV $$", "crashed");
}

#[test]
fn a_solver_that_prints_without_end_times_out() {
    assert_verdict_within(1, "yes", "timeout");
    assert_verdict_within(1, "yes >&2", "timeout");
}

#[test]
fn a_solver_is_graded_without_waiting_for_its_background_processes() {
    assert_verdict("sleep 600 & echo R", "optimal");
}

#[test]
fn a_solver_that_cannot_start_gets_the_remedy_for_its_cause() {
    let folder = Folder::new();
    folder.shell("echo > plain.sh; printf '#!/bin/sh\\r\\n' > dos.sh; chmod +x dos.sh");
    for (command, remedy) in [
        ("-- ./absent", "check its name"),
        ("-- dos.sh", "needs ./"),
        ("-- ./plain.sh", "chmod +x"),
        ("-- ./dos.sh", "Windows line end"),
        ("-- 'sh dos.sh'", "no quotes"),
        ("sh dos.sh", "after --"),
    ] {
        folder.run(&format!("check program {command}")).exits(2).says(remedy);
    }
}

#[test]
fn tilebase_passes_its_own_check_at_every_distance_in_every_style() {
    let check = "check program --size 2x3 --goal first --with-goal --format csv";
    let solver = format!("'{PROGRAM}' query --pairs --size 2x3");
    for style in ["grid", "flat", "packed"] {
        let outcome = run(&format!("{check} --style {style} -- {solver}")).exits(0);
        assert!(outcome.numbers("distance").into_iter().eq(0..=21), "{outcome:#?}");
    }
}

#[test]
fn a_failing_solver_is_shown_the_easiest_board_that_it_failed() {
    pipe("013425786\n123456708\n", "check program -i - -- echo RD")
        .exits(1)
        .shows("input:\n  1 2 3\n  4 5 6\n  7 0 8\n");
}

#[cfg(target_os = "linux")]
mod cleanup {
    use std::path::Path;

    use crate::run::Folder;

    /// Returns a folder with a solver, `s.sh`, that starts two processes and then waits for them.
    ///
    /// The second process leaves the solver's process group. The solver writes both process ids to
    /// the file `pids`, and then creates the file `ready`.
    fn folder_with_solver() -> Folder {
        let folder = Folder::new();
        let script = "sleep 600 & echo $! >> pids\n\
                      setsid sleep 600 & echo $! >> pids\n\
                      touch ready\n\
                      wait\n";
        folder.write("s.sh", script);
        folder
    }

    fn assert_both_processes_have_ended(folder: &Folder) {
        let pids = folder.read("pids");
        assert_eq!(pids.lines().count(), 2);
        for pid in pids.lines() {
            assert!(!Path::new("/proc").join(pid).exists(), "process {pid} is still running");
        }
    }

    #[test]
    fn no_process_of_a_solver_outlives_its_timeout() {
        let folder = folder_with_solver();
        folder.run("check program 123456708 --timeout 2 -- sh s.sh").exits(1);
        assert_both_processes_have_ended(&folder);
    }

    #[test]
    fn no_process_of_a_solver_outlives_a_signal_to_tilebase() {
        let folder = folder_with_solver();
        folder.shell(
            "\"$0\" check program 123456708 --timeout 600 -- sh s.sh &
             until [ -e ready ]; do sleep 0.1; done
             kill $!
             wait",
        );
        assert_both_processes_have_ended(&folder);
    }
}
