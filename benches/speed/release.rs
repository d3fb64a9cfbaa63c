//! This build beside the last release, on the same commands.

use std::fs;

use crate::{
    measure::{faster, medians, released, scratch, tilebase},
    searches::{lines, random_boards},
};

pub fn speed_ups() {
    let folder = scratch();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let packed = lines(&random_boards("3x3", 100_000)).replace([' ', '/'], "");
    fs::write(path("boards"), packed.repeat(100)).unwrap();
    tilebase(&format!("build 3x4 -o {}", path("3x4")));
    for (rounds, args) in [
        (31, "histogram 3x4"),
        (15, "export 3x4 --distance 0"),
        (9, &format!("query -i {}", path("boards"))),
        (1, "export 3x4 --format npy"),
        (1, "export 3x4 --format csv"),
        (1, &format!("verify {}", path("3x4"))),
        (1, "check heuristic --size 3x4 --heuristic manhattan"),
    ] {
        let [ours, old] = medians(rounds, [&mut || tilebase(args), &mut || released(args)]);
        faster(&format!("`{}`", args.replace(&path(""), "")), ours, "the release", old);
    }
}
