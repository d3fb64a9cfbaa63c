//! Measures the time to count the boards at each distance, and to build distance tables in memory.
//!
//! The engine is a breadth-first search that keeps one bit per *state* (solvable board). It divides
//! the states into two halves, called *sides*. Each *pass* reads one side and writes the other
//! side, and finds the states at one more distance. A *byte table* stores each distance in one
//! byte.

use memmap2::MmapMut;
use rayon::prelude::*;

use crate::{
    boards::build_byte_table,
    programs::{measure, peak_memory, slidy, tilebase},
    report,
    timing::{median, median_seconds},
};

pub const STATES_3X4: usize = 239_500_800;
const PASSES_3X4: usize = 53;
const STATES_2X7: usize = 43_589_145_600;
const PASSES_2X7: usize = 108;

/// The engine stores this many states in each 64-bit word.
const STATES_PER_WORD: usize = 60;

pub fn run_up_to_3x4() {
    let [table_3x3] = median_seconds(1001, [&mut || drop(build_byte_table("3x3"))]);
    report::times_as_fast(
        "build the 3x3 byte table",
        table_3x3,
        "slidy",
        median(slidy("table-3x3", "")),
    );

    let slidy_table = slidy("table-3x4", "")[0];
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [counts, counts_on_one_thread, table, table_on_one_thread] = median_seconds(
        15,
        [
            &mut || tilebase("histogram 3x4"),
            &mut || tilebase("histogram 3x4 --threads 1"),
            &mut || drop(build_byte_table("3x4")),
            &mut || drop(one_thread.install(|| build_byte_table("3x4"))),
        ],
    );
    let limit = streaming_limit(STATES_3X4, PASSES_3X4, 15);
    report::times_as_long("count the 3x4", counts, "streaming limit", limit);
    report::times_as_fast("count the 3x4", counts, "one thread", counts_on_one_thread);
    report::times_as_fast("build the 3x4 byte table", table, "slidy", slidy_table);
    report::times_as_fast("build the 3x4 byte table", table, "one thread", table_on_one_thread);
    report::figure("count the 3x4, memory", &peak_memory("histogram 3x4"));
    report::figure("build the 3x4 byte table, memory", &peak_memory("export 3x4 --distance 0"));
}

pub fn run_2x7() {
    let counts = measure("-q histogram 2x7");
    let limit = streaming_limit(STATES_2X7, PASSES_2X7, 1);
    report::times_as_long("count the 2x7", counts.seconds, "streaming limit", limit);
    report::figure("count the 2x7, memory", &counts.memory);
}

/// Returns the *streaming limit*: the time that all cores need just to OR the bits of one side into
/// the other side, `passes` times. A search that visits all its memory in every pass cannot be
/// faster than this.
fn streaming_limit(states: usize, passes: usize, rounds: usize) -> f64 {
    const CHUNK_BYTES: usize = 1 << 17;
    let side_bytes = states / 2 / STATES_PER_WORD * 8;
    let mut target = filled_memory(side_bytes, 1);
    let mut source = filled_memory(side_bytes, 2);
    let mut run_all_passes = || {
        for _ in 0..passes {
            let chunks = target.par_chunks_mut(CHUNK_BYTES).zip(source.par_chunks(CHUNK_BYTES));
            chunks.for_each(|(target_chunk, source_chunk)| {
                for (target_byte, source_byte) in target_chunk.iter_mut().zip(source_chunk) {
                    *target_byte |= source_byte;
                }
            });
            std::mem::swap(&mut target, &mut source);
        }
    };
    median_seconds(rounds, [&mut run_all_passes])[0]
}

/// Allocates memory on huge pages, as the engine does, and fills it with one value.
fn filled_memory(bytes: usize, value: u8) -> MmapMut {
    let mut memory = MmapMut::map_anon(bytes).unwrap();
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory.fill(value);
    memory
}
