//! Tests that a count of the boards at each distance can be stopped and resumed. It resumes from a
//! **checkpoint**, which is a copy of its progress in its work folder.
//!
//! A **pass** is one step of the count's breadth-first search. The counts here write a checkpoint
//! after every pass.

use std::{fs, ops::ControlFlow, path::Path, time::Duration};

use tempfile::tempdir;
use tilebase::{Board, Census, Counted, Error, Metric, Resources, Result};

use crate::support::{assert_says, board, goal_with_blank, last_goal, shape};

/// Returns a count that writes a checkpoint to `folder` after every pass.
fn census_in(folder: &Path, goal: &Board) -> Census {
    let mut census = Census::new(goal);
    census.work_dir = Some(folder.into());
    census.checkpoint_every = Duration::ZERO;
    census
}

/// Runs the count, and cancels it during this pass. The checkpoint of the previous pass remains.
fn cancel_in_pass(census: &Census, pass: u32) {
    let task = format!("pass {pass},");
    let resources = Resources::new().on_progress(move |progress| {
        let is_that_pass = progress.task.starts_with(&task);
        if is_that_pass { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert!(matches!(census.run(&resources), Err(Error::Cancelled)));
}

/// Runs the count to its end, and panics if it starts again from the first pass.
fn resume(census: &Census) -> Result<Counted> {
    let mut census = census.clone();
    census.checkpoint_every = Duration::MAX;
    census.run(&Resources::new().on_progress(|progress| {
        assert!(!progress.task.starts_with("pass 1,"), "the checkpoint was not used");
        ControlFlow::Continue(())
    }))
}

#[test]
fn the_farthest_boards_survive_a_stop_in_the_last_passes() {
    for pass in 29..=31 {
        let folder = tempdir().unwrap();
        let mut census = census_in(folder.path(), &last_goal("3x3"));
        census.farthest = true;
        cancel_in_pass(&census, pass);
        assert_eq!(resume(&census).unwrap().farthest, ["647850321", "867254301"].map(board));
    }
}

/// Asserts that a count in `metric` can resume from a checkpoint in `tests/fixtures`. A count in
/// the other metric must refuse that checkpoint.
fn check_stored_checkpoint(fixture: &str, size: &str, metric: Metric) {
    let folder = tempdir().unwrap();
    for entry in fs::read_dir(Path::new("tests/fixtures").join(fixture)).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    let mut census = census_in(folder.path(), &last_goal(size));
    census.metric = if metric == Metric::Single { Metric::Multi } else { Metric::Single };
    assert_says(&resume(&census).unwrap_err(), "metric");

    census.metric = metric;
    let mut fresh = Census::new(&census.goal);
    fresh.metric = metric;
    let expected = fresh.run(&Resources::new()).unwrap().histogram;
    assert_eq!(resume(&census).unwrap().histogram, expected);
}

#[test]
fn a_multi_tile_checkpoint_of_version_1_resumes_only_in_its_own_metric() {
    check_stored_checkpoint("v1-3x3-multi-checkpoint", "3x3", Metric::Multi);
}

#[test]
#[ignore = "slow: counts the 3x4 twice"]
fn a_single_tile_checkpoint_of_version_1_resumes_only_in_its_own_metric() {
    check_stored_checkpoint("v1-3x4-checkpoint", "3x4", Metric::Single);
}

/// Returns damaged copies of a file.
///
/// There are two copies for every `stride`-th byte. In the first copy, one bit of that byte is
/// flipped. The second copy ends just before that byte. One more copy has an extra byte at the end.
fn damaged_copies(intact: &[u8], stride: usize) -> Vec<Vec<u8>> {
    let mut copies = Vec::new();
    for position in (0..intact.len()).step_by(stride) {
        let mut flipped = intact.to_vec();
        flipped[position] ^= 1 << (position % 8);
        copies.push(flipped);
        copies.push(intact[..position].to_vec());
    }
    copies.push([intact, &[0]].concat());
    copies
}

/// Damages each file of a checkpoint in turn, and asserts that the count refuses to resume. At the
/// end, the count must resume from the restored files. That shows that it deleted nothing.
fn check_damage_is_found(stride: usize) {
    let folder = tempdir().unwrap();
    let census = census_in(folder.path(), &last_goal("2x3"));
    cancel_in_pass(&census, 6);
    let paths: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    for path in paths {
        let intact = fs::read(&path).unwrap();
        if intact.is_empty() {
            continue;
        }
        for damaged in damaged_copies(&intact, stride) {
            fs::write(&path, damaged).unwrap();
            let error = resume(&census).unwrap_err();
            assert!(matches!(error, Error::WorkFolder { .. }), "{error}");
            assert_says(&error, "damaged");
        }
        fs::write(&path, intact).unwrap();
    }
    assert_eq!(resume(&census).unwrap().histogram.total(), 360);
}

#[test]
fn damage_to_some_bytes_of_a_checkpoint_is_found_and_nothing_is_deleted() {
    check_damage_is_found(29);
}

#[test]
#[ignore = "slow: tries to resume twice for each byte of the checkpoint"]
fn damage_to_any_byte_of_a_checkpoint_is_found_and_nothing_is_deleted() {
    check_damage_is_found(1);
}

#[test]
fn a_checkpoint_of_another_size_goal_or_depth_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let census = census_in(folder.path(), &last_goal("2x4"));
    cancel_in_pass(&census, 9);

    let other_size = census_in(folder.path(), &last_goal("3x3"));
    let other_goal = census_in(folder.path(), &goal_with_blank(shape("2x4"), 1));
    let mut other_depth = census.clone();
    other_depth.max_depth = Some(20);
    for other in [other_size, other_goal, other_depth] {
        let error = other.run(&Resources::new()).unwrap_err();
        assert_says(&error, "another size, goal, metric or depth");
    }
    resume(&census).unwrap();
}

#[test]
fn a_folder_is_locked_until_the_result_of_its_count_is_dropped() {
    let folder = tempdir().unwrap();
    let census = census_in(folder.path(), &last_goal("2x4"));
    cancel_in_pass(&census, 9);
    let _counted = resume(&census).unwrap();
    assert_says(&census.run(&Resources::new()).unwrap_err(), "another job");
}

#[test]
fn clearing_a_checkpoint_keeps_the_other_files_in_its_folder() {
    let folder = tempdir().unwrap();
    let other_files = ["notes.txt", "tilebase-checkpoint-old", "tilebase-checkpoint-1-1.bak"];
    for name in other_files {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    let census = census_in(folder.path(), &last_goal("2x4"));
    cancel_in_pass(&census, 9);
    resume(&census).unwrap().clear_checkpoint();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), other_files.len());
}
