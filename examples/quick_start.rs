//! The histogram of the 8-puzzle, and one board's distance and path.

use tilebase::{Answer, Goal, Histogram, Oracle, Puzzle, Resources, Shape};

fn main() -> tilebase::Result<()> {
    let goal = Goal::Last.board(Shape::new(3, 3)?)?;
    let histogram = Histogram::count(&goal, &Resources::new())?;
    println!("{} states, at most {} moves from {goal}", histogram.total(), histogram.radius());

    let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, goal)?;
    if let Answer::Found(moves) = Oracle::default().path(&puzzle)? {
        println!("{} takes {} moves: {moves}", puzzle.start(), moves.len());
    }
    Ok(())
}
