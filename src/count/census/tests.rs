//! Ranks that are threads, and a folder that fails on cue.

use std::{fs, path::Path};

use super::*;
use crate::{
    Error, Goal, Replacement, Table, TableKind,
    engine::sharded::{STEPS_LEFT, in_threads},
};

fn census(size: &str, depth: Option<u32>, folder: Option<&Path>, ranks: Ranks) -> Census {
    let goal = Goal::Last.board(size.parse().unwrap()).unwrap();
    let (work_dir, checkpoint_every) = (folder.map(Path::to_owned), Duration::ZERO);
    Census { max_depth: depth, work_dir, checkpoint_every, ranks, ..Census::new(&goal) }
}

#[test]
fn ranks_agree_with_the_lists_on_every_width_and_up_to_19_tiles() {
    let resources = Resources::new();
    for (size, metric, depth, ranks) in [
        ("2x9", Metric::Single, 14, 3),
        ("3x6", Metric::Single, 10, 2),
        ("4x4", Metric::Single, 8, 5),
        ("4x5", Metric::Single, 6, 7),
        ("3x3", Metric::Single, 40, 2),
        ("2x9", Metric::Multi, 5, 2),
        ("3x6", Metric::Multi, 4, 3),
        ("4x4", Metric::Multi, 4, 2),
        ("4x5", Metric::Multi, 3, 5),
    ] {
        let census = |ranks| Census { metric, ..census(size, Some(depth), None, ranks) };
        let run = |ranks| census(ranks).run(&resources).unwrap();
        let lists = run(Ranks::default());
        for counted in in_threads(ranks, run) {
            assert_eq!(counted.histogram, lists.histogram, "{size}");
        }
    }
}

#[test]
fn a_job_that_dies_at_any_step_of_a_checkpoint_resumes_on_other_ranks() {
    let resources = Resources::new();
    let rows = census("3x4", Some(7), None, Ranks::default()).run(&resources).unwrap().histogram;
    for (before, dying, after) in [(1, 0, 2), (2, 0, 1), (3, 2, 2)] {
        for steps in 0.. {
            let folder = tempfile::tempdir().unwrap();
            let run = |ranks| census("3x4", Some(7), Some(folder.path()), ranks).run(&resources);
            let mut ends = in_threads(before, |ranks| {
                STEPS_LEFT.set(if ranks.rank() == dying { steps } else { u64::MAX });
                run(ranks).map(drop)
            });
            let Err(cause) = ends.remove(dying) else {
                assert!(steps >= 14, "each pass has its steps");
                break;
            };
            assert!(cause.to_string().contains("free some space"), "{cause}");
            assert!(
                ends.iter().all(|end| matches!(end, Err(Error::OtherRank(rank)) if *rank == dying))
            );
            for counted in in_threads(after, run) {
                let counted = counted.unwrap();
                assert_eq!(counted.histogram, rows, "after {steps} steps");
                counted.clear_checkpoint();
            }
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }
}

#[test]
fn ranks_that_do_not_share_the_folder_are_told_so() {
    let (folders, resources) = ([0, 1].map(|_| tempfile::tempdir().unwrap()), Resources::new());
    let run = |ranks: Ranks| {
        census("3x4", Some(3), Some(folders[ranks.rank()].path()), ranks).run(&resources)
    };
    let ends = in_threads(2, run);
    assert!(
        matches!(ends[..], [Err(Error::OtherRank(1)), Err(Error::WorkFolder { .. })]),
        "{ends:?}"
    );
}

#[test]
fn ranks_write_the_table_that_one_process_does() {
    let (folder, resources) = (tempfile::tempdir().unwrap(), Resources::new());
    let path = folder.path().join("t.tb");
    for (goal, kind, metric, ranks) in [
        ("1 2 3 4/5 0 6 7/8 9 10 11", TableKind::Bit, Metric::Single, 12),
        ("1 2/3 0/4 5/6 7/8 9/10 11", TableKind::Byte, Metric::Multi, 3),
        ("123456780", TableKind::Byte, Metric::Single, 2),
        ("1 2 3/4 0 5", TableKind::Patterns, Metric::Single, 2),
    ] {
        let goal = goal.parse().unwrap();
        let alone =
            Table::build_in(&goal, kind, metric, &resources).unwrap().to_bytes(&resources).unwrap();
        let sizes = in_threads(ranks, |ranks| {
            let file = (ranks.rank() == 0).then(|| Replacement::create(&path).unwrap());
            Table::build_together(&ranks, file, &goal, kind, metric, &resources).unwrap()
        });
        assert_eq!(sizes, vec![alone.len() as u64; ranks]);
        assert!(fs::read(&path).unwrap() == alone, "{goal}");
    }
}
