//! The files in `data/` are what the program makes.

use std::{fs, path::Path};

use tilebase::{Board, Shape};

use crate::run::{pipe, run};

#[test]
fn the_histograms_up_to_12_cells_are_the_programs() {
    let (data, mut checked) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("data"), 0);
    let files =
        |folder, metric| fs::read_dir(data.join(folder)).unwrap().map(move |it| (it, metric));
    for (entry, metric) in files("histograms", "single").chain(files("histograms-multi", "multi")) {
        let path = entry.unwrap().path();
        let (size, blank) =
            path.file_stem().unwrap().to_str().unwrap().split_once("-blank").unwrap();
        let shape: Shape = size.parse().unwrap();
        if shape.cells() <= 12 {
            let mut tiles: Vec<_> = (1..shape.cells() as u8).collect();
            tiles.insert(blank.parse().unwrap(), 0);
            let goal = Board::new(shape, &tiles).unwrap();
            let made = run(&format!("histogram --goal '{goal}' --metric {metric} --format csv"))
                .exits(0)
                .out;
            assert_eq!(made, fs::read_to_string(&path).unwrap(), "{}", path.display());
            checked += 1;
        }
    }
    assert_eq!(checked, 36);
}

#[test]
fn the_near_rows_of_the_comparison_are_the_programs() {
    let stored = include_str!("../../data/compare-3x3.csv");
    let near = run("export --distance 0..6 --format csv").column("board").join("\n");
    let made = pipe(near, "compare --format csv").exits(0).out;
    assert_eq!(made.lines().count(), 1 + 4 * 7);
    for row in made.lines() {
        assert!(stored.lines().any(|line| line == row), "{row}");
    }
}
