//! Counts the boards of the 8-puzzle at each distance from the goal. Then finds a shortest path for
//! one board.

use tilebase::{Answer, Board, Goal, Histogram, Oracle, Puzzle, Resources, Shape};

fn main() -> tilebase::Result<()> {
    // This goal has the tiles in order and the blank last.
    let shape = Shape::new(3, 3)?;
    let goal = Goal::Last.board(shape)?;

    // The histogram has the number of boards at each distance. Its radius is the greatest distance.
    let histogram = Histogram::count(&goal, &Resources::new())?;
    println!("{} states, at most {} moves from {goal}", histogram.total(), histogram.radius());

    // An `Oracle` gives exact distances and shortest paths. It builds any table that it needs.
    let start: Board = "8 6 7/2 5 4/3 0 1".parse()?;
    let puzzle = Puzzle::new(start, goal)?;
    if let Answer::Found(moves) = Oracle::default().path(&puzzle)? {
        println!("{} takes {} moves: {moves}", puzzle.start(), moves.len());
    }
    Ok(())
}
