//! Measures the time of the commands that visit every board in the distance table of the 3x4.
//!
//! Each command is compared with a baseline: the time to build that table. For `export` and
//! `check`, the baseline also includes the time to copy one output row per board in memory.

use std::hint::black_box;

use rayon::prelude::*;

use super::tables::STATES_3X4;
use crate::{
    boards::build_byte_table,
    programs::{measure, tilebase},
    report,
    timing::{median_seconds, seconds},
};

pub fn run() {
    let [generate, table] = median_seconds(
        9,
        [&mut || tilebase("generate 3x4 -n 1000 --distance 40 --seed 1"), &mut || {
            drop(build_byte_table("3x4"))
        }],
    );
    let work = "`generate 3x4 -n 1000 --distance 40`";
    report::times_as_long(work, generate, "building the table", table);
    for (command, bytes_per_row) in [
        ("export 3x4 --format npy", 13),
        ("export 3x4 --format csv", 65),
        ("export 3x4 --format csv --solutions", 70),
        ("check heuristic --size 3x4 --heuristic manhattan", 13),
    ] {
        let listing = measure(&format!("-q {command}"));
        let baseline = table + copying_seconds(STATES_3X4 * bytes_per_row);
        let work = format!("`{command}`, in {}", listing.memory);
        report::times_as_long(
            &work,
            listing.seconds,
            "building the table, plus copying the rows",
            baseline,
        );
    }
}

/// Returns the time that all cores take to copy this many bytes, in chunks that fit the cache.
fn copying_seconds(bytes: usize) -> f64 {
    let source = vec![1u8; 1 << 18];
    let chunks = bytes / source.len();
    seconds(|| {
        (0..chunks).into_par_iter().for_each_with(source.clone(), |target, _| {
            black_box(target).copy_from_slice(&source);
        });
    })
}
