//! Measures how long the crate `pathfinding` takes to solve 8-puzzles, with A* and the Manhattan
//! distance.
//!
//! The program reads boards from standard input, in the form `123456780`. It prints the seconds for
//! all the boards, and then the total length of their shortest paths.

use std::{io, time::Instant};

type Tiles = [u8; 9];

const GOAL: Tiles = [1, 2, 3, 4, 5, 6, 7, 8, 0];

fn main() {
    let parse = |line: String| Tiles::try_from(line.as_bytes()).unwrap().map(|digit| digit - b'0');
    let boards: Vec<_> = io::stdin().lines().map(|line| parse(line.unwrap())).collect();
    let start = Instant::now();
    let total_length: usize = boards.iter().map(shortest_length).sum();
    println!("{}\n{total_length}", start.elapsed().as_secs_f64());
}

/// Returns the length of a shortest path. To be fair to `pathfinding`, the states are small, and no
/// step allocates memory.
fn shortest_length(start: &Tiles) -> usize {
    let manhattan = |tiles: &Tiles| {
        let steps_from_home = |(cell, &tile): (u8, &u8)| match tile {
            0 => 0,
            _ => (cell / 3).abs_diff((tile - 1) / 3) + (cell % 3).abs_diff((tile - 1) % 3),
        };
        (0..).zip(tiles).map(steps_from_home).sum::<u8>()
    };
    let successors = |&tiles: &Tiles| {
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let moves = [(blank >= 3, -3), (blank < 6, 3), (blank % 3 > 0, -1), (blank % 3 < 2, 1)];
        moves.into_iter().filter(|(is_legal, _)| *is_legal).map(move |(_, offset)| {
            let mut next = tiles;
            next.swap(blank, blank.wrapping_add_signed(offset));
            (next, 1)
        })
    };
    let (_path, length) =
        pathfinding::prelude::astar(start, successors, manhattan, |tiles| *tiles == GOAL).unwrap();
    length.into()
}
