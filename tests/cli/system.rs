//! Tests how the program reacts to signals and to the operating system's memory limits.
//!
//! In the assertions, `says` looks for a text in standard error.

use crate::run::{pipe, run};

#[test]
fn a_check_of_values_with_many_goals_keeps_to_the_memory_budget() {
    let goals = run("generate 2x4 -n 20000 --seed 1").stdout;
    let rows: String = goals.lines().flat_map(|goal| [goal, ",", goal, ",0\n"]).collect();
    let values = format!("board,goal,h\n{rows}");
    pipe(values, "check heuristic --max-memory 4MiB").exits(3).says("memory");
}

#[test]
fn large_samples_keep_to_the_memory_budget() {
    run("compare --size 2x5 --sample 60000 --seed 1 --max-memory 8MiB").exits(3).says("memory");
    run("generate 16x16 --distance 12 --seed 1 --max-memory 4MiB").exits(3).says("memory");
}

#[cfg(target_os = "linux")]
mod process_limits {
    use crate::run::Folder;

    #[test]
    fn a_data_limit_acts_as_a_memory_budget() {
        let folder = Folder::new();
        // The table of all 3x4 distances does not fit in this memory limit. So the program must
        // check the search's result with a method that needs less memory.
        let solve = "$0 solve '1 2 3 4/5 6 7 8/9 10 0 11' --weight 1 --threads 2";
        folder.shell(&format!("ulimit -d 150000; {solve}")).exits(0);
        folder.shell("ulimit -d 20000; $0 histogram 3x4 --threads 2").exits(3).says("memory");
    }

    #[test]
    fn threads_that_cannot_start_give_an_error_that_says_so() {
        let folder = Folder::new();
        for args in ["histogram 3x4", "export", "solve 123456708 --algorithm bfs", "build -o t"] {
            // The stack of a single thread is larger than the allowed address space.
            let script = format!("ulimit -v 400000; RUST_MIN_STACK=900000000 $0 {args}");
            folder.shell(&script).exits(2).says("cannot start the threads");
        }
    }
}

#[cfg(unix)]
mod signals {
    use std::{process::Stdio, thread};

    use crate::run::Folder;

    #[test]
    fn ctrl_c_keeps_the_old_output_file_and_removes_the_temporary_one() {
        let folder = Folder::new();
        folder.write("out.csv", "old");
        let mut query = folder.command("query -o out.csv").stdin(Stdio::piped()).spawn().unwrap();
        // While this pipe is open, the program waits for its input.
        let _stdin = query.stdin.take();
        let has_temporary_file = || folder.names_in("").len() >= 2;
        while !has_temporary_file() {
            assert!(query.try_wait().unwrap().is_none());
            thread::yield_now();
        }
        folder.shell(&format!("kill -INT {}", query.id()));
        assert!(!query.wait().unwrap().success());
        assert_eq!(folder.names_in(""), ["out.csv"]);
        assert_eq!(folder.read("out.csv"), "old");
    }

    /// A script that starts `query` with the named pipe `in` as its input. It sends SIGHUP while
    /// `query` waits for input. The script keeps the pipe open as file descriptor 3.
    const HANG_UP: &str = "mkfifo in; $0 query -i in -o out & exec 3> in; kill -HUP $!";

    #[test]
    fn a_hang_up_removes_the_temporary_file() {
        assert_eq!(Folder::new().shell(&format!("{HANG_UP}; wait; ls -A")).stdout, "in\n");
    }

    #[test]
    fn a_hang_up_is_ignored_if_the_caller_ignores_it() {
        let script =
            format!("trap '' HUP; {HANG_UP}; echo 123456708 >&3; exec 3>&-; wait; cat out");
        assert_eq!(Folder::new().shell(&script).stdout, "1\n");
    }
}
