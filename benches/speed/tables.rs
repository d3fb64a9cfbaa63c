//! Counting states and building tables.

use memmap2::MmapMut;
use rayon::prelude::*;
use tilebase::{Board, Goal, Resources, Table, TableKind};

use crate::measure::{
    alone, faster, longer, median, medians, peak_memory, peer, seconds, tilebase,
};

pub fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

pub fn build(size: &str, kind: TableKind) -> Table {
    Table::build(&goal(size), kind, &Resources::new()).unwrap()
}

/// The time that all cores take to OR one side of the planes into the other, once a pass.
fn streaming_limit(states: usize, passes: usize, rounds: usize) -> f64 {
    let [mut one, mut other] = [1, 2].map(|fill| {
        let mut side = MmapMut::map_anon(states / 2 / 60 * 8).unwrap();
        #[cfg(target_os = "linux")]
        let _ = side.advise(memmap2::Advice::HugePage);
        side.fill(fill);
        side
    });
    let mut stream = || {
        for _ in 0..passes {
            let pieces = one.par_chunks_mut(1 << 17).zip(other.par_chunks(1 << 17));
            pieces
                .for_each(|(to, from)| to.iter_mut().zip(from).for_each(|(to, from)| *to |= from));
            std::mem::swap(&mut one, &mut other);
        }
    };
    medians(rounds, [&mut stream])[0]
}

/// The time that all cores take to copy this many bytes, a part at a time.
fn copying_limit(bytes: usize) -> f64 {
    let part = vec![1u8; 1 << 18];
    let copy = |to: &mut Vec<u8>, _| std::hint::black_box(to).copy_from_slice(&part);
    seconds(|| (0..bytes / part.len()).into_par_iter().for_each_with(part.clone(), copy))
}

pub fn up_to_3x4() {
    let [small] = medians(1001, [&mut || drop(build("3x3", TableKind::Byte))]);
    faster("3x3 byte table", small, "slidy", median(peer("table-3x3", "")));

    let slidy = peer("table-3x4", "")[0];
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let [counts, counts_alone, table, table_alone] = medians(
        15,
        [
            &mut || tilebase("histogram 3x4"),
            &mut || tilebase("histogram 3x4 --threads 1"),
            &mut || drop(build("3x4", TableKind::Byte)),
            &mut || drop(one_thread.install(|| build("3x4", TableKind::Byte))),
        ],
    );
    longer("3x4 counts", counts, "streaming limit", streaming_limit(239_500_800, 53, 15));
    faster("3x4 counts", counts, "one thread", counts_alone);
    faster("3x4 byte table", table, "slidy", slidy);
    faster("3x4 byte table", table, "one thread", table_alone);
    alone("3x4 counts, memory", &peak_memory("histogram 3x4"));
    alone("3x4 byte table, memory", &peak_memory("export 3x4 --distance 0"));
}

pub fn counts_2x7() {
    let mut memory = String::new();
    let counts = seconds(|| memory = peak_memory("histogram 2x7"));
    longer("2x7 counts", counts, "streaming limit", streaming_limit(43_589_145_600, 108, 1));
    alone("2x7 counts, memory", &memory);
}

pub fn whole_space_3x4() {
    let [generate, table] = medians(
        9,
        [&mut || tilebase("generate 3x4 -n 1000 --distance 40 --seed 1"), &mut || {
            drop(build("3x4", TableKind::Byte))
        }],
    );
    longer("`generate 3x4 -n 1000 --distance 40`", generate, "building the table", table);
    for (args, row_bytes) in [
        ("export 3x4 --format npy", 13),
        ("export 3x4 --format csv", 65),
        ("export 3x4 --format csv --solutions", 70),
        ("check heuristic --size 3x4 --heuristic manhattan", 13),
    ] {
        let mut memory = String::new();
        let all = seconds(|| memory = peak_memory(args));
        let limit = table + copying_limit(239_500_800 * row_bytes);
        longer(&format!("`{args}`, in {memory}"), all, "the table, and copying the rows", limit);
    }
}
