//! Long inputs and outputs take faster paths than short ones, and must not differ.

use crate::run::{Folder, pipe, run};

#[test]
fn a_long_run_of_packed_boards_is_answered_as_spaced_boards_are() {
    let draw = |flags| run(&format!("generate --seed 1 --style packed {flags}")).exits(0).out;
    let (solvable, others) = (draw("-n 9000"), draw("-n 3 --unsolvable"));
    let packed = [&solvable, &others, "12345\n", &solvable.replace('\n', "\r\n"), &others].concat();
    let spaced: String =
        packed.chars().flat_map(|c| [c].into_iter().chain(c.is_numeric().then_some(' '))).collect();
    let folder = Folder::new();
    folder.run("build --goal spiral -o spiral.tb").exits(0);
    for flags in
        ["", "--format csv", "--format json --threads 1", "--unreachable no", "--table spiral.tb"]
    {
        let [fast, slow] = [&packed, &spaced].map(|text| {
            let ran = folder.pipe(&**text, &format!("query {flags}")).exits(2);
            let is_about_a_board =
                |line: &&str| !line.contains("line 9004") && !line.starts_with("progress");
            (ran.out, ran.err.lines().filter(is_about_a_board).collect::<Vec<_>>().join("\n"))
        });
        assert!(fast.0 == slow.0 && fast.0.lines().count() >= 18_007, "{flags}");
        let sorted =
            |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
        assert_eq!(sorted(&fast.1), sorted(&slow.1), "{flags}");
    }
}

#[test]
fn an_export_has_the_same_rows_in_every_format() {
    for size in ["2x2", "2x4 --goal first", "4x2 --distance 3..12"] {
        let export = |flags: &str| run(&format!("export {size} {flags}")).exits(0);
        let (csv, longer) = (export("--format csv"), export("--format csv --solutions"));
        for column in ["index", "board", "goal", "distance"] {
            assert_eq!(csv.column(column), longer.column(column));
        }
        assert_eq!(export("").out.replace('\t', ","), csv.out.split_once('\n').unwrap().1);
        let ranks = pipe(export("--format json").out, "rank --format csv").exits(0);
        assert_eq!(ranks.column("index"), csv.column("index"));
    }
}
