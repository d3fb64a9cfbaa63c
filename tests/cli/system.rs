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

    /// Runs a command with a budget of 20 MiB. The system ends the program if it takes far more, so
    /// the command must finish, or be refused with a message.
    #[track_caller]
    fn assert_keeps_to_budget(folder: &Folder, args: &str) {
        let (command, flags) = args.split_once(" :: ").unwrap_or((args, ""));
        let run = format!("$0 {command} --max-memory 20MiB --threads 2 {flags}");
        // `head` ends a command that would print gigabytes.
        let script = format!(
            "ulimit -d 120000; {{ {run}; echo $? > code; }} | head -c 200000000 > /dev/null"
        );
        let outcome = folder.shell(&script);
        let is_refused = outcome.stderr.contains("memory");
        match folder.read("code").trim() {
            "0" | "1" => {}
            "3" if is_refused => {}
            code => panic!("`{args}` exits with {code}: {outcome:#?}"),
        }
    }

    #[test]
    #[ignore = "slow: runs every command on large input"]
    fn every_command_keeps_to_the_memory_budget() {
        const HARD_3X4: &str = "'0 8 2 9/11 7 10 5/4 3 6 1'";
        let folder = Folder::new();
        let rows: String = (0..400_000)
            .flat_map(|n: u32| [n.to_string(), ",013425786,RDRD\n".to_owned()])
            .collect();
        folder.write("class.csv", format!("student,board,moves\n{rows}"));
        folder.run("build 3x3 -o 3x3.tb").exits(0);
        for args in [
            "query -i class.csv",
            "rank -i class.csv",
            "apply -i class.csv",
            "solve -i class.csv --draw paths.svg",
            "solve 867254301 --algorithm astar --lists --steps",
            "solve 867254301 --algorithm astar --lists --steps --format json",
            "solve 867254301 --algorithm bfs --tree tree.svg --tree-size 100000",
            &format!("solve {HARD_3X4} --algorithm bfs --lists"),
            &format!("solve {HARD_3X4} --algorithm dfs --trace /dev/null"),
            "compare -i class.csv --algorithm greedy --each",
            "check answers -i class.csv --by student",
            "check answers -i class.csv --assigned class.csv",
            "check solvable -i class.csv",
            "check heuristic --heuristic manhattan --size 2x5",
            "check program 013425786 :: -- yes",
            "generate 4x4 -n 5000000",
            "export 2x5",
            "histogram 3x4",
            "histogram 6x6 --max-depth 30",
            "histogram -i class.csv",
            "build 3x4 -o 3x4.tb",
            "verify 3x3.tb",
        ] {
            assert_keeps_to_budget(&folder, args);
        }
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

    #[test]
    fn a_solver_and_its_children_end_when_the_program_is_killed() {
        for signal in ["QUIT", "KILL"] {
            // The solver's child holds the pipe open, so `cat` ends only when that child is dead.
            let solver =
                format!("(sleep 60; echo survived) > pipe & sleep 0.2; kill -{signal} $PPID; wait");
            let script = format!(
                "ulimit -c 0; mkfifo pipe; cat pipe & $0 check program 123456708 -- sh -c '{solver}'; wait"
            );
            assert_eq!(Folder::new().shell(&script).stdout, "", "SIG{signal}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_solver_is_graded_even_if_the_caller_ignores_the_end_of_children() {
        let script = "env --ignore-signal=CHLD $0 check program 123456708 -- echo R";
        Folder::new().shell(script).exits(0).shows("1 optimal");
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
