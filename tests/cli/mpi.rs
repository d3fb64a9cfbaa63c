//! Tests `histogram` and `build` as MPI jobs. Such a job runs as several processes, which are
//! called **ranks**. Most of these tests need the feature `mpi`.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error. `says_nothing` checks that standard error is empty.
#![cfg(unix)]

#[test]
#[cfg(not(feature = "mpi"))]
fn without_the_feature_every_rank_fails_and_says_that_it_is_missing() {
    let run_as_rank =
        |rank| crate::run::Folder::new().shell(&format!("PMI_RANK={rank} PMI_SIZE=2 $0 histogram"));
    run_as_rank(0).exits(2).prints("").says("--features mpi");
    run_as_rank(1).exits(2).prints("").says("unset PMI_RANK");
}

#[test]
fn a_task_of_a_plain_srun_says_that_it_works_alone() {
    let run_as_task = |args| {
        crate::run::Folder::new().shell(&format!("SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4 $0 {args}"))
    };
    run_as_task("histogram").exits(0).says("--mpi=pmix");
    run_as_task("query 123456708").exits(0).says_nothing();
}

#[cfg(feature = "mpi")]
mod ranks {
    use std::process::{Command, Stdio};

    use crate::run::{Folder, PROGRAM};

    const HISTOGRAM_3X4: &str = include_str!("../../data/histograms/3x4-blank11.csv");

    /// Returns a shell command that runs the program under Open MPI. The ranks use only the
    /// loopback network interface.
    fn mpirun(ranks: usize, args: &str) -> String {
        format!(
            "exec mpirun $([ $(id -u) = 0 ] && echo --allow-run-as-root) --oversubscribe \
             --bind-to none --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo \
             --timeout 300 -n {ranks} {PROGRAM} {args}"
        )
    }

    #[test]
    #[ignore = "slow: counts the 3x4 on disk four times"]
    fn any_number_of_ranks_gives_the_same_count_and_farthest_boards() {
        let folder = Folder::new();
        let count = "histogram 3x4 --threads 2 --format csv --farthest far.csv --work-dir w";
        for ranks in [1, 2, 3, 5] {
            let args = format!("{count} --max-memory {}MiB", 4 + 7 * ranks);
            assert_eq!(folder.shell(&mpirun(ranks, &args)).exits(0).stdout, HISTOGRAM_3X4);
            assert_eq!(folder.run("query -i far.csv").stdout, "53\n".repeat(18));
        }
        assert!(folder.names_in("w").is_empty());
    }

    #[test]
    #[ignore = "slow: counts the 3x4"]
    fn several_ranks_give_the_stored_multi_tile_count() {
        let command = mpirun(3, "histogram 3x4 --metric multi --format csv");
        let expected = include_str!("../../data/histograms-multi/3x4-blank11.csv");
        assert_eq!(Folder::new().shell(&command).exits(0).stdout, expected);
    }

    /// Asserts that the ranks together write the same file as one process without MPI.
    fn check_ranks_build_the_same_table(ranks: usize, table: &str) {
        let folder = Folder::new();
        folder.shell(&mpirun(ranks, &format!("build {table} -o shared.tb"))).exits(0);
        folder.run(&format!("build {table} -o alone.tb")).exits(0);
        folder.shell("cmp shared.tb alone.tb").exits(0);
    }

    #[test]
    fn one_or_two_ranks_build_the_same_3x3_table() {
        check_ranks_build_the_same_table(1, "3x3");
        check_ranks_build_the_same_table(2, "3x3");
    }

    #[test]
    #[ignore = "slow: builds six tables of 12 cells"]
    fn any_number_of_ranks_builds_the_same_table_of_12_cells() {
        check_ranks_build_the_same_table(2, "3x4");
        check_ranks_build_the_same_table(3, "2x6 --kind bit --goal first");
        check_ranks_build_the_same_table(5, "4x3 --kind bit --goal spiral");
    }

    #[test]
    #[ignore = "slow: counts the 3x4 with a checkpoint after every pass"]
    fn a_killed_rank_ends_the_job_and_another_number_of_ranks_resumes_it() {
        let folder = Folder::new();
        let count = "histogram 3x4 --work-dir w --format csv";
        let mut shell = Command::new("sh");
        shell.args(["-c", &mpirun(3, &format!("{count} --checkpoint-every 0"))]);
        let mut job = shell.current_dir(folder.path("")).stderr(Stdio::null()).spawn().unwrap();
        folder.wait_for_checkpoint(&mut job);
        // This kills the newest child of `mpirun`, which is one of the ranks.
        folder.shell(&format!("pkill -KILL -n -P {}", job.id())).exits(0);
        assert!(!job.wait().unwrap().success());

        let resumed = folder.shell(&mpirun(2, count)).exits(0).says("resuming");
        assert_eq!(resumed.stdout, HISTOGRAM_3X4);
    }

    /// Asserts that a job fails with exactly one error message, and leaves no file.
    #[track_caller]
    fn assert_fails_once(ranks: usize, args: &str, exit_code: i32, words: &str) {
        let folder = Folder::new();
        let outcome = folder.shell(&mpirun(ranks, args)).exits(exit_code).prints("").says(words);
        assert_eq!(outcome.stderr.matches("error: ").count(), 1, "{outcome:#?}");
        assert!(folder.names_in("").is_empty());
    }

    #[test]
    fn a_bad_output_path_or_flag_gives_one_message() {
        assert_fails_once(3, "histogram 3x4 -o no/folder.csv", 2, "cannot write");
        assert_fails_once(3, "build 3x4 --kind nibble -o t.tb", 2, "nibble");
    }

    #[test]
    fn ranks_on_one_machine_share_its_memory_budget() {
        // One rank's part of the table would fit in this memory budget, but two parts do not.
        assert_fails_once(2, "build 3x4 -o t.tb --max-memory 200MiB", 3, "memory");
    }

    #[test]
    fn ranks_with_different_commands_give_one_message() {
        for other in ["histogram 2x6", "histogram 3x4 --dry-run", "build 3x4 -o t.tb"] {
            let args = format!("histogram 3x4 : -n 1 {PROGRAM} {other}");
            assert_fails_once(1, &args, 2, "different jobs");
        }
    }

    #[test]
    fn one_rank_with_too_little_memory_gives_one_message() {
        let args = format!("histogram 3x4 : -n 1 {PROGRAM} histogram 3x4 --max-memory 1MiB");
        assert_fails_once(2, &args, 3, "memory");
    }
}
