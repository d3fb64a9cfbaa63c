//! No output is lost, hides a failure, or destroys another file.

use std::{fs, process::Stdio};

use crate::run::{Folder, pipe, run};

/// The exit code of a run whose standard output nobody reads.
fn unread(folder: &Folder, args: &str) -> i32 {
    let (_, closed) = std::io::pipe().unwrap();
    folder.command(args).stdout(closed).stderr(Stdio::null()).status().unwrap().code().unwrap()
}

#[test]
fn a_closed_pipe_hides_no_failed_check_and_loses_no_file() {
    let folder = Folder::new();
    let class = "a,123456708,R\n".repeat(20_000) + "b,123456708,L\n";
    fs::write(folder.path("class.csv"), format!("id,board,moves\n{class}")).unwrap();
    assert_eq!(unread(&folder, "check answers -i class.csv"), 1);
    assert_eq!(unread(&folder, "check heuristic --count-blank"), 1);
    assert_eq!(unread(&folder, "histogram -i class.csv"), 1);
    assert_eq!(unread(&folder, "query 123456870"), 1);
    assert_eq!(unread(&folder, "export 3x3"), 0);
    for args in ["--trace t.csv", "--trace - -o t.csv"] {
        assert_eq!(unread(&folder, &format!("solve -i class.csv --algorithm astar {args}")), 0);
        assert_eq!(folder.read("t.csv").lines().count(), 1 + 20_001, "{args}");
        fs::remove_file(folder.path("t.csv")).unwrap();
    }
}

#[test]
fn two_outputs_to_one_place_are_refused_and_a_dash_is_standard_output() {
    let (folder, solve) = (Folder::new(), "solve 013425786 --algorithm astar");
    for args in
        ["-o s --trace ./s", "--draw s --tree s", "-o - --draw -", "--trace - --format json"]
    {
        folder.run(&format!("{solve} {args}")).exits(2).prints("").says("two outputs");
    }
    for (args, begins) in
        [(&*format!("{solve} --tree -"), "digraph"), ("histogram --plot -", "<svg")]
    {
        let ran = folder.run(args).exits(0);
        assert!(ran.out.starts_with(begins) && ran.out.trim_end().ends_with(['}', '>']), "{args}");
        assert!(!ran.err.is_empty(), "the results are lost");
    }
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
    folder.run("query 123456708 -o out.xlsx").exits(0).says("no .xlsx");
    assert_eq!(folder.run("query 123456708 -o out.TXT").err, "");
}

#[test]
fn an_output_that_names_the_input_keeps_a_numbered_backup() {
    let (folder, class) = (Folder::new(), "board,note\n123456708,keep me\n");
    fs::write(folder.path("b.csv"), class).unwrap();
    folder.run("query -i b.csv -o ./b.csv").exits(0).says("b.csv.~1~");
    let stdin = fs::File::open(folder.path("b.csv")).unwrap();
    assert!(folder.command("query -q -o b.csv").stdin(stdin).status().unwrap().success());
    assert_eq!(
        [folder.read("b.csv.~1~"), folder.read("b.csv.~2~")],
        [class.into(), folder.read("b.csv")]
    );
}

#[test]
fn json_is_valid_and_ids_stay_text_there_and_back() {
    let huge = pipe(
        "board,h\n123456708,1e308\n123456078,1e308\n123450786,1e308\n",
        "check heuristic --format json",
    );
    assert!(huge.out.parse::<serde_json::Value>().unwrap()[0]["mean_error"].is_null());
    let ids =
        ["12345678901234567890123", "＝1+1", "a;=b", "'=c", "\u{1b}[1m\r\u{7}", "# x", "start"];
    let rows =
        ids.map(|id| format!("{{\"id\":{},\"board\":\"123456708\"}}\n", serde_json::json!(id)));
    let ran =
        pipe(rows.concat().replace("\"12345678901234567890123\"", ids[0]), "query --format csv");
    assert_eq!(ran.column("id")[..4], [ids[0], "'＝1+1", "a;'=b", "''=c"]);
    let back: serde_json::Value =
        pipe(ran.out, "query --format json").exits(0).out.parse().unwrap();
    assert!(back.as_array().unwrap().iter().map(|row| &row["id"]).eq(ids));
}

#[test]
fn what_grows_with_the_input_keeps_within_the_budget() {
    let goals = run("generate 2x4 -n 20000 --seed 1").out;
    let values: String = goals.lines().flat_map(|goal| [goal, ",", goal, ",0\n"]).collect();
    pipe(format!("board,goal,h\n{values}"), "check heuristic --max-memory 4MiB")
        .exits(3)
        .says("memory");
    run("compare --size 2x5 --sample 60000 --seed 1 --max-memory 8MiB").exits(3).says("memory");
    run("generate 16x16 --distance 12 --seed 1 --max-memory 4MiB").exits(3).says("memory");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, chown};

    use super::*;

    #[test]
    fn an_open_descriptor_keeps_its_offset() {
        let folder = Folder::new();
        folder.shell("{ echo a; $0 query 123456708 -o /dev/stdout; $0 query 123405786 -o /dev/fd/3 3>&1; echo z; } > out");
        assert_eq!(folder.read("out"), "a\n1\n2\nz\n");
    }

    #[test]
    fn a_hang_up_cleans_up_unless_it_is_ignored() {
        let start = "mkfifo in; $0 query -i in -o out & exec 3> in; kill -HUP $!";
        assert_eq!(Folder::new().shell(&format!("{start}; wait; ls -A")).out, "in\n");
        let ignoring =
            format!("trap '' HUP; {start}; echo 123456708 >&3; exec 3>&-; wait; cat out");
        assert_eq!(Folder::new().shell(&ignoring).out, "1\n");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn limits_of_the_process_are_reported_as_what_they_are() {
        let folder = Folder::new();
        folder
            .shell("ulimit -d 150000; $0 solve '1 2 3 4/5 6 7 8/9 10 0 11' --weight 1 --threads 2")
            .exits(0);
        folder.shell("ulimit -d 20000; $0 histogram 3x4 --threads 2").exits(3).says("memory");
        for args in ["histogram 3x4", "export", "solve 123456708 --algorithm bfs", "build -o t"] {
            let script = format!("ulimit -v 400000; RUST_MIN_STACK=900000000 $0 {args}");
            folder.shell(&script).exits(2).says("cannot start the threads");
        }
    }

    /// Only root can set these up, so anyone else passes them by.
    #[test]
    fn an_owner_is_kept_and_a_file_that_cannot_be_replaced_is_found_first() {
        let folder = Folder::new();
        fs::write(folder.path("out"), "old").unwrap();
        if chown(folder.path("out"), Some(12), Some(34)).is_err() {
            return eprintln!("skipped, for want of root");
        }
        folder.run("query 123456708 -o out").exits(0);
        let file = fs::metadata(folder.path("out")).unwrap();
        assert_eq!((file.uid(), file.gid()), (12, 34));
        let sticky =
            "chmod 1777 . && chmod 666 out && cp $0 t && setpriv --reuid 56 ./t build 2x7 -o out";
        let mounted = "unshare -m sh -c \"mount --bind out out && $0 build 2x7 -o out\"";
        for (probe, script) in [("setpriv --reuid 56 true", sticky), ("unshare -m true", mounted)] {
            if folder.shell(probe).exit == 0 {
                folder.shell(script).exits(2).says("cannot be replaced");
            }
        }
    }
}
