//! Tests `build`, which stores a distance table in a file, and `verify`, which checks such a file.
//! It also tests `--dry-run`, and how other commands use the file.
//!
//! In the assertions, `prints` checks all of standard output. `shows` looks for a text in standard
//! output. `says` looks for a text in standard error.

use std::fs;

use crate::run::{Folder, run};

/// Runs `build` with these arguments, and returns the folder that holds the resulting file `t.tb`.
fn folder_with_table(args: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("build {args} -o t.tb")).exits(0);
    folder
}

#[test]
fn verify_names_the_check_that_it_made_on_each_kind_of_table() {
    for (table, check) in [
        ("2x4 --kind byte", "proof"),
        ("2x4 --kind bit", "rebuild"),
        ("3x4 --kind patterns", "rebuild"),
    ] {
        let folder = folder_with_table(table);
        assert_eq!(folder.run("verify t.tb --format csv").exits(0).column("check"), [check]);
        assert_eq!(folder.run("verify t.tb --quick --format csv").column("check"), ["checksums"]);
    }
}

#[test]
fn commands_print_the_same_with_a_stored_table_as_without() {
    for kind in ["byte", "bit"] {
        let folder = folder_with_table(&format!("2x4 --kind {kind}"));
        for args in [
            "histogram 4x2",
            "export 2x4 --goal first --solutions --distance 30..",
            "solve '3 1/2 0/5 4/7 6'",
        ] {
            let with_table = folder.run(&format!("{args} --table t.tb"));
            assert_eq!(with_table.stdout, folder.run(args).stdout, "{args}");
        }
    }
}

#[test]
fn a_stored_table_gives_the_size_when_none_is_given() {
    let outcome = folder_with_table("2x4 --kind bit").run("histogram --table t.tb");
    assert!(outcome.stdout.starts_with("2x4"), "{outcome:#?}");
}

#[test]
fn stored_patterns_answer_a_query_but_give_no_histogram() {
    let folder = folder_with_table("3x4 --kind patterns");
    folder.run("query '0 8 2 9/11 7 10 5/4 3 6 1' --table t.tb").exits(0).prints("53");
    folder.run("histogram --table t.tb").exits(2).says("byte or bit");
}

#[test]
fn patterns_above_25_cells_are_refused() {
    run("build 5x6 --kind patterns -o p.tb").exits(2).says("25 cells");
}

#[test]
fn a_table_of_another_goal_is_refused_with_the_command_that_builds_the_right_one() {
    folder_with_table("")
        .run("query 283104765 --goal spiral --table t.tb")
        .exits(2)
        .says("t.tb")
        .says("tilebase build 3x3 --goal \"spiral\" --kind byte");
}

#[test]
fn a_board_that_the_table_does_not_fit_spoils_only_its_own_row() {
    let folder = folder_with_table("");
    folder.pipe("1 2/3 0\n123456708\n", "query --table t.tb").exits(2).prints("invalid 1");
}

#[test]
fn results_are_not_written_over_a_table() {
    let folder = folder_with_table("");
    folder.run("query 123456708 --table t.tb -o t.tb").exits(2).says("is a table");
}

#[test]
fn a_truncated_table_fails_verify_with_exit_code_1() {
    let folder = folder_with_table("");
    let bytes = fs::read(folder.path("t.tb")).unwrap();
    folder.write("t.tb", &bytes[..9999]);
    folder.run("verify t.tb").exits(1).says("9999 bytes");
}

#[test]
fn a_file_that_is_not_a_table_fails_verify_with_exit_code_2() {
    let folder = Folder::new();
    folder.write("t.tb", "distance,states");
    folder.run("verify t.tb").exits(2).says("not a table");
}

#[test]
fn a_missing_output_folder_is_found_before_a_long_build() {
    run("build 2x7 -o missing/t.tb").exits(2).says("folder");
}

/// Returns the bytes of a 2x3 table file with one wrong entry: the distance of `4 1 2/5 0 3` is 2
/// too small. The file's checksums are correct.
fn table_with_a_wrong_distance() -> Vec<u8> {
    const STATES: usize = 360;
    const INDEX_OF_THE_BOARD: usize = 198;
    let mut bytes = include_bytes!("../../fixtures/v1-2x3-byte.tb").to_vec();
    let entries_start = bytes.len() - STATES;
    bytes[entries_start + INDEX_OF_THE_BOARD] -= 2;
    let checksum = crc32fast::hash(&bytes[entries_start..]);
    bytes[entries_start - 4..entries_start].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn a_search_that_disagrees_with_the_table_exits_4() {
    let folder = Folder::new();
    folder.write("t.tb", table_with_a_wrong_distance());
    for command in ["solve", "compare"] {
        let args = format!("{command} '4 1 2/5 0 3' --algorithm bfs --table t.tb");
        folder.run(&args).exits(4).says("4 1 2/5 0 3");
    }
}

#[test]
fn simultaneous_builds_to_one_path_leave_one_good_table() {
    let folder = Folder::new();
    let builds = ["2x5", "3x3", "2x5 --kind bit", "5x2"]
        .map(|args| folder.command(&format!("build -q {args} -o t.tb")).spawn());
    for build in builds {
        assert!(build.unwrap().wait().unwrap().success());
    }
    folder.run("verify t.tb").exits(0);
    assert_eq!(folder.names_in(""), ["t.tb"]);
}

#[test]
fn a_dry_run_prints_a_forecast_and_writes_nothing() {
    let folder = Folder::new();
    for args in ["histogram 3x6 --work-dir w -o h.csv", "build 4x4 --kind bit -o t.tb", "build 4x4"]
    {
        let forecast = folder.run(&format!("{args} --dry-run --ranks 1024")).exits(0);
        forecast.shows("states").shows("memory").shows("disk").shows("traffic");
    }
    assert!(folder.names_in("").is_empty());
}

#[test]
fn a_dry_run_forecasts_pattern_tables_above_20_cells() {
    run("build 3x7 --dry-run").exits(0).shows("9,767,520");
}
