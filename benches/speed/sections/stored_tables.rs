//! Measures the time to write distance tables to files, to verify those files, and to look up
//! boards in them.

use std::{
    fs::File,
    io::{self, Write},
};

use tilebase::{Board, Table};

use crate::{
    boards::{build_byte_table, goal},
    programs::{Scratch, board_argument, measure, peak_memory, tilebase},
    report::{self, duration},
    timing::median_seconds,
};

/// The only 2x7 board that is 108 moves from the goal. No board is farther (OEIS A346736).
const FARTHEST_2X7: &str = "7 6 12 4 3 9 1/0 13 5 11 10 2 8";

pub fn run() {
    let folder = Scratch::new();
    build_and_verify_3x4(&folder);

    let table_2x7 = folder.path("2x7");
    let build = measure(&format!("-q build 2x7 -o {table_2x7}"));
    report::figure("`build 2x7`", &format!("{}, {}", duration(build.seconds), build.memory));
    let export = measure(&format!("-q export --distance max --table {table_2x7}"));
    report::figure(
        "`export --distance max` from the stored 2x7 table",
        &format!("{}, {}", duration(export.seconds), export.memory),
    );
    query_one_board(&folder, &table_2x7);
}

fn build_and_verify_3x4(folder: &Scratch) {
    let table = folder.path("3x4");
    let filler_of_table_size = vec![1; build_byte_table("3x4").file_bytes() as usize];
    let mut write_and_sync = || {
        let mut file = File::create(folder.path("plain")).unwrap();
        file.write_all(&filler_of_table_size).unwrap();
        file.sync_all().unwrap();
    };
    let [command, building, writing] = median_seconds(
        9,
        [
            &mut || tilebase(&format!("build 3x4 -o {table}")),
            &mut || drop(build_byte_table("3x4")),
            &mut write_and_sync,
        ],
    );
    let baseline = building + writing;
    report::times_as_long(
        "`build 3x4`",
        command,
        "building, plus a plain write and sync",
        baseline,
    );

    let mut read = || {
        io::copy(&mut File::open(&table).unwrap(), &mut io::sink()).unwrap();
    };
    let [verify, reading] =
        median_seconds(3, [&mut || tilebase(&format!("verify {table}")), &mut read]);
    report::times_as_long("`verify` of the 3x4", verify, "reading the file", reading);
}

fn query_one_board(folder: &Scratch, table_2x7: &str) {
    let table_3x3 = folder.path("3x3");
    tilebase(&format!("build 3x3 -o {table_3x3}"));
    let farthest: Board = FARTHEST_2X7.parse().unwrap();
    let distances = Table::open(table_2x7).unwrap().distances(&goal("2x7")).unwrap();
    assert_eq!(distances.get(&farthest).unwrap(), Some(108));

    let query_2x7 = format!("query {} --table {table_2x7}", board_argument(&farthest));
    let [stored_2x7, stored_3x3, without_file, start_up] = median_seconds(
        301,
        [
            &mut || tilebase(&query_2x7),
            &mut || tilebase(&format!("query 867254301 --table {table_3x3}")),
            &mut || tilebase("query 867254301"),
            &mut || tilebase("--version"),
        ],
    );
    let work = "`query`, stored 2x7, farthest board";
    report::times_as_long(work, stored_2x7, "stored 3x3", stored_3x3);
    report::figure("`query`, stored 2x7, memory", &peak_memory(&query_2x7));
    report::times_as_long("`query` of one 3x3 board", without_file, "`--version`", start_up);
}
