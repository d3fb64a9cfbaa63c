//! Tests `histogram --work-dir`. With a work folder, a count can keep data on the disk when memory
//! is full, and can continue from a checkpoint after it was stopped.
//!
//! In the assertions, `says` looks for a text in standard error.

use crate::run::{Folder, Outcome, run};

const HISTOGRAM_3X3: &str = include_str!("../../../data/histograms/3x3-blank8.csv");
const HISTOGRAM_3X4: &str = include_str!("../../../data/histograms/3x4-blank11.csv");

const COUNT_3X4: &str = "histogram 3x4 --work-dir w --format csv";

/// Runs a count with a work folder that does not exist yet. Asserts that the histogram and the file
/// of the farthest boards are correct, and that the work folder is empty at the end.
fn check_count_in_a_work_folder(size: &str, flags: &str, histogram: &str) -> Outcome {
    let folder = Folder::new();
    let args = format!("histogram {size} --work-dir a/w --farthest far.csv --format csv {flags}");
    let outcome = folder.run(&args).exits(0);
    assert_eq!(outcome.stdout, histogram);
    assert!(folder.names_in("a/w").is_empty());

    assert!(folder.read("far.csv").starts_with("board,goal,distance\n"));
    let farthest = run(&format!("export {size} --distance max --format csv")).column("board");
    assert_eq!(folder.run("query -i far.csv --format csv").column("board"), farthest);
    outcome
}

#[test]
fn a_count_lists_the_farthest_boards_and_leaves_its_folder_empty() {
    check_count_in_a_work_folder("3x3", "", HISTOGRAM_3X3);
}

#[test]
#[ignore = "slow: counts the 3x4 on disk"]
fn a_count_that_does_not_fit_in_memory_spills_to_its_folder() {
    let flags = "--max-memory 12MiB --threads 2";
    check_count_in_a_work_folder("3x4", flags, HISTOGRAM_3X4).says("spilled");
}

#[test]
#[ignore = "slow: counts the 3x4 with a checkpoint after every pass"]
fn a_killed_count_resumes_and_no_other_job_may_use_its_folder() {
    let folder = Folder::new();
    let args = format!("{COUNT_3X4} --checkpoint-every 0 -o lost.csv");
    let mut job = folder.command(&args).spawn().unwrap();
    folder.wait_for_checkpoint(&mut job);
    #[cfg(unix)]
    {
        // A paused job still holds the folder's lock.
        folder.shell(&format!("kill -STOP {}", job.id()));
        folder.run(COUNT_3X4).exits(2).says("another job");
    }
    job.kill().unwrap();
    job.wait().unwrap();

    folder.run("histogram 2x6 --work-dir w").exits(2).says("another size");
    assert_eq!(folder.run(COUNT_3X4).exits(0).says("resuming").stdout, HISTOGRAM_3X4);
    assert!(folder.names_in("w").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_count_whose_result_cannot_be_written_keeps_its_checkpoint() {
    let folder = Folder::new();
    let count = "histogram 3x3 --work-dir w --format csv";
    folder.run(&format!("{count} --checkpoint-every 0 -o /dev/full")).exits(2);
    assert_eq!(folder.run(count).exits(0).says("resuming").stdout, HISTOGRAM_3X3);
}

#[test]
#[cfg(unix)]
#[ignore = "slow: counts the 3x4 twice"]
fn a_count_that_fills_the_disk_keeps_its_last_checkpoint() {
    let folder = Folder::new();
    let with_small_files = format!("ulimit -f 100; $0 {COUNT_3X4} --checkpoint-every 0");
    folder.shell(&with_small_files).exits(2).says("free some space");
    #[cfg(target_os = "linux")]
    folder.run(&format!("{COUNT_3X4} -o /dev/full")).exits(2).says("resuming");
    assert_eq!(folder.run(COUNT_3X4).exits(0).says("resuming").stdout, HISTOGRAM_3X4);
}

#[test]
fn the_outputs_may_be_inside_a_new_work_folder() {
    let folder = Folder::new();
    folder.run("histogram 3x3 --work-dir w -o w/out.csv --farthest w/far.csv").exits(0);
    assert_eq!(folder.read("w/out.csv"), HISTOGRAM_3X3);
    assert_eq!(folder.names_in("w"), ["far.csv", "out.csv"]);
}

#[test]
fn the_farthest_boards_and_a_plan_have_the_format_that_was_asked_for() {
    let folder = Folder::new();
    let farthest = folder.run("histogram 2x2 -o out.json --format json --farthest -").exits(0);
    assert_eq!(farthest.json()[0]["distance"], 6);
    folder.run("histogram 2x2 --farthest far.txt").exits(0).says_nothing();
    assert_eq!(folder.read("far.txt"), "0 3/2 1\n");

    let plan = folder.run("histogram 3x4 --dry-run --format json -o real.json").exits(0);
    assert_eq!(plan.json()[0]["states"], 239_500_800);
    assert!(!folder.path("real.json").exists());
}

#[test]
fn too_little_memory_beside_a_work_folder_suggests_fewer_threads() {
    let count = "histogram 3x4 --work-dir w --threads 8 --max-memory 2MiB";
    Folder::new().run(count).exits(3).says("at least").says("--threads");
}

#[test]
fn a_count_to_a_depth_prints_its_finished_rows_when_memory_runs_out() {
    let folder = Folder::new();
    folder.write("out.csv", "old");
    let partial = folder.run("histogram 5x5 --max-depth 40 --max-memory 2MiB -o out.csv").exits(3);
    let depth = partial.column("distance").len() - 1;
    assert!(depth >= 10);
    assert_eq!(
        partial.stdout,
        run(&format!("histogram 5x5 --max-depth {depth} --format csv")).stdout
    );
    assert_eq!(folder.read("out.csv"), "old");
}

#[test]
#[cfg(unix)]
fn sigterm_saves_a_checkpoint_and_a_second_signal_stops_at_once() {
    // The lock file appears after the program has started to catch signals.
    let start = format!("$0 {COUNT_3X4} & while [ ! -e w/tilebase-lock ]; do :; done; kill $!");
    let folder = Folder::new();
    folder.shell(&format!("{start}; wait $!")).exits(143).says("saved a checkpoint");
    assert_eq!(folder.run(COUNT_3X4).exits(0).says("resuming").stdout, HISTOGRAM_3X4);

    // While the program is paused, both signals arrive, and they are handled one after the other.
    let two_signals =
        start.replace("kill $!", "kill -STOP $!; kill $!; kill -HUP $!; kill -CONT $!");
    Folder::new().shell(&format!("{two_signals}; wait $!")).exits(129);
}

#[test]
#[cfg(unix)]
fn a_count_raises_a_low_limit_on_open_files() {
    let count = "histogram 2x5 --work-dir w --threads 1 --checkpoint-every 0 -o out.csv";
    Folder::new().shell(&format!("ulimit -S -n 7; $0 {count}")).exits(0);
}
