//! Tests that a count of the boards at each distance gives the same result when it compresses its
//! data. Such a count is called **sharded**. An **unpacked** count does not compress its data.
//!
//! A **shard** is one compressed part of the data, which can be moved to the disk. A `Census` (the
//! description of a count) always uses shards if it has a work folder.

use std::{path::Path, time::Duration};

use tempfile::tempdir;
use tilebase::{Board, Census, Histogram, Layers, Metric, Resources};

use crate::support::{
    GIB, MIB, full_table, goal_with_blank, goals_of, goals_up_to, memory, on_threads, shape,
};

/// Returns a count that uses shards in `folder`, and writes no checkpoints.
fn sharded_census(goal: &Board, folder: &Path) -> Census {
    let mut census = Census::new(goal);
    census.work_dir = Some(folder.into());
    census.checkpoint_every = Duration::MAX;
    census
}

/// Compares the sharded count of each goal with the unpacked count. Each goal gets one of three
/// memory budgets.
///
/// Returns how many of the counts moved shards to disk.
fn check_single_tile_counts(goals: &[Board]) -> usize {
    let folder = tempdir().unwrap();
    let mut spilled_counts = 0;
    for goal in goals {
        let mut census = sharded_census(goal, folder.path());
        census.farthest = true;
        let budget = [8 * MIB, 14 * MIB, GIB][goal.blank() % 3];
        let counted = on_threads(3, || census.run(&memory(budget))).unwrap();
        let expected = Histogram::count(goal, &Resources::new()).unwrap();
        assert_eq!(counted.histogram, expected, "{goal}");
        assert_eq!(Some(&(counted.farthest.len() as u64)), expected.states().last(), "{goal}");

        // For 12 cells, a table of all distances takes long to build. So this check runs for only
        // one goal of each such shape.
        if goal.shape().cells() < 12 || goal.blank() == 5 {
            let distances = full_table(goal);
            for board in &counted.farthest {
                assert_eq!(distances.get(board).unwrap(), Some(expected.radius()), "{goal}");
            }
        }
        if counted.spilled > 0 {
            spilled_counts += 1;
        }
        counted.clear_checkpoint();
    }
    spilled_counts
}

#[test]
fn sharded_counts_equal_unpacked_ones_for_every_goal_of_up_to_9_cells() {
    check_single_tile_counts(&goals_up_to(9));
}

/// The 4x3 and the 6x2 are not tested, because their searches are identical to the searches of the
/// 3x4 and the 2x6.
#[test]
#[ignore = "slow: counts 24 spaces of 240 million states, many of them on disk"]
fn sharded_counts_equal_unpacked_ones_for_every_goal_of_10_or_12_cells() {
    let goals = ["2x5", "5x2", "2x6", "3x4"].map(|size| goals_of(shape(size))).concat();
    let spilled_counts = check_single_tile_counts(&goals);
    assert!(spilled_counts >= 8, "only {spilled_counts} counts used the disk");
}

/// Compares the sharded multi-tile count of one goal with the unpacked count.
fn check_multi_tile_count(size: &str, blank: usize) {
    let folder = tempdir().unwrap();
    let mut census = Census::new(&goal_with_blank(shape(size), blank));
    census.metric = Metric::Multi;
    let expected = census.run(&Resources::new()).unwrap().histogram;

    census.work_dir = Some(folder.path().into());
    census.farthest = true;
    let counted = on_threads(2, || census.run(&memory(24 * MIB))).unwrap();
    assert_eq!(counted.histogram, expected, "{}", census.goal);
    assert_eq!(Some(&(counted.farthest.len() as u64)), expected.states().last());
    counted.clear_checkpoint();
}

#[test]
fn sharded_multi_tile_counts_equal_unpacked_ones_up_to_10_cells() {
    check_multi_tile_count("2x2", 0);
    check_multi_tile_count("3x3", 1);
    check_multi_tile_count("5x2", 4);
}

#[test]
#[ignore = "slow: counts three spaces of 240 million states twice"]
fn sharded_multi_tile_counts_equal_unpacked_ones_at_12_cells() {
    check_multi_tile_count("3x4", 6);
    check_multi_tile_count("6x2", 0);
    check_multi_tile_count("2x6", 9);
}

/// Runs a sharded count up to the distance `depth`, and compares it with `Layers`. The two share no
/// code.
fn check_first_rows(size: &str, blank: usize, depth: u32) {
    let folder = tempdir().unwrap();
    let goal = goal_with_blank(shape(size), blank);
    let mut census = sharded_census(&goal, folder.path());
    census.max_depth = Some(depth);
    let counted = census.run(&Resources::new()).unwrap();
    let layers = Layers::search(&goal, Metric::Single, depth, &Resources::new()).unwrap();
    assert_eq!(&counted.histogram, layers.histogram(), "{goal}");
}

#[test]
fn a_sharded_count_of_18_cells_equals_the_layers_to_depth_8() {
    check_first_rows("2x9", 17, 8);
    check_first_rows("6x3", 1, 8);
}

#[test]
#[ignore = "slow: searches four spaces of 18 cells to depths of 15 to 24"]
fn a_sharded_count_of_18_cells_equals_the_layers_to_greater_depths() {
    check_first_rows("2x9", 17, 24);
    check_first_rows("9x2", 0, 22);
    check_first_rows("3x6", 17, 17);
    check_first_rows("6x3", 1, 15);
}
