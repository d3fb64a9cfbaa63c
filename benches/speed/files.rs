//! Tables on disk.

use std::{fs::File, io::Write};

use tilebase::{Table, TableKind};

use crate::{
    measure::{alone, longer, medians, peak_memory, scratch, seconds, tilebase, time},
    tables::{build, goal},
};

pub fn stored_tables() {
    let folder = scratch();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let bytes = vec![1; build("3x4", TableKind::Byte).file_bytes() as usize];
    let [whole, building, writing] = medians(
        9,
        [
            &mut || tilebase(&format!("build 3x4 -o {}", path("3x4"))),
            &mut || drop(build("3x4", TableKind::Byte)),
            &mut || {
                let mut file = File::create(path("plain")).unwrap();
                file.write_all(&bytes).and_then(|()| file.sync_all()).unwrap();
            },
        ],
    );
    longer("`build 3x4`", whole, "building, plus a plain write and sync", building + writing);
    let read = || std::io::copy(&mut File::open(path("3x4")).unwrap(), &mut std::io::sink());
    let [verify, reading] =
        medians(3, [&mut || tilebase(&format!("verify {}", path("3x4"))), &mut || _ = read()]);
    longer("`verify` of the 3x4", verify, "reading the file", reading);

    let mut memory = String::new();
    let large = seconds(|| memory = peak_memory(&format!("build 2x7 -o {}", path("2x7"))));
    alone("`build 2x7`", &format!("{}, {memory}", time(large)));
    let export = format!("export --distance max --table {}", path("2x7"));
    let farthest = seconds(|| memory = peak_memory(&export));
    alone("`export --distance max` from it", &format!("{}, {memory}", time(farthest)));
    tilebase(&format!("build 3x3 -o {}", path("3x3")));
    // The one farthest board, at 108 (OEIS A346736).
    let board = "7 6 12 4 3 9 1/0 13 5 11 10 2 8";
    let distances = Table::open(path("2x7")).unwrap().distances(&goal("2x7")).unwrap();
    assert_eq!(distances.get(&board.parse().unwrap()).unwrap(), Some(108));
    let farthest = format!("query {} --table {}", board.replace(' ', "_"), path("2x7"));
    let [large, small, unstored, version] = medians(
        301,
        [
            &mut || tilebase(&farthest),
            &mut || tilebase(&format!("query 867254301 --table {}", path("3x3"))),
            &mut || tilebase("query 867254301"),
            &mut || tilebase("--version"),
        ],
    );
    longer("`query`, stored 2x7, farthest board", large, "stored 3x3", small);
    alone("`query`, stored 2x7, memory", &peak_memory(&farthest));
    longer("`query` of one 3x3 board", unstored, "`--version`", version);
}
