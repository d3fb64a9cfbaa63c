//! The 15-puzzle, on a file's boards or on 100 seeded random ones.

use std::{env, fs, path::Path};

use tilebase::{
    Algorithm, Board, Goal, Heuristic, Oracle, Puzzle, ReadOptions, Reader, Record, Search,
};

use crate::{
    measure::{alone, faster, median, medians, peak_memory, peer, scratch, seconds, tilebase},
    searches::{lines, random_boards},
    tables::goal,
};

/// The boards, turned and renamed if need be so that the blank is last, as slidy has it.
fn boards() -> Vec<Board> {
    let Some(path) = env::args().skip(1).find(|arg| Path::new(arg).is_file()) else {
        return random_boards("4x4", 100);
    };
    let board = |record: tilebase::Result<Record>| {
        let puzzle = record.unwrap().puzzle.unwrap();
        let turned = puzzle.start().tiles().iter().rev().map(|tile| (16 - tile) % 16);
        match Goal::of(puzzle.goal()) {
            Goal::Last => puzzle.start().clone(),
            Goal::First => Board::new(puzzle.shape(), &turned.collect::<Vec<_>>()).unwrap(),
            other => panic!("slidy cannot solve for the goal {other}"),
        }
    };
    Reader::new(fs::File::open(path).unwrap(), ReadOptions::default()).map(board).collect()
}

pub fn solving() {
    let (boards, folder) = (boards(), scratch());
    let file = folder.path().join("boards");
    fs::write(&file, lines(&boards)).unwrap();
    let query = format!("query -i {}", file.display());
    let printed = peer("solve-4x4", &lines(&boards));
    let (set_up, solving) = (printed[0], printed[1..=boards.len()].iter().sum::<f64>());
    let [cold] = medians(5, [&mut || tilebase(&query)]);
    faster(&format!("{} boards from nothing", boards.len()), cold, "slidy", set_up + solving);
    alone("the same, memory", &peak_memory(&query));

    let puzzles: Vec<_> =
        boards.iter().map(|board| Puzzle::new(board.clone(), goal("4x4")).unwrap()).collect();
    let (oracle, mut search) = (Oracle::default(), Search::new(Algorithm::IdaStar));
    search.heuristic = Heuristic::Patterns;
    let solved = Puzzle::new(goal("4x4"), goal("4x4")).unwrap();
    let building = seconds(|| oracle.solve(&[solved], &search).unwrap());
    let [warm] = medians(9, [&mut || drop(oracle.distances(&puzzles).unwrap())]);
    faster("the same, 7-8 tables in memory", warm, "slidy, tables built", solving);
    let results = oracle.solve(&puzzles, &search).unwrap();
    assert_eq!(
        results.iter().map(|checked| checked.distance.found().unwrap()).sum::<u32>(),
        printed[boards.len() + 1] as u32
    );
    let nodes: u64 =
        results.iter().map(|checked| checked.outcome.counters.unwrap().generated).sum();
    alone("nodes a board with the 7-8", &(nodes / boards.len() as u64).to_string());
    alone("building the 7-8", &crate::measure::time(building));
    drop(oracle);

    let singles = random_boards("4x4", 41);
    let ours = singles.iter().map(|board| {
        seconds(|| tilebase(&format!("query {}", board.to_string().replace(' ', "_"))))
    });
    let (ours, printed) = (median(ours.collect()), peer("solve-4x4", &lines(&singles)));
    let theirs = printed[0] + median(printed[1..=singles.len()].to_vec());
    faster("median random board from nothing", ours, "slidy", theirs);
}
