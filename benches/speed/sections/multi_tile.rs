//! Measures the time to count boards and to build distance tables in the multi-tile metric. In that
//! metric, several tiles that slide together count as one move. The times are compared with the
//! single-tile metric, and with the crate slidy.

use tilebase::{BuildOptions, Metric, Resources, TableKind};

use super::large_counts::checked_count;
use crate::{
    boards::goal,
    programs::{measure, peak_memory, slidy, tilebase},
    report,
    timing::median_seconds,
};

pub fn run() {
    let mut options = BuildOptions::new(TableKind::Byte);
    options.metric = Metric::Multi;
    let [multi, single, table] = median_seconds(
        15,
        [
            &mut || tilebase("histogram 3x4 --metric multi"),
            &mut || tilebase("histogram 3x4"),
            &mut || drop(options.build(&goal("3x4"), &Resources::new()).unwrap()),
        ],
    );
    report::times_as_long("count the 3x4", multi, "single-tile metric", single);
    report::figure("count the 3x4, memory", &peak_memory("histogram 3x4 --metric multi"));
    report::times_as_fast("build the 3x4 byte table", table, "slidy", slidy("multi-3x4", "")[0]);
    let table_memory = peak_memory("export 3x4 --metric multi --distance 0");
    report::figure("build the 3x4 byte table, memory", &table_memory);

    let multi = checked_count("", "2x7 --metric multi", "histograms-multi/2x7-blank13.csv");
    let single = measure("histogram 2x7");
    let work = format!("count the 2x7 in {}", multi.memory);
    report::times_as_long(&work, multi.seconds, "single-tile metric", single.seconds);
}
