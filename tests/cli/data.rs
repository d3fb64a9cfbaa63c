//! Checks the files in `data/`. It compares them with a naive search, with published figures, and
//! with the program's output. A histogram is the number of boards at each distance.
//!
//! The program itself made those files. So the comparison with the program shows only that the
//! files are up to date. The naive search is an independent check: it uses no library code.

use std::{fs, ops::RangeInclusive, path::Path};

use rustc_hash::FxHashSet;
use tilebase::{Board, Metric, Shape};

use crate::run::{csv_column, pipe, run};

const COMPARISON: &str = include_str!("../../data/compare-3x3.csv");

/// One file of `data/histograms` or `data/histograms-multi`.
struct StoredHistogram {
    /// The file's path within `data/`.
    name: String,
    shape: Shape,
    /// The cell of the goal's blank.
    blank: usize,
    metric: Metric,
    text: String,
}

impl StoredHistogram {
    /// Reads a file whose name is like `3x4-blank11.csv`.
    fn read(metric: Metric, file_name: &str) -> Self {
        let name = format!("{}/{file_name}", folder_of(metric));
        let (size, blank) = file_name.trim_end_matches(".csv").split_once("-blank").unwrap();
        let text = fs::read_to_string(Path::new("data").join(&name)).unwrap();
        Self { name, shape: size.parse().unwrap(), blank: blank.parse().unwrap(), metric, text }
    }

    /// Returns the number of states at each distance.
    fn states(&self) -> Vec<u64> {
        numbers(&self.text, "states")
    }

    /// Returns the cells of the goal: the tiles in order, with the blank in its cell.
    fn goal_tiles(&self) -> Vec<u8> {
        let mut tiles: Vec<u8> = (1..self.shape.cells() as u8).collect();
        tiles.insert(self.blank, 0);
        tiles
    }
}

fn folder_of(metric: Metric) -> &'static str {
    if metric == Metric::Single { "histograms" } else { "histograms-multi" }
}

fn numbers(csv_text: &str, column: &str) -> Vec<u64> {
    csv_column(csv_text, column).unwrap().iter().map(|cell| cell.parse().unwrap()).collect()
}

/// Returns the stored histograms of both metrics, for the shapes whose number of cells is in
/// `cells`. Asserts that there are `expected_files` of them.
fn stored_histograms(cells: RangeInclusive<usize>, expected_files: usize) -> Vec<StoredHistogram> {
    let mut histograms = Vec::new();
    for metric in [Metric::Single, Metric::Multi] {
        for entry in fs::read_dir(Path::new("data").join(folder_of(metric))).unwrap() {
            let file_name = entry.unwrap().file_name();
            histograms.push(StoredHistogram::read(metric, file_name.to_str().unwrap()));
        }
    }
    histograms.retain(|histogram| cells.contains(&histogram.shape.cells()));
    assert_eq!(histograms.len(), expected_files);
    histograms
}

/// The cells of a board, row by row. A board with fewer than 16 cells leaves the last entries
/// unused.
type Cells = [u8; 16];

/// Returns the boards that one move leads to.
fn naive_neighbours(board: &Cells, shape: Shape, metric: Metric) -> Vec<Cells> {
    let cols = shape.cols();
    let blank = board.iter().position(|&tile| tile == 0).unwrap();
    let row = blank / cols;
    let col = blank % cols;
    // Each pair describes one direction: how the blank's cell number changes in one step, and how
    // many tiles lie between the blank and the border.
    let directions = [
        (-1, col),
        (1, cols - 1 - col),
        (-cols.cast_signed(), row),
        (cols.cast_signed(), shape.rows() - 1 - row),
    ];
    let mut neighbours = Vec::new();
    for (step, tiles) in directions {
        let movable_tiles = if metric == Metric::Single { tiles.min(1) } else { tiles };
        let mut next = *board;
        let mut cell = blank;
        for _ in 0..movable_tiles {
            let next_cell = cell.wrapping_add_signed(step);
            next.swap(cell, next_cell);
            neighbours.push(next);
            cell = next_cell;
        }
    }
    neighbours
}

/// Counts the states at each distance up to `depth`, by breadth-first search.
fn naive_histogram(stored: &StoredHistogram, depth: usize) -> Vec<u64> {
    let mut goal: Cells = [u8::MAX; 16];
    goal[..stored.shape.cells()].copy_from_slice(&stored.goal_tiles());
    let mut seen = FxHashSet::from_iter([goal]);
    let mut layer = vec![goal];
    let mut states = vec![1];
    for _ in 0..depth {
        let mut next_layer = Vec::new();
        for board in &layer {
            for neighbour in naive_neighbours(board, stored.shape, stored.metric) {
                if seen.insert(neighbour) {
                    next_layer.push(neighbour);
                }
            }
        }
        if next_layer.is_empty() {
            break;
        }
        states.push(next_layer.len() as u64);
        layer = next_layer;
    }
    states
}

fn check_against_the_naive_search(histograms: &[StoredHistogram]) {
    for stored in histograms {
        assert_eq!(stored.states(), naive_histogram(stored, usize::MAX), "{}", stored.name);
    }
}

#[test]
fn the_histograms_of_up_to_9_cells_equal_the_naive_search() {
    check_against_the_naive_search(&stored_histograms(4..=9, 16));
}

#[test]
#[ignore = "slow: runs six naive searches of 1.8 million states"]
fn the_histograms_of_10_cells_equal_the_naive_search() {
    check_against_the_naive_search(&stored_histograms(10..=10, 6));
}

#[test]
fn the_first_rows_of_the_larger_histograms_equal_the_naive_search() {
    for stored in stored_histograms(10..=16, 23) {
        let depth = if stored.metric == Metric::Single { 16 } else { 10 };
        assert_eq!(stored.states()[..=depth], naive_histogram(&stored, depth), "{}", stored.name);
    }
}

/// Exactly half of all arrangements of the tiles can reach a goal.
#[test]
fn each_histogram_has_every_distance_and_half_of_all_arrangements() {
    for stored in stored_histograms(4..=16, 39) {
        let states = stored.states();
        let arrangements: u64 = (1..=stored.shape.cells() as u64).product();
        assert_eq!(states.iter().sum::<u64>(), arrangements / 2, "{}", stored.name);
        let distances = numbers(&stored.text, "distance");
        assert!(distances.into_iter().eq(0..states.len() as u64), "{}", stored.name);
    }
}

/// One row of a histogram.
#[derive(Debug, PartialEq)]
struct Row {
    distance: usize,
    states: u64,
}

fn row(distance: usize, states: u64) -> Row {
    Row { distance, states }
}

/// Asserts that a stored histogram ends with the row `last`, and that `largest` is its row with the
/// most states.
#[track_caller]
fn assert_rows(metric: Metric, file_name: &str, last: &Row, largest: &Row) {
    let states = StoredHistogram::read(metric, file_name).states();
    let rows: Vec<Row> =
        (0..).zip(states).map(|(distance, states)| row(distance, states)).collect();
    assert_eq!(rows.last(), Some(last));
    assert_eq!(rows.iter().max_by_key(|row| row.states), Some(largest));
}

/// The figures for the 3x4 are from Karlemo and Östergård (2000; OEIS A090166). The other figures
/// are results of the program `lightln2/SlidingTilesSolver`.
#[test]
fn the_large_single_tile_histograms_have_the_published_last_and_largest_rows() {
    assert_rows(Metric::Single, "3x4-blank11.csv", &row(53, 18), &row(36, 21_841_159));
    assert_rows(Metric::Single, "2x6-blank11.csv", &row(80, 2), &row(49, 13_002_649));
    assert_rows(Metric::Single, "2x7-blank13.csv", &row(108, 1), &row(66, 1_862_320_864));
    assert_rows(Metric::Single, "3x5-blank14.csv", &row(84, 1), &row(52, 45_473_143_333));
}

/// The figures are the results of the program `lightln2/SlidingTilesSolver`.
#[test]
fn the_large_multi_tile_histograms_have_the_published_last_and_largest_rows() {
    assert_rows(Metric::Multi, "3x4-blank11.csv", &row(33, 5), &row(24, 39_470_660));
    assert_rows(Metric::Multi, "2x6-blank11.csv", &row(41, 36), &row(28, 32_688_655));
    assert_rows(Metric::Multi, "2x7-blank13.csv", &row(52, 1), &row(34, 5_770_677_872));
}

#[test]
fn the_farthest_3x5_board_is_one_solvable_board_at_the_published_radius() {
    let file = include_str!("../../data/farthest-3x5.csv");
    assert_eq!(numbers(file, "distance"), [84]);
    pipe(file, "check solvable").exits(0).prints("solvable");
}

#[test]
fn the_comparison_has_every_3x3_board_and_its_optimal_searches_find_the_distance() {
    let states = StoredHistogram::read(Metric::Single, "3x3-blank8.csv").states();
    let algorithms = csv_column(COMPARISON, "algorithm").unwrap();
    let mean_lengths = csv_column(COMPARISON, "mean_length").unwrap();
    let distances = numbers(COMPARISON, "distance");
    // Each of the four searches has a row for each distance.
    assert_eq!(numbers(COMPARISON, "boards"), states.repeat(4));
    for (position, algorithm) in algorithms.iter().enumerate() {
        if algorithm != "dfs" {
            assert_eq!(mean_lengths[position], distances[position].to_string(), "{algorithm}");
        }
    }
}

fn check_against_the_program(histograms: &[StoredHistogram]) {
    for stored in histograms {
        let goal = Board::new(stored.shape, &stored.goal_tiles()).unwrap();
        let args = format!("histogram --goal '{goal}' --metric {} --format csv", stored.metric);
        assert_eq!(run(&args).exits(0).stdout, stored.text, "{}", stored.name);
    }
}

#[test]
fn the_program_prints_the_stored_histograms_of_up_to_10_cells() {
    check_against_the_program(&stored_histograms(4..=10, 22));
}

#[test]
#[ignore = "slow: counts 14 spaces of 240 million states"]
fn the_program_prints_the_stored_histograms_of_12_cells() {
    check_against_the_program(&stored_histograms(12..=12, 14));
}

#[test]
fn the_program_prints_the_stored_comparison_up_to_distance_6() {
    let near_boards = run("export --distance 0..6 --format csv").column("board").join("\n");
    let printed = pipe(near_boards, "compare --format csv").exits(0).stdout;
    assert_eq!(printed.lines().count(), 1 + 4 * 7);
    for row in printed.lines() {
        assert!(COMPARISON.lines().any(|stored_row| stored_row == row), "{row}");
    }
}
