//! Going through whole tables, against asking about one board at a time.

use std::ops::RangeInclusive;

use tilebase::{
    Answer, Board, Distances, Error, Heuristic, HeuristicCheck, Index, Metric, MoveOrder, Oracle,
    Resources, Sample, Solutions, Table, TableKind,
};

use crate::naive::{goal_with_blank, puzzle, random_puzzles, shape};

type Row = (u64, Board, u8, Option<Solutions>);

fn listed(
    distances: &Distances,
    wanted: RangeInclusive<u32>,
    order: Option<MoveOrder>,
    resources: &Resources,
) -> Vec<Row> {
    let mut all = Vec::new();
    let add = |rows: &mut Vec<Row>, run: tilebase::Listed| {
        for (at, board) in run.boards.iter().enumerate() {
            let solutions = run.solutions.get(at).cloned();
            rows.push((run.first + at as u64, board.clone(), run.distances[at], solutions));
        }
        Ok::<_, Error>(())
    };
    let keep = |rows| {
        all.extend(rows);
        Ok(())
    };
    distances.list(wanted, order, resources, Vec::new, add, keep).unwrap();
    all
}

#[test]
fn a_list_from_any_full_table_has_what_each_board_is_told_alone() {
    let (resources, order) = (Resources::new(), "RULD".parse().unwrap());
    for (rows, cols, blank) in [(2, 2, 0), (2, 3, 1), (4, 2, 2), (2, 4, 7), (3, 3, 5)] {
        let goal = goal_with_blank(shape(rows, cols), blank);
        let mirrored = goal_with_blank(goal.shape(), rows * cols - 1 - blank);
        let (index, mut expected) = (Index::new(&goal).unwrap(), Vec::new());
        for (built, kind, metric, is_first) in [
            (&goal, TableKind::Byte, Metric::Single, true),
            (&goal, TableKind::Bit, Metric::Single, false),
            (&mirrored, TableKind::Byte, Metric::Single, false),
            (&goal, TableKind::Byte, Metric::Multi, true),
            (&mirrored, TableKind::Byte, Metric::Multi, false),
        ] {
            let table = Table::build_in(built, kind, metric, &resources).unwrap();
            let distances = table.distances(&goal).unwrap();
            expected.retain(|_| !is_first);
            expected.extend((expected.len() as u64..index.states()).map(|number| {
                let board = index.unrank(number).unwrap();
                let distance = distances.get(&board).unwrap().unwrap() as u8;
                (number, board.clone(), distance, distances.solutions(&board, order).unwrap())
            }));
            let radius = distances.histogram().radius();
            for wanted in [0..=u32::MAX, 0..=0, 1..=1, 5..=6, radius..=radius, 255..=300] {
                let rows = expected.iter().filter(|row| wanted.contains(&row.2.into()));
                let found = listed(&distances, wanted.clone(), Some(order), &resources);
                assert!(found.iter().eq(rows), "{goal} {kind} {metric} {wanted:?}");
            }
        }
    }
}

#[test]
fn a_bit_table_is_listed_in_windows_or_with_no_memory_at_all() {
    for (rows, cols, memory, wanted) in [
        (3, 4, 32 << 20, 20..=23),
        (3, 4, 32 << 20, 49..=60),
        (2, 5, 5 << 20, 0..=99),
        (2, 4, 0, 9..=30),
    ] {
        let goal = goal_with_blank(shape(rows, cols), 1);
        let [bytes, bits] = [TableKind::Byte, TableKind::Bit].map(|kind| {
            Table::build(&goal, kind, &Resources::new()).unwrap().distances(&goal).unwrap()
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let tight = Resources::new().max_memory(memory);
        let found = pool.install(|| listed(&bits, wanted.clone(), None, &tight));
        assert_eq!(found.len() as u64, bytes.histogram().within(&wanted));
        assert!(found == listed(&bytes, wanted.clone(), None, &tight), "{rows}x{cols}");
        let draw = |table| Sample::at_distance(table, wanted.clone(), 9, 1, &Resources::new());
        assert!(draw(&bits).unwrap().eq(draw(&bytes).unwrap()));
    }
}

#[test]
fn path_counts_too_great_for_a_byte_are_exact() {
    let goal = goal_with_blank(shape(2, 5), 7);
    let distances = Oracle::default().all_distances(&goal).unwrap();
    let rows = listed(&distances, 45..=55, Some(MoveOrder::default()), &Resources::new());
    let many: Vec<_> = rows.iter().filter(|row| row.3.as_ref().unwrap().count > 200).collect();
    assert!(many.iter().any(|row| row.3.as_ref().unwrap().count > 255));
    for (_, board, _, solutions) in many {
        assert_eq!(*solutions, distances.solutions(board, MoveOrder::default()).unwrap());
    }
}

#[test]
fn a_named_heuristic_is_checked_as_the_same_function_is() {
    let (goal, oracle) = (goal_with_blank(shape(2, 4), 2), Oracle::default());
    let misplaced = |board: &Board| {
        board.tiles().iter().zip(goal.tiles()).filter(|(own, home)| own != home).count() as f64
    };
    let distances = oracle.all_distances(&goal).unwrap();
    let checks = [
        HeuristicCheck::of_heuristic(&oracle, &goal, Heuristic::Misplaced, true).unwrap(),
        HeuristicCheck::of_function(&distances, misplaced, oracle.resources()).unwrap(),
    ];
    let [named, plain] = checks.map(|check| (check.inconsistent, format!("{check:?}")));
    assert!(named == plain && named.0 > 0, "{named:?} {plain:?}");
}

#[test]
fn one_oracle_answers_for_goals_in_turn_and_for_a_table_given_later() {
    let (mut oracle, goals) =
        (Oracle::default(), [0, 5, 1].map(|it| goal_with_blank(shape(2, 3), it)));
    for goal in goals.iter().cycle().take(6) {
        let puzzles = random_puzzles(goal, 3);
        let alone: Vec<_> = puzzles.iter().map(|it| oracle.distance(it).unwrap()).collect();
        assert_eq!(alone, Oracle::default().distances(&puzzles).unwrap());
    }
    let solved = puzzle(&goals[2], &goals[2]);
    assert_eq!(oracle.distance(&solved).unwrap(), Answer::Found(0));
    oracle.use_table(Table::build(&goals[0], TableKind::Bit, &Resources::new()).unwrap());
    assert!(matches!(oracle.distance(&solved), Err(Error::WrongTable { .. })));
}

#[test]
fn a_board_of_any_shape_is_written_as_its_numbers() {
    for (rows, cols) in (2..=16).flat_map(|rows| (2..=16).map(move |cols| (rows, cols))) {
        for puzzle in random_puzzles(&goal_with_blank(shape(rows, cols), 0), 10) {
            let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
            let rows: Vec<_> = puzzle.start().tiles().chunks(cols).map(row).collect();
            let mut text = b"a ".to_vec();
            puzzle.start().write_to(&mut text);
            assert_eq!(text, format!("a {}", rows.join("/")).as_bytes());
        }
    }
}
