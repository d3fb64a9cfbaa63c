//! Fuzzes the reader of answers. No input may cause a panic, and an answer that passes must rest on
//! a true claim.
#![no_main]

use tilebase::{Answer, Claim, Grade, Graded, Letters, Metric, Moves, Puzzle};

/// Boards of several shapes, with their distances.
const PUZZLES: [(&str, u32); 4] = [
    ("013425786", 4),
    ("123456780", 0),
    ("1 2/0 3", 1),
    ("1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15", 2),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let (board, distance) = PUZZLES[usize::from(choice) % PUZZLES.len()];
    let puzzle = Puzzle::parse(board, "last").unwrap();
    let text = String::from_utf8_lossy(bytes);

    let claim = match choice >> 2 & 3 {
        0 => Claim::Moves(&text, Letters::Blank),
        1 => Claim::Distance(&text),
        _ => Claim::Text(&text, Letters::Blank),
    };
    let grade = Grade::new(&puzzle, claim, Answer::Found(distance));
    if grade.verdict.passes(false) {
        assert_eq!(grade.length, Some(distance.into()));
        match &grade.path {
            Some(path) => assert_eq!(puzzle.start().after(path).as_ref(), Ok(puzzle.goal())),
            None => assert_eq!(grade.graded, Some(Graded::Length)),
        }
    }

    match choice >> 4 & 3 {
        0 => drop(text.parse::<Moves>()),
        1 => drop(puzzle.start().read_path(&text, Letters::Tile, Metric::Multi)),
        2 => drop(puzzle.goal().read_path_backwards(&text, Letters::Blank, Metric::Single)),
        _ => {}
    }
});
