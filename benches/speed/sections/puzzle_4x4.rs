//! Times solving the 15-puzzle optimally, on the boards of a given file or on 100 random boards.

use tilebase::{Algorithm, Board, Goal, Heuristic, Oracle, Puzzle, Search};

use crate::{
    boards::{goal, puzzles_from_arguments, random_boards, to_lines, to_puzzles},
    programs::{Scratch, board_argument, peak_memory, slidy, tilebase},
    report::{self, duration},
    timing::{median, median_seconds, seconds},
};

pub fn run() {
    let given = puzzles_from_arguments("4x4");
    let boards = if given.is_empty() {
        random_boards("4x4", 100)
    } else {
        given.iter().map(start_for_blank_last).collect()
    };
    let peer = SlidyRun::solve(&boards);
    batch_from_nothing(&boards, &peer);
    batch_with_tables(&boards, &peer);
    single_boards();
}

/// Returns a board that is as far from the goal `last` as the puzzle's start is from its own goal.
/// slidy knows only that goal.
fn start_for_blank_last(puzzle: &Puzzle) -> Board {
    match Goal::of(puzzle.goal()) {
        Goal::Last => puzzle.start().clone(),
        Goal::First => {
            // Half a turn, with the tiles numbered backwards, makes `first` into `last`.
            let tiles = puzzle.start().tiles().iter().rev().map(|tile| (16 - tile) % 16);
            Board::new(puzzle.shape(), &tiles.collect::<Vec<_>>()).unwrap()
        }
        other => panic!("slidy cannot solve for the goal {other}"),
    }
}

/// What slidy took to solve some boards.
struct SlidyRun {
    table_seconds: f64,
    board_seconds: Vec<f64>,
    total_length: u32,
}

impl SlidyRun {
    fn solve(boards: &[Board]) -> Self {
        let numbers = slidy("solve-4x4", &to_lines(boards));
        Self {
            table_seconds: numbers[0],
            board_seconds: numbers[1..=boards.len()].to_vec(),
            total_length: numbers[boards.len() + 1] as u32,
        }
    }

    fn solving_seconds(&self) -> f64 {
        self.board_seconds.iter().sum()
    }
}

/// Times the whole program, which builds the tables that it needs.
fn batch_from_nothing(boards: &[Board], peer: &SlidyRun) {
    let folder = Scratch::new();
    let query = format!("query -i {}", folder.write("boards", to_lines(boards)));
    let [our_time] = median_seconds(5, [&mut || tilebase(&query)]);
    let work = format!("{} boards from nothing", boards.len());
    report::times_as_fast(&work, our_time, "slidy", peer.table_seconds + peer.solving_seconds());
    report::figure("the same, memory", &peak_memory(&query));
}

/// Times the oracle after it has built its largest pattern tables, of 7 and 8 tiles.
fn batch_with_tables(boards: &[Board], peer: &SlidyRun) {
    let puzzles = to_puzzles(boards);
    let oracle = Oracle::default();
    let mut textbook_search = Search::new(Algorithm::IdaStar);
    textbook_search.heuristic = Heuristic::Patterns;
    // Solving the goal itself needs no search, so this times only the building of the tables.
    let solved = to_puzzles(&[goal("4x4")]);
    let building = seconds(|| oracle.solve(&solved, &textbook_search).unwrap());

    let [our_time] = median_seconds(9, [&mut || drop(oracle.distances(&puzzles).unwrap())]);
    let work = "the same, 7-8 tables in memory";
    report::times_as_fast(work, our_time, "slidy, tables built", peer.solving_seconds());

    let mut total_length = 0;
    let mut nodes = 0;
    for result in oracle.solve(&puzzles, &textbook_search).unwrap() {
        total_length += result.distance.found().unwrap();
        nodes += result.outcome.counters.unwrap().generated;
    }
    assert_eq!(total_length, peer.total_length);
    let nodes_per_board = nodes / boards.len() as u64;
    report::figure("the textbook's nodes a board with the 7-8", &nodes_per_board.to_string());
    report::figure("building the 7-8", &duration(building));

    let many = to_puzzles(&random_boards("4x4", 2000));
    let [many_time] = median_seconds(5, [&mut || drop(oracle.distances(&many).unwrap())]);
    report::figure("2,000 random boards, tables in memory", &duration(many_time));
}

/// Times the whole program on one board at a time.
fn single_boards() {
    let boards = random_boards("4x4", 41);
    let query = |board| seconds(|| tilebase(&format!("query {}", board_argument(board))));
    let our_time = median(boards.iter().map(query).collect());
    let peer = SlidyRun::solve(&boards);
    let peer_time = peer.table_seconds + median(peer.board_seconds);
    report::times_as_fast("median random board from nothing", our_time, "slidy", peer_time);
}
