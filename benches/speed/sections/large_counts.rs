//! Measures the time to count the boards at each distance, for shapes that need much memory.
//!
//! - A *packed* count compresses its data, so that it needs less memory. A *dense* count does not.
//! - A count *spills* when it moves data to the disk, because the data does not fit in memory.
//! - An *MPI rank* is one of several processes that share the work of one count.

use std::{fs, io::Write, path::Path};

use crate::{
    programs::{Measurement, Scratch, measure_with_launcher},
    report,
    timing::seconds,
};

/// The command that starts two MPI ranks on this machine. They communicate only over the loopback
/// interface.
const TWO_RANKS: &str = "mpirun --allow-run-as-root --oversubscribe --bind-to none \
    --mca oob_tcp_if_include lo --mca btl_tcp_if_include lo -n 2";

/// Runs the command `histogram` with these arguments. Checks that its output equals `data_file`,
/// which is a path inside `data/`.
pub fn checked_count(launcher: &str, arguments: &str, data_file: &str) -> Measurement {
    let folder = Scratch::new();
    let output = folder.path("histogram.csv");
    let count = measure_with_launcher(launcher, &format!("histogram {arguments} -o {output}"));
    let expected = Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(data_file);
    assert_eq!(fs::read(output).unwrap(), fs::read(expected).unwrap(), "{arguments}");
    count
}

pub fn run_2x7() {
    let count = |launcher: &str, flags: &str| {
        checked_count(launcher, &format!("2x7 {flags}"), "histograms/2x7-blank13.csv")
    };
    let dense = count("", "--threads 2");
    let packed = count("", "--threads 2 --max-memory 2.3GiB");
    let work = format!("count the 2x7, packed, in {}", packed.memory);
    report::times_as_long(&work, packed.seconds, "not packed", dense.seconds);

    if cfg!(feature = "mpi") {
        let ranks = count(TWO_RANKS, "--threads 1");
        let work =
            format!("count the 2x7 on two MPI ranks of one thread, {} per rank", ranks.memory);
        report::times_as_long(&work, ranks.seconds, "packed, two threads", packed.seconds);
        report::figure(
            "2x7, data sent by the two MPI ranks",
            &format!("{} GiB", ranks.reported_gib("sent")),
        );
    }

    let folder = Scratch::new();
    let on_disk =
        count("", &format!("--threads 2 --max-memory 1GiB --work-dir {}", folder.path("")));
    let spilled_gib = on_disk.reported_gib("spilled");
    let work =
        format!("count the 2x7 in {}, with {spilled_gib} GiB spilled to disk", on_disk.memory);
    report::times_as_long(&work, on_disk.seconds, "not packed", dense.seconds);
}

pub fn run_3x5() {
    let folder = Scratch::new();
    let work_dir = folder.path("");
    // This file receives the boards that are farthest from the goal. It is kept after the run,
    // because counting the 3x5 again would take a long time.
    let farthest = concat!(env!("CARGO_TARGET_TMPDIR"), "/farthest-3x5.csv");
    let arguments = format!("3x5 --max-memory 20GiB --work-dir {work_dir} --farthest {farthest}");
    let count = checked_count("", &arguments, "histograms/3x5-blank14.csv");
    let spilled_gib = count.reported_gib("spilled");
    let writing = seconds(|| write_and_sync(&work_dir, spilled_gib.round() as u64));
    report::times_as_long(
        &format!("count the 3x5 in {}", count.memory),
        count.seconds,
        &format!("writing the {spilled_gib} GiB that it spills"),
        writing,
    );
}

/// Writes `gibibytes` temporary files of 1 GiB each, one after another. Waits until each file is on
/// the disk.
fn write_and_sync(folder: &str, gibibytes: u64) {
    let mebibyte = vec![1; 1 << 20];
    for _ in 0..gibibytes {
        let mut file = tempfile::tempfile_in(folder).unwrap();
        for _ in 0..1024 {
            file.write_all(&mebibyte).unwrap();
        }
        file.sync_all().unwrap();
    }
}
