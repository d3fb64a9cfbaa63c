//! Pattern tables against a search of one state at a time.

use std::collections::{HashMap, HashSet, VecDeque};

use super::{graph::cells, *};
use crate::{Board, Metric, Move, Shape, table::Plan};

/// The least moves of a pattern's tiles, for each list of their cells.
fn naive(goal: &Board, tiles: &[u8]) -> HashMap<Vec<usize>, u8> {
    let cell_of = |tile: &u8| goal.tiles().iter().position(|other| other == tile).unwrap();
    let mut queue =
        VecDeque::from([(tiles.iter().map(cell_of).collect::<Vec<_>>(), goal.blank(), 0)]);
    let (mut settled, mut least) = (HashSet::new(), HashMap::new());
    while let Some((placed, blank, moves)) = queue.pop_front() {
        if !settled.insert((placed.clone(), blank)) {
            continue;
        }
        least.entry(placed.clone()).or_insert(moves);
        for next in Move::ALL.into_iter().filter_map(|step| goal.shape().neighbour(blank, step)) {
            let moved: Vec<_> =
                placed.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
            if moved == placed {
                queue.push_front((moved, next, moves))
            } else {
                queue.push_back((moved, next, moves + 1))
            }
        }
    }
    least
}

fn check(rows: usize, cols: usize, numbers: &[u8]) {
    let (shape, blank) =
        (Shape::new(rows, cols).unwrap(), numbers.iter().position(|&number| number == 0).unwrap());
    let mut tiles: Vec<_> = (1..shape.cells() as u8).collect();
    tiles.insert(blank, 0);
    let (goal, resources) = (Board::new(shape, &tiles).unwrap(), Resources::new());
    let mut header =
        Plan::building(&goal, TableKind::Patterns, Metric::Single, Strength::Small).unwrap().header;
    header.patterns.0[..numbers.len()].copy_from_slice(numbers);
    let (class, partition) = (header.class(), header.patterns);
    assert!(partition.is_sound(class));
    let table = Plan::of(header).run(&resources).unwrap();
    let payload = table.0.payload.bytes(0..table.0.header.payload_bytes()).unwrap();
    for instructions in InstructionSet::all() {
        let other = build(class, partition, instructions, "", &resources).unwrap();
        assert!(other.bytes().starts_with(&payload), "{instructions:?}");
    }

    let patterns = Patterns::new(&table, &goal).unwrap();
    // The naive search is too slow for the larger patterns of the larger boards.
    for (pattern, (home, _)) in
        partition.ranges(shape).enumerate().filter(|(_, (_, range))| range.len() < 400_000)
    {
        let own: Vec<_> = cells(home).map(|cell| tiles[cell]).collect();
        for (placed, moves) in naive(&goal, &own) {
            let mut others = tiles.iter().filter(|tile| !own.contains(tile));
            let tile_in = |cell| {
                *placed
                    .iter()
                    .position(|&at| at == cell)
                    .map_or_else(|| others.next().unwrap(), |i| &own[i])
            };
            let board: Vec<_> = (0..shape.cells()).map(tile_in).collect();
            assert_eq!(
                patterns.parts(0, |cell| board[cell])[pattern].moves(),
                u32::from(moves),
                "{own:?} in {placed:?} on the {shape}"
            );
        }
    }
}

#[test]
fn patterns_of_every_size_equal_the_naive_search() {
    check(2, 2, &[1, 0, 1, 1]);
    check(3, 2, &[1, 2, 0, 1, 2, 2]);
    check(4, 2, &[1, 1, 1, 0, 1, 1, 1, 1]);
    check(3, 3, &[1, 1, 1, 1, 0, 1, 1, 1, 1]);
    check(3, 3, &[2, 0, 1, 1, 1, 1, 1, 1, 2]);
    check(5, 2, &[0, 1, 1, 1, 1, 2, 2, 2, 2, 2]);
    check(4, 3, &[3, 1, 1, 2, 0, 1, 2, 2, 1, 3, 3, 1]);
    check(4, 4, &[1, 2, 2, 3, 1, 0, 2, 3, 2, 1, 2, 3, 2, 3, 1, 3]);
}

#[test]
fn every_goal_of_every_shape_has_sound_partitions() {
    for shape in (4..=16).flat_map(Shape::all_with) {
        for blank in 0..shape.cells() {
            let mut tiles: Vec<_> = (1..shape.cells() as u8).collect();
            tiles.insert(blank, 0);
            for strength in [Strength::Small, Strength::Large] {
                let partition =
                    Partition::choose(&Board::new(shape, &tiles).unwrap(), strength).unwrap();
                assert!(
                    partition.is_sound(Class::plain(shape, blank)),
                    "{shape}, {blank}: {partition:?}"
                );
            }
        }
    }
}
