//! Tests how the program writes its results to files, pipes and devices. Writing must never lose
//! results, hide a failure, or destroy another file.
//!
//! In the assertions, `prints` checks all of standard output. `says` looks for a text in standard
//! error.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    process::Stdio,
};

use crate::run::Folder;

#[test]
fn a_pipe_that_closes_during_an_export_ends_the_program_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("export -q");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdout.read_line(&mut String::new()).unwrap();
    drop(stdout);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(output.stderr.is_empty(), "{output:?}");
}

/// Runs the program with a closed pipe as its standard output, and returns its exit code.
fn exit_code_with_closed_pipe(folder: &Folder, args: &str) -> i32 {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    folder.command(args).stdout(writer).stderr(Stdio::null()).status().unwrap().code().unwrap()
}

/// Returns a folder with the file `class.csv`. It has 20,001 answers, and only the last is wrong.
fn folder_with_large_class() -> Folder {
    let folder = Folder::new();
    let right_answers = "a,123456708,R\n".repeat(20_000);
    folder.write("class.csv", format!("id,board,moves\n{right_answers}b,123456708,L\n"));
    folder
}

#[test]
fn a_closed_pipe_does_not_change_the_exit_code() {
    let folder = folder_with_large_class();
    for (args, exit_code) in [
        ("check answers -i class.csv", 1),
        ("check heuristic --count-blank", 1),
        ("histogram -i class.csv", 1),
        ("query 123456870", 1),
        ("export 3x3", 0),
    ] {
        assert_eq!(exit_code_with_closed_pipe(&folder, args), exit_code, "{args}");
    }
}

#[test]
fn a_closed_pipe_does_not_cut_another_output_file_short() {
    let folder = folder_with_large_class();
    for outputs in ["--trace t.csv", "--trace - -o t.csv"] {
        let args = format!("solve -i class.csv --algorithm astar {outputs}");
        assert_eq!(exit_code_with_closed_pipe(&folder, &args), 0);
        assert_eq!(folder.read("t.csv").lines().count(), 1 + 20_001, "{outputs}");
        fs::remove_file(folder.path("t.csv")).unwrap();
    }
}

#[test]
fn two_outputs_to_one_place_are_refused() {
    let folder = Folder::new();
    for outputs in
        ["-o s --trace ./s", "--draw s --tree s", "-o - --draw -", "--trace - --format json"]
    {
        let args = format!("solve 013425786 --algorithm astar {outputs}");
        folder.run(&args).exits(2).prints("").says("two outputs");
    }
    assert!(folder.names_in("").is_empty());
}

#[test]
fn a_dash_sends_a_picture_to_standard_output_and_the_results_to_standard_error() {
    let folder = Folder::new();
    for (args, beginning, end) in [
        ("solve 013425786 --algorithm astar --tree -", "digraph", '}'),
        ("histogram --plot -", "<svg", '>'),
    ] {
        let outcome = folder.run(args).exits(0);
        assert!(outcome.stdout.starts_with(beginning), "{args}");
        assert!(outcome.stdout.trim_end().ends_with(end), "{args}");
        assert!(!outcome.stderr.is_empty(), "the results of {args} are lost");
    }
    assert!(folder.names_in("").is_empty());
}

#[test]
fn writing_over_the_input_keeps_a_numbered_backup() {
    let folder = Folder::new();
    let original = "board,note\n123456708,keep me\n";
    folder.write("b.csv", original);
    folder.run("query -i b.csv -o ./b.csv").exits(0).says("b.csv.~1~");

    let stdin = File::open(folder.path("b.csv")).unwrap();
    assert!(folder.command("query -q -o b.csv").stdin(stdin).status().unwrap().success());
    assert_eq!(folder.read("b.csv.~1~"), original);
    assert_eq!(folder.read("b.csv.~2~"), folder.read("b.csv"));
}

#[cfg(unix)]
mod unix {
    use std::{
        fs,
        os::unix::fs::{FileTypeExt, MetadataExt, chown, symlink},
    };

    use crate::run::Folder;

    #[test]
    fn a_write_that_fails_leaves_the_old_file() {
        let folder = Folder::new();
        folder.write("out", "old");
        for command in ["build", "export"] {
            folder.shell(&format!("ulimit -f 8; $0 {command} -o out")).exits(2);
            assert_eq!(folder.names_in(""), ["out"]);
            assert_eq!(folder.read("out"), "old");
        }
    }

    #[test]
    fn a_table_can_be_written_to_a_named_pipe_but_not_read_from_one() {
        let folder = Folder::new();
        folder.shell("mkfifo pipe; cat pipe > copy & $0 build 2x3 -o pipe; wait").exits(0);
        assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
        folder.run("verify copy").exits(0);
        folder.run("verify pipe").exits(2).says("regular file");
    }

    #[test]
    fn a_symbolic_link_is_kept_and_its_target_is_written() {
        let folder = Folder::new();
        symlink("real.txt", folder.path("link.txt")).unwrap();
        folder.run("query 123456708 -o link.txt").exits(0);
        assert!(folder.path("link.txt").is_symlink());
        assert_eq!(folder.read("real.txt"), "1\n");
    }

    #[test]
    fn a_descriptor_that_is_open_for_appending_is_appended_to() {
        let folder = Folder::new();
        folder.write("real.txt", "1\n");
        folder.shell("$0 query 123405786 -o /dev/fd/3 3>> real.txt");
        assert_eq!(folder.read("real.txt"), "1\n2\n");
    }

    #[test]
    fn an_open_descriptor_keeps_its_offset() {
        let folder = Folder::new();
        folder.shell(
            "{
                echo a
                $0 query 123456708 -o /dev/stdout
                $0 query 123405786 -o /dev/fd/3 3>&1
                echo z
            } > out",
        );
        assert_eq!(folder.read("out"), "a\n1\n2\nz\n");
    }

    /// Returns a folder with a file `out` that belongs to user 12 and group 34.
    ///
    /// Only root can create such a file. For other users this function returns `None`, and the
    /// calling test is skipped.
    fn folder_with_another_users_file() -> Option<Folder> {
        let folder = Folder::new();
        folder.write("out", "old");
        if chown(folder.path("out"), Some(12), Some(34)).is_err() {
            eprintln!("skipped, because this test needs root");
            return None;
        }
        Some(folder)
    }

    #[test]
    fn a_replaced_file_keeps_its_owner() {
        let Some(folder) = folder_with_another_users_file() else { return };
        folder.run("query 123456708 -o out").exits(0);
        let metadata = fs::metadata(folder.path("out")).unwrap();
        assert_eq!(metadata.uid(), 12);
        assert_eq!(metadata.gid(), 34);
    }

    #[test]
    fn another_users_file_in_a_sticky_folder_is_refused_before_a_long_build() {
        let Some(folder) = folder_with_another_users_file() else { return };
        let can_change_user = folder.shell("setpriv --reuid 56 true").exit_code == 0;
        if can_change_user {
            let set_up = "chmod 1777 . && chmod 666 out && cp $0 t";
            let script = format!("{set_up} && setpriv --reuid 56 ./t build 2x7 -o out");
            folder.shell(&script).exits(2).says("cannot be replaced");
        }
    }

    #[test]
    fn a_file_that_is_a_mount_point_is_refused_before_a_long_build() {
        let Some(folder) = folder_with_another_users_file() else { return };
        let can_mount = folder.shell("unshare -m true").exit_code == 0;
        if can_mount {
            let script = "unshare -m sh -c \"mount --bind out out && $0 build 2x7 -o out\"";
            folder.shell(script).exits(2).says("cannot be replaced");
        }
    }
}
