use std::{collections::BTreeSet, ops::ControlFlow};

use rayon::prelude::*;
use tilebase::{Error, Goal, Histogram, Index, Metric, MoveOrder, Resources, Table, TableKind};

use crate::files::file_of;
use crate::naive::{self, board, goal_with_blank, replay, shape, shapes_up_to};

const FULL_KINDS: [TableKind; 2] = [TableKind::Byte, TableKind::Bit];

#[test]
fn tables_equal_the_naive_search_for_every_goal_cell_up_to_10_cells() {
    let goals = shapes_up_to(10).into_iter();
    let goals =
        goals.flat_map(|shape| (0..shape.cells()).map(move |cell| goal_with_blank(shape, cell)));
    let cases = goals.flat_map(|goal| [(goal.clone(), Metric::Single), (goal, Metric::Multi)]);
    cases.collect::<Vec<_>>().par_iter().with_max_len(1).for_each(|&(ref goal, metric)| {
        let table = Table::build_in(goal, TableKind::Byte, metric, &Resources::new()).unwrap();
        let (distances, index) = (table.distances(goal).unwrap(), Index::new(goal).unwrap());
        let entries = distances.by_index(0..index.states()).unwrap();
        let mut counts = vec![0; distances.histogram().states().len()];
        for (board, distance) in naive::distances_in(goal, metric) {
            let number = index.rank(&board).unwrap().unwrap();
            assert_eq!(
                u32::from(entries[number as usize]),
                distance,
                "{board} to {goal}, {metric}"
            );
            counts[distance as usize] += 1;
        }
        assert_eq!(counts.iter().sum::<u64>(), index.states());
        assert_eq!(distances.histogram().states(), counts);
        if metric == Metric::Multi {
            return;
        }
        let bits = entries.chunks(8).map(|eight| {
            eight.iter().rev().fold(0, |byte, distance| byte << 1 | distance >> 1 & 1)
        });
        assert!(file_of(goal, TableKind::Bit).ends_with(&bits.collect::<Vec<_>>()), "{goal}");
        assert_eq!(Histogram::count(goal, &Resources::new()).unwrap().states(), counts);
    });
}

#[test]
fn a_table_serves_just_the_turns_and_mirrors_of_its_goal() {
    let cases = [((3, 3), 1, 4), ((2, 4), 0, 8), ((4, 2), 3, 8), ((2, 3), 1, 4), ((2, 2), 3, 4)];
    for (kind, ((rows, cols), cell, served)) in
        FULL_KINDS.into_iter().flat_map(|k| cases.map(|c| (k, c)))
    {
        let table =
            Table::build(&goal_with_blank(shape(rows, cols), cell), kind, &Resources::new());
        let (table, mut count) = (table.unwrap(), 0);
        for shape in BTreeSet::from([shape(rows, cols), shape(cols, rows)]) {
            for goal in (0..shape.cells()).map(|cell| goal_with_blank(shape, cell)) {
                let Ok(distances) = table.distances(&goal) else { continue };
                count += 1;
                let (expected, index) = (naive::distances(&goal), Index::new(&goal).unwrap());
                for number in (0..index.states()).step_by(expected.len() / 5000 + 1) {
                    let board = index.unrank(number).unwrap();
                    let path = distances.path(&board, MoveOrder::default()).unwrap().unwrap();
                    assert_eq!(distances.get(&board).unwrap(), Some(expected[&board]));
                    assert_eq!(
                        distances.by_index(number..number + 1).unwrap()[0],
                        path.len() as u8
                    );
                    assert_eq!(
                        (path.len() as u32, &replay(&board, &path)),
                        (expected[&board], &goal)
                    );
                }
            }
        }
        assert_eq!(count, served, "{rows}x{cols}, blank in {cell}");
    }
}

/// Reinefeld (1993) gives the radius of the 3x3; Karlemo and Östergård (2000) that of the 3x4.
#[test]
fn the_radii_are_the_published_ones() {
    for (rows, cols, radius, farthest) in [(3, 3, 31, 2), (3, 4, 53, 18)] {
        let goal = Goal::Last.board(shape(rows, cols)).unwrap();
        let histogram = Histogram::count(&goal, &Resources::new()).unwrap();
        assert_eq!((histogram.radius(), histogram.states().last()), (radius, Some(&farthest)));
    }
}

#[test]
fn work_that_cannot_fit_is_refused_with_both_sizes() {
    let goal = Goal::Last.board(shape(4, 4)).unwrap();
    let refusal = Histogram::count(&goal, &Resources::new().max_memory(1 << 20)).unwrap_err();
    assert!(refusal.to_string().contains("GiB of memory, and 1.0 MiB is available"), "{refusal}");
    let largest = Goal::Last.board(shape(4, 5)).unwrap();
    assert!(matches!(
        Table::build(&largest, TableKind::Byte, &Resources::new()),
        Err(Error::Memory { .. })
    ));
}

#[test]
fn the_progress_callback_can_cancel() {
    let resources = Resources::new().on_progress(|_| ControlFlow::Break(()));
    assert!(matches!(Histogram::count(&board("123456780"), &resources), Err(Error::Cancelled)));
}
