//! Measures the time to solve 8-puzzle boards in three ways: by table lookups in the library, by
//! running the command `query` on a file, and by A*.

use std::{fs::File, hint::black_box, io};

use tilebase::{Algorithm, Board, Distances, MoveOrder, Oracle, Puzzle, Resources, Search};

use crate::{
    boards::{build_byte_table, goal, random_boards, to_lines, to_packed_lines, to_puzzles},
    programs::{Scratch, pathfinding, peak_memory, slidy, tilebase},
    report,
    timing::{median, median_seconds, seconds},
};

const SLIDY: &str = "slidy's `solve`";

pub fn run() {
    let distances = build_byte_table("3x3").distances(&goal("3x3")).unwrap();
    let boards = random_boards("3x3", 100_000);
    let slidy_per_board = slidy_seconds_per_board(&boards, &distances);
    lookups(&boards, &distances, slidy_per_board);
    queries_from_a_file(&boards, slidy_per_board);
    astar(&boards[..2000]);
}

/// Returns the seconds per board that the crate slidy needs. Also checks that slidy's paths have
/// the same total length as the paths of tilebase.
fn slidy_seconds_per_board(boards: &[Board], distances: &Distances) -> f64 {
    let total_length: u32 = boards.iter().map(|board| distances.get(board).unwrap().unwrap()).sum();
    let mut times = Vec::new();
    for _ in 0..5 {
        let [time, slidy_length] = slidy("solve-3x3", &to_lines(boards)).try_into().unwrap();
        assert_eq!(slidy_length as u32, total_length);
        times.push(time);
    }
    median(times) / boards.len() as f64
}

fn lookups(boards: &[Board], distances: &Distances, slidy_per_board: f64) {
    let oracle = Oracle::default();
    let puzzles = to_puzzles(boards);
    let mut find_distances = || {
        let distance = |puzzle| oracle.distance(puzzle).unwrap().found().unwrap();
        black_box(puzzles.iter().map(distance).sum::<u32>());
    };
    let mut find_paths = || {
        let length = |board| distances.path(board, MoveOrder::default()).unwrap().unwrap().len();
        black_box(boards.iter().map(length).sum::<usize>());
    };
    let totals = median_seconds(11, [&mut find_distances, &mut find_paths]);
    let [distance, path] = totals.map(|total| total / boards.len() as f64);
    report::times_as_fast("3x3 `Oracle::distance`, one thread", distance, SLIDY, slidy_per_board);
    report::times_as_fast("3x3 optimal path, one thread", path, SLIDY, slidy_per_board);
}

fn queries_from_a_file(boards: &[Board], slidy_per_board: f64) {
    let folder = Scratch::new();
    let lines = to_packed_lines(boards);
    let small_file = folder.write("one-million", lines.repeat(10));
    let large_file = folder.write("ten-million", lines.repeat(100));
    let small_query = format!("query -i {small_file}");
    let large_query = format!("query -i {large_file}");
    let mut read = || {
        io::copy(&mut File::open(&large_file).unwrap(), &mut io::sink()).unwrap();
    };
    let [query, reading] = median_seconds(5, [&mut || tilebase(&large_query), &mut read]);
    let work = "`query`, ten million boards in the packed form";
    report::times_as_long(work, query, "reading the file", reading);
    report::times_as_fast(&format!("{work}, per board"), query / 1e7, SLIDY, slidy_per_board);
    report::figure(
        "`query`, memory for one million and for ten million boards",
        &format!("{}, {}", peak_memory(&small_query), peak_memory(&large_query)),
    );
}

fn astar(boards: &[Board]) {
    let search = Search::new(Algorithm::AStar);
    let resources = Resources::new();
    let goal = goal("3x3");
    let our_astar = |board: &Board| {
        let puzzle = Puzzle::new(board.clone(), goal.clone()).unwrap();
        search.run(&puzzle, &resources).unwrap().answer.found().unwrap().len()
    };
    let mut our_times = Vec::new();
    let mut peer_times = Vec::new();
    for _ in 0..7 {
        let mut our_moves = 0;
        our_times.push(seconds(|| our_moves = boards.iter().map(our_astar).sum::<usize>()));
        let [peer_time, peer_moves] = pathfinding(&to_packed_lines(boards)).try_into().unwrap();
        assert_eq!(our_moves, peer_moves as usize);
        peer_times.push(peer_time);
    }
    let ours = median(our_times) / boards.len() as f64;
    let peer = median(peer_times) / boards.len() as f64;
    report::times_as_fast("3x3 A*, Manhattan, one thread", ours, "pathfinding's `astar`", peer);
}
