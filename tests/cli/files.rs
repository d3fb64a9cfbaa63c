use std::fs;

use crate::run::Folder;

fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_stored_table_serves_every_command() {
    let folder = Folder::new();
    for (kind, check) in [("byte", "proof"), ("bit", "rebuild")] {
        folder.run(&format!("build 2x4 --kind {kind} -o t.tb")).exits(0);
        assert_eq!(folder.run("verify t.tb --format csv").exits(0).column("check"), [check]);
        assert_eq!(folder.run("verify t.tb --quick --format csv").column("check"), ["checksums"]);
        for args in [
            "histogram 4x2",
            "export 2x4 --goal first --solutions --distance 30..",
            "solve '3 1/2 0/5 4/7 6'",
        ] {
            let with_table = folder.run(&format!("{args} --table t.tb")).out;
            assert_eq!(with_table, folder.run(args).out, "{args}");
        }
    }
    assert!(folder.run("histogram --table t.tb").out.starts_with("2x4"));
}

#[test]
fn a_table_for_another_goal_is_refused_with_the_command_for_the_right_one() {
    let folder = Folder::new();
    folder.run("build -o t.tb").exits(0);
    let remedy = "tilebase build 3x3 --goal \"spiral\" --kind byte";
    folder.run("query 283104765 --goal spiral --table t.tb").exits(2).says("t.tb").says(remedy);
    folder.run("query 123456708 --table t.tb -o t.tb").exits(2).says("is a table");
    folder.pipe("1 2/3 0\n123456708\n", "query --table t.tb").exits(2).prints("invalid 1");
}

#[test]
fn damage_is_a_failed_check_and_a_stranger_is_bad_input() {
    let folder = Folder::new();
    folder.run("build -o t.tb").exits(0);
    let bytes = fs::read(folder.path("t.tb")).unwrap();
    fs::write(folder.path("t.tb"), &bytes[..9999]).unwrap();
    folder.run("verify t.tb").exits(1).says("9999 bytes");
    fs::write(folder.path("t.tb"), "distance,states").unwrap();
    folder.run("verify t.tb").exits(2).says("not a table");
    folder.run("build 2x7 -o missing/t.tb").exits(2).says("folder");
}

#[test]
fn a_search_that_disagrees_with_the_table_exits_4() {
    let folder = Folder::new();
    let mut bytes = include_bytes!("../fixtures/v1-2x3-byte.tb").to_vec();
    let payload = bytes.len() - 360;
    bytes[payload + 198] -= 2;
    let checksum = crc32fast::hash(&bytes[payload..]).to_le_bytes();
    bytes[payload - 4..payload].copy_from_slice(&checksum);
    fs::write(folder.path("t.tb"), bytes).unwrap();
    for command in ["solve", "compare"] {
        folder
            .run(&format!("{command} '4 1 2/5 0 3' --algorithm bfs --table t.tb"))
            .exits(4)
            .says("4 1 2/5 0 3");
    }
}

#[test]
fn builds_to_one_path_leave_one_good_table() {
    let folder = Folder::new();
    let builds = ["2x5", "3x3", "2x5 --kind bit", "5x2"]
        .map(|args| folder.command(&format!("build -q {args} -o t.tb")).spawn());
    assert!(builds.into_iter().all(|build| build.unwrap().wait().unwrap().success()));
    folder.run("verify t.tb").exits(0);
    assert_eq!(names(&folder), ["t.tb"]);
}

#[cfg(unix)]
mod unix {
    use std::{
        os::unix::fs::{FileTypeExt, symlink},
        process::Stdio,
        thread,
    };

    use super::*;

    #[test]
    fn ctrl_c_leaves_the_old_file_and_no_litter() {
        let folder = Folder::new();
        fs::write(folder.path("out.csv"), "old").unwrap();
        let mut waiting = folder.command("query -o out.csv").stdin(Stdio::piped()).spawn().unwrap();
        let _open_pipe = waiting.stdin.take();
        while names(&folder).len() < 2 {
            assert!(waiting.try_wait().unwrap().is_none());
            thread::yield_now();
        }
        folder.shell(&format!("kill -INT {}", waiting.id()));
        assert!(!waiting.wait().unwrap().success());
        assert_eq!(
            (names(&folder), folder.read("out.csv")),
            (vec!["out.csv".into()], "old".into())
        );
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file() {
        let folder = Folder::new();
        fs::write(folder.path("out"), "old").unwrap();
        for command in ["build", "export"] {
            folder.shell(&format!("ulimit -f 8; $0 {command} -o out")).exits(2);
            assert_eq!((names(&folder), folder.read("out")), (vec!["out".into()], "old".into()));
        }
    }

    #[test]
    fn a_pipe_and_a_link_are_written_through() {
        let folder = Folder::new();
        let piped = folder.shell("mkfifo pipe; cat pipe > copy & $0 build 2x3 -o pipe; wait");
        piped.exits(0);
        assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
        folder.run("verify copy").exits(0);
        folder.run("verify pipe").exits(2).says("regular file");

        symlink("real.txt", folder.path("link.txt")).unwrap();
        folder.run("query 123456708 -o link.txt").exits(0);
        assert!(folder.path("link.txt").is_symlink() && folder.read("real.txt") == "1\n");
        folder.shell("$0 query 123405786 -o /dev/fd/3 3>> real.txt");
        assert_eq!(folder.read("real.txt"), "1\n2\n");
    }
}
