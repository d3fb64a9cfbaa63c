//! Tests the building of tables. A table must have the same bytes for any number of threads or
//! processes (MPI ranks). The forecast of a build must match the memory and disk that it uses.

use std::fs;

use super::{BuildOptions, dense};
use crate::{
    Board, Error, Forecast,
    Metric::{Multi, Single},
    Replacement, Resources, Shape,
    TableKind::{Bit, Byte, Patterns},
    engine::{InstructionSet, sharded::simulate_ranks, state_space::StateSpace},
    puzzle::Class,
};

#[test]
#[ignore = "slow: builds each table many times"]
fn tables_are_the_same_for_any_thread_count_and_instruction_set() {
    for (rows, cols, blank, kind, metric) in [
        (2, 2, 1, Bit, Single),
        (4, 2, 3, Byte, Single),
        (3, 3, 4, Byte, Single),
        (5, 2, 9, Bit, Single),
        (4, 3, 4, Byte, Single),
        (3, 3, 1, Byte, Multi),
        (5, 2, 2, Byte, Multi),
    ] {
        let class = Class { shape: Shape::new(rows, cols).unwrap(), blank };
        let space = StateSpace { class, metric };
        let build_with = |threads, instructions| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| dense::build(space, kind, instructions, "", &Resources::new()).unwrap())
        };
        let expected = build_with(1, InstructionSet::Portable);
        for (threads, instructions) in [2, 5, 3].into_iter().zip(InstructionSet::all()) {
            let built = build_with(threads, instructions);
            assert_eq!(built.histogram, expected.histogram);
            let is_same = built.entries.bytes() == expected.entries.bytes();
            assert!(is_same, "{space:?} on {instructions:?}");
        }
    }
}

#[test]
#[ignore = "slow: builds each table many times"]
fn several_ranks_write_the_same_file_as_one_process() {
    let resources = Resources::new();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.tb");
    for (goal, kind, metric, rank_count) in [
        ("1 2 3 4/5 0 6 7/8 9 10 11", Bit, Single, 12),
        ("1 2/3 0/4 5/6 7/8 9/10 11", Byte, Multi, 3),
        ("123456780", Byte, Single, 2),
        ("1 2 3/4 0 5", Patterns, Single, 2),
    ] {
        let goal: Board = goal.parse().unwrap();
        let options = BuildOptions { metric, ..BuildOptions::new(kind) };
        let expected = options.build(&goal, &resources).unwrap().to_bytes(&resources).unwrap();
        let sizes = simulate_ranks(rank_count, |ranks| {
            let file = (ranks.rank() == 0).then(|| Replacement::create(&path).unwrap());
            BuildOptions { kind, metric, ranks }.build_file(&goal, file, &resources).unwrap()
        });
        assert_eq!(sizes, vec![expected.len() as u64; rank_count]);
        assert!(fs::read(&path).unwrap() == expected, "{goal}");
    }
}

#[test]
fn rank_0_must_give_a_file() {
    let goal = "1 2/3 0".parse().unwrap();
    let refusal = BuildOptions::new(Byte).build_file(&goal, None, &Resources::new()).unwrap_err();
    assert!(refusal.to_string().contains("rank 0"), "{refusal}");
}

#[test]
fn the_forecast_of_a_build_is_exactly_the_memory_that_it_needs() {
    let goal: Board = "123456780".parse().unwrap();
    for (kind, metric) in [(Byte, Single), (Bit, Single), (Patterns, Single), (Byte, Multi)] {
        let options = BuildOptions { metric, ..BuildOptions::new(kind) };
        let memory = Forecast::of_build(&goal, kind, metric, 1).unwrap().memory as u64;
        options.build(&goal, &Resources::new().max_memory(memory)).unwrap();
        let refusal = options.build(&goal, &Resources::new().max_memory(memory - 1));
        assert!(matches!(refusal, Err(Error::Memory { .. })), "{refusal:?}");
    }
}

#[test]
fn the_forecast_of_a_build_is_the_size_of_its_file_without_the_histogram() {
    let goal: Board = "123456780".parse().unwrap();
    for (kind, metric) in [(Byte, Single), (Bit, Single), (Patterns, Single), (Byte, Multi)] {
        let options = BuildOptions { metric, ..BuildOptions::new(kind) };
        let table = options.build(&goal, &Resources::new()).unwrap();
        let file = table.to_bytes(&Resources::new()).unwrap();
        let histogram_bytes = size_of_val(table.header().histogram.states());
        let forecast = Forecast::of_build(&goal, kind, metric, 1).unwrap();
        assert_eq!(forecast.disk, (file.len() - histogram_bytes) as u128, "{kind}");
    }
}
