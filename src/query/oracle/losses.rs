//! Finds the moves of a given path that do not bring the board nearer to the goal.
//!
//! The *loss* of a move is the number of moves that it wastes. A *full table* stores the distance
//! of every board.

use super::Oracle;
use crate::{Board, Move, Puzzle, Result, error::invalid, query::policy::NodeBudget};

impl Oracle {
    /// Returns the loss of each move of `path`. The loss is the number of moves that it wastes,
    /// compared with a best move. The loss is 0 if the board gets nearer to the goal, 1 if the
    /// distance stays the same, and 2 if the board gets farther away.
    ///
    /// If the oracle has no table of all distances, it runs a short search for each board. It works
    /// backwards from the end of the path. If one of these searches reaches a limit, the loss of
    /// the move from that board is `None`, and so are all earlier losses.
    ///
    /// Fails if the path moves the blank off the board.
    ///
    /// ```
    /// use tilebase::{Moves, Oracle, Puzzle};
    ///
    /// let puzzle = Puzzle::parse("123456708", "last")?;
    /// let path: Moves = "LRR".parse()?;
    /// assert_eq!(Oracle::default().losses(&puzzle, &path)?, [Some(2), Some(0), Some(0)]);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn losses(&self, puzzle: &Puzzle, path: &[Move]) -> Result<Vec<Option<u8>>> {
        let off_board =
            |index: usize| invalid!("letter {} of the path leaves the board", index + 1);
        let mut board = puzzle.start().after(path).map_err(off_board)?;
        let mut distance = self.quick_distance(&board, puzzle.goal())?;
        let mut losses = vec![None; self.metric().length(path)];

        // Each iteration of the loop undoes one move. In the multi-tile metric, `steps` has one
        // element for each tile that the move slides.
        let moves = self.metric().split(path);
        for (loss, steps) in losses.iter_mut().rev().zip(moves.rev()) {
            let Some(distance_after) = distance else { break };
            let undo = vec![steps[0].opposite(); steps.len()];
            board = board.after(&undo).map_err(off_board)?;
            distance = self.quick_distance(&board, puzzle.goal())?;
            if let Some(distance_before) = distance {
                *loss = Some((distance_after + 1).saturating_sub(distance_before) as u8);
            }
        }
        Ok(losses)
    }

    /// Returns the distance from `board` to `goal`, if a full table or a short search gives it.
    fn quick_distance(&self, board: &Board, goal: &Board) -> Result<Option<u32>> {
        if let Some(found) = self.cache.with_full_table(goal, |distances| distances.get(board))? {
            return Ok(found);
        }
        let puzzle = Puzzle::new(board.clone(), goal.clone())?;
        let answers = self.distances_with_budget(&[puzzle], NodeBudget::Small)?;
        Ok(answers[0].found())
    }
}
