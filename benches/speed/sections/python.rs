//! Measures the speed of the Python package. It is compared with the Rust library, and with another
//! Python package, slidingpuzzle. The Python code of each measurement is in `python.py`.

use std::process::Command;

use tilebase::{Board, Oracle};

use crate::{
    boards::{goal, random_boards},
    programs::{Scratch, parse_numbers, path_from_script},
    report::{self, duration},
    timing::{median, median_seconds},
};

pub fn run() {
    large_batch();
    let [string, list, array, our_3x3, peer_3x3, our_4x4, peer_4x4, batched, by_hand, unbatched] =
        run_script(&[]);
    report::figure("`distance` of a string", &duration(string));
    report::figure("`distance` of a list", &duration(list));
    report::figure("`distance` of an array", &duration(array));
    let peer = "slidingpuzzle";
    report::times_as_fast("`solve` on 20 random 3x3 boards, per board", our_3x3, peer, peer_3x3);
    report::times_as_fast(
        "`solve` on 10 4x4 boards at distance 20, per board",
        our_4x4,
        peer,
        peer_4x4,
    );
    let work = "A* with a network and `batch=64`";
    report::times_as_fast(work, batched, "batches written in Python", by_hand);
    report::times_as_fast(work, batched, "no batch", unbatched);
}

/// Measures ten million table lookups in three ways: from Rust, from Python with a `uint8` array,
/// and from Python with an `int64` array.
fn large_batch() {
    let boards = random_boards("3x3", 100_000);
    let tiles = boards.iter().flat_map(Board::tiles).copied().collect::<Vec<_>>().repeat(100);
    let folder = Scratch::new();
    let file = folder.write("tiles", &tiles);
    let oracle = Oracle::default();
    let goal = goal("3x3");

    let mut rust_times = Vec::new();
    let mut uint8_times = Vec::new();
    let mut int64_times = Vec::new();
    for _ in 0..5 {
        let [rust] =
            median_seconds(3, [&mut || drop(oracle.flat_distances(&goal, &tiles).unwrap())]);
        let [uint8, int64] = run_script(&[&file]);
        rust_times.push(rust);
        uint8_times.push(uint8);
        int64_times.push(int64);
    }
    let rust = median(rust_times);
    let work = "`distances` of ten million 3x3 boards";
    report::times_as_long(work, median(uint8_times), "`Oracle::flat_distances`", rust);
    report::times_as_long(
        "the same boards as `int64`",
        median(int64_times),
        "`Oracle::flat_distances`",
        rust,
    );
}

/// Runs `python.py`, and returns the times that it prints.
fn run_script<const N: usize>(arguments: &[&str]) -> [f64; N] {
    let mut python = Command::new(path_from_script("PYTHON"));
    let output = python.arg("benches/speed/sections/python.py").args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    parse_numbers(&output.stdout).try_into().unwrap()
}
