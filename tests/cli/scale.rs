//! Counts beyond memory, first layers, and MPI.

use std::fs;

use crate::run::{Folder, run};

const ROWS_3X4: &str = include_str!("../../data/histograms/3x4-blank11.csv");

fn is_empty(folder: &Folder, name: &str) -> bool {
    fs::read_dir(folder.path(name)).unwrap().count() == 0
}

/// Waits until a count in `w` has a checkpoint that is past its first passes.
fn wait_for_checkpoint(folder: &Folder, job: &mut std::process::Child) {
    while folder.path("w/tilebase-checkpoint").metadata().map_or(0, |it| it.len()) < 350 {
        assert!(job.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
}

#[test]
fn a_count_spills_lists_the_farthest_and_leaves_its_folder_empty() {
    let folder = Folder::new();
    let args = "histogram 3x4 --work-dir a/w --max-memory 12MiB --threads 2 --farthest far.csv";
    assert_eq!(folder.run(&format!("{args} --format csv")).exits(0).says("spilled").out, ROWS_3X4);
    let farthest = run("export 3x4 --distance max --format csv").column("board");
    let listed = folder.run("query -i far.csv --format csv");
    assert_eq!((listed.column("board"), is_empty(&folder, "a/w")), (farthest, true));
    assert!(folder.read("far.csv").starts_with("board,goal,distance\n"));
}

#[test]
fn a_killed_count_resumes_and_a_second_job_is_turned_away() {
    let (folder, args) = (Folder::new(), "histogram 3x4 --work-dir w --format csv");
    let mut job =
        folder.command(&format!("{args} --checkpoint-every 0 -o lost.csv")).spawn().unwrap();
    wait_for_checkpoint(&folder, &mut job);
    #[cfg(unix)]
    {
        folder.shell(&format!("kill -STOP {}", job.id()));
        folder.run(args).exits(2).says("another job");
    }
    job.kill().and_then(|()| job.wait()).unwrap();
    folder.run("histogram 2x6 --work-dir w").exits(2).says("another size");
    assert_eq!(folder.run(args).exits(0).says("resuming").out, ROWS_3X4);
    assert!(is_empty(&folder, "w"));
}

#[test]
#[cfg(unix)]
fn a_full_disk_keeps_the_last_checkpoint_and_so_does_a_lost_result() {
    let (folder, args) = (Folder::new(), "histogram 3x4 --work-dir w --format csv");
    folder
        .shell(&format!("ulimit -f 100; $0 {args} --checkpoint-every 0"))
        .exits(2)
        .says("free some space");
    #[cfg(target_os = "linux")]
    folder.run(&format!("{args} -o /dev/full")).exits(2).says("resuming");
    assert_eq!(folder.run(args).exits(0).says("resuming").out, ROWS_3X4);
}

#[test]
fn a_depth_gives_the_first_rows_by_any_means() {
    let folder = Folder::new();
    folder.run("build 2x4 -o t.tb").exits(0);
    let whole = folder.run("histogram 2x4 --format csv").column("states");
    for (means, depth) in ["", "--work-dir w", "--table t.tb"]
        .into_iter()
        .flat_map(|it| [0, 9, 36, 99].map(|depth| (it, depth)))
    {
        let rows = folder.run(&format!("histogram 2x4 --max-depth {depth} {means} --format csv"));
        assert_eq!(rows.exits(0).column("states"), whole[..=depth.min(36)], "{means}");
    }
    let large =
        folder.run("histogram 6x6 --max-depth 3 --work-dir w").exits(0).says("beyond 20 cells");
    assert!(large.out.ends_with("total 17 within 3 moves\n"));
}

#[test]
fn other_commands_use_the_layers_where_no_table_fits() {
    let export = "export 3x4 --distance 9..11 --solutions --format csv";
    assert_eq!(run(&format!("{export} --max-memory 4MiB")).exits(0).out, run(export).out);
    assert_eq!(run("export 5x5 --distance 1 --format csv").column("index"), ["", ""]);
    let drawn = run("generate 4x4 -n 3 --distance 17 --seed 1 --format csv").exits(0);
    assert_eq!((drawn.column("distance"), &*drawn.err), (vec!["17".into(); 3], ""));
    let compared =
        run("compare --size 4x4 --sample 5 --max-depth 4 --algorithm astar --seed 1 --format csv");
    assert_eq!(compared.exits(0).column("optimal"), ["1", "2", "4", "5", "5"]);
}

#[test]
fn a_plan_touches_nothing_and_a_refusal_names_the_ways_on() {
    let folder = Folder::new();
    for args in ["histogram 3x6 --work-dir w -o h.csv", "build 4x4 --kind bit -o t.tb", "build 4x4"]
    {
        let plan = folder.run(&format!("{args} --dry-run --ranks 1024")).exits(0).out;
        assert!(
            ["states", "memory", "disk", "traffic"].iter().all(|it| plan.contains(it)),
            "{plan}"
        );
    }
    assert!(is_empty(&folder, ""));
    run("histogram 3x6").exits(3).says("--work-dir").says("--max-depth").says("--dry-run");
    run("histogram 5x5").exits(3).says("--max-depth");
    for args in [
        "--ranks 2",
        "--checkpoint-every 1",
        "--work-dir w --checkpoint-every -1",
        "--farthest f --max-depth 3",
    ] {
        run(&format!("histogram {args}")).exits(2);
    }
}

#[test]
#[cfg(all(unix, not(feature = "mpi")))]
fn without_mpi_the_first_of_several_ranks_says_so() {
    let rank = |rank| Folder::new().shell(&format!("PMI_RANK={rank} PMI_SIZE=2 $0 histogram"));
    rank(0).exits(2).prints("").says("--features mpi");
    assert_eq!(rank(1).prints("").err, "");
}

#[cfg(all(unix, feature = "mpi"))]
mod mpi {
    use super::*;
    use crate::run::Ran;

    /// Open MPI, on loopback alone.
    fn mpirun(ranks: usize, args: &str) -> String {
        format!(
            "exec mpirun $([ $(id -u) = 0 ] && echo --allow-run-as-root) --oversubscribe \
             --bind-to none --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo \
             --timeout 300 -n {ranks} {} {args}",
            env!("CARGO_BIN_EXE_tilebase")
        )
    }

    #[track_caller]
    fn fails_once(ran: Ran, exit: i32, words: &str) {
        let ran = ran.exits(exit).prints("").says(words);
        assert_eq!(ran.err.matches("error: ").count(), 1, "{ran:#?}");
    }

    #[test]
    fn any_number_of_ranks_gives_one_count_and_the_same_table() {
        let folder = Folder::new();
        for (ranks, table) in [
            (1, "3x3"),
            (2, "3x4"),
            (3, "2x6 --kind bit --goal first"),
            (5, "4x3 --kind bit --goal spiral"),
        ] {
            let count = "histogram 3x4 --threads 2 --format csv --farthest far.csv --work-dir w";
            let count = format!("{count} --max-memory {}MiB", 4 + 7 * ranks);
            assert_eq!(folder.shell(&mpirun(ranks, &count)).exits(0).out, ROWS_3X4);
            assert_eq!(folder.run("query -i far.csv").out, "53\n".repeat(18));
            folder.shell(&mpirun(ranks, &format!("build {table} -o shared.tb"))).exits(0);
            folder.run(&format!("build {table} -o alone.tb")).exits(0);
            folder.shell("cmp shared.tb alone.tb").exits(0);
        }
        let multi = folder.shell(&mpirun(3, "histogram 3x4 --metric multi --format csv")).exits(0);
        assert_eq!(multi.out, include_str!("../../data/histograms-multi/3x4-blank11.csv"));
        assert!(is_empty(&folder, "w"));
    }

    #[test]
    fn a_lost_rank_ends_the_job_and_other_ranks_resume_it() {
        let (folder, args) = (Folder::new(), "histogram 3x4 --work-dir w --format csv");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &mpirun(3, &format!("{args} --checkpoint-every 0"))]);
        let mut job =
            shell.current_dir(folder.path("")).stderr(std::process::Stdio::null()).spawn().unwrap();
        wait_for_checkpoint(&folder, &mut job);
        folder.shell(&format!("pkill -KILL -n -P {}", job.id())).exits(0);
        assert!(!job.wait().unwrap().success());
        assert_eq!(folder.shell(&mpirun(2, args)).exits(0).says("resuming").out, ROWS_3X4);
    }

    #[test]
    fn an_error_of_one_rank_or_all_is_one_message() {
        let folder = Folder::new();
        fails_once(folder.shell(&mpirun(3, "histogram 3x4 -o no/folder.csv")), 2, "cannot write");
        fails_once(folder.shell(&mpirun(3, "build 3x4 --kind nibble -o t.tb")), 2, "nibble");
        // Each would fit in this much, but they share it.
        fails_once(folder.shell(&mpirun(2, "build 3x4 -o t.tb --max-memory 200MiB")), 3, "memory");
        let last_is_poor = format!(
            "histogram 3x4 : -n 1 {} histogram 3x4 --max-memory 1MiB",
            env!("CARGO_BIN_EXE_tilebase")
        );
        fails_once(folder.shell(&mpirun(2, &last_is_poor)), 3, "memory");
        assert!(is_empty(&folder, ""));
    }
}
