//! Tests the output formats: text, CSV and JSON. It checks how the program chooses a format, and
//! that the program can read its own output.
//!
//! In the assertions, `prints` checks all of standard output. `shows` looks for a text in standard
//! output. `says` looks for a text in standard error. `says_nothing` checks that standard error is
//! empty.

use serde_json::{Value, json};

use crate::run::{Folder, pipe, run};

#[test]
fn the_extension_of_the_output_file_chooses_the_format() {
    let folder = Folder::new();
    folder.run("export 2x2 --distance max -o far.json").exits(0).prints("");
    let expected = json!([{"index": 2, "board": "0 3/2 1", "goal": "1 2/3 0", "distance": 6}]);
    assert_eq!(folder.read("far.json").parse::<Value>().unwrap(), expected);
}

#[test]
fn a_spreadsheet_extension_gives_a_warning_and_a_text_extension_none() {
    run("query 123456708 -o out.xlsx").exits(0).says("no .xlsx");
    run("query 123456708 -o out.TXT").says_nothing();
}

#[test]
fn only_export_and_generate_write_numpy_files() {
    run("query 123456780 -o q.npy").exits(2).says("export and generate");
}

#[test]
fn tables_and_boards_fit_a_narrow_terminal() {
    for args in ["histogram", "compare 216408753 --goal spiral", "solve 867254301"] {
        let output = Folder::new().command(args).env("COLUMNS", "44").output().unwrap();
        for line in String::from_utf8(output.stdout).unwrap().lines() {
            assert!(line.chars().count() <= 44, "{args}: {line}");
        }
    }
}

#[test]
fn each_format_is_read_back_with_its_ids_and_goals() {
    let folder = Folder::new();
    let input = "id,board,goal\n\"a,\"\"b\"\"\",216408753,spiral\n甲,4 1 2/5 0 3,\n";
    for file in ["out.csv", "out.json", "out.jsonl"] {
        folder.pipe(input, &format!("solve -o {file}")).exits(0);
        let read_back = folder.run(&format!("query -i {file} --format csv")).exits(0);
        assert_eq!(read_back.column("id"), ["a,\"b\"", "甲"]);
        assert_eq!(read_back.column("distance"), ["18", "5"]);

        // The first board in the file has the goal `spiral`, which contradicts `--goal last`.
        let with_other_goal = folder.run(&format!("query -i {file} --goal last"));
        with_other_goal.exits(2).prints("invalid 5").says("--goal");
    }
}

#[test]
fn a_number_too_large_for_json_is_written_as_null() {
    let values = "board,h\n123456708,1e308\n123456078,1e308\n123450786,1e308\n";
    assert!(pipe(values, "check heuristic --format json").json()[0]["mean_error"].is_null());
}

#[test]
fn an_id_that_csv_escapes_as_a_formula_is_read_back_without_the_escape() {
    let csv = pipe("id,board\n=a,123456708\n", "query --format csv").stdout;
    pipe(csv, "query --format json").shows("\"=a\"");
}

#[test]
fn awkward_ids_go_from_json_to_csv_and_back_unchanged() {
    let long_number = "12345678901234567890123";
    let texts = ["＝1+1", "a;=b", "'=c", "\u{1b}[1m\r\u{7}", "# x", "start"];
    // The first id is a JSON number, with more digits than a float can hold.
    let mut objects = vec![format!("{{\"id\":{long_number},\"board\":\"123456708\"}}\n")];
    objects.extend(texts.map(|id| format!("{{\"id\":{},\"board\":\"123456708\"}}\n", json!(id))));

    let csv = pipe(objects.concat(), "query --format csv");
    assert_eq!(csv.column("id")[..4], [long_number, "'＝1+1", "a;'=b", "''=c"]);

    let rows = pipe(csv.stdout, "query --format json").exits(0).json();
    let ids: Vec<&Value> = rows.as_array().unwrap().iter().map(|row| &row["id"]).collect();
    assert_eq!(ids[0], long_number);
    assert_eq!(ids[1..], texts);
}
