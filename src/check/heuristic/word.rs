//! Computes heuristic values for one word of boards and for all their neighbours.
//!
//! A *word* is the boards that share one machine word in the engine: up to 60 boards with
//! consecutive indices. Their blanks are in the same cell, so they all have the same moves.

use super::record::AfterMove;
use crate::{Board, engine::Layout, puzzle::Push};

/// The most boards in one word.
pub(super) const WORD_LEN: usize = Layout::WORD_STATES;

/// A move of either metric, with the cells between which it takes the blank.
#[derive(Clone, Copy)]
pub(super) struct BlankMove {
    pub push: Push,
    pub old_blank: usize,
    pub new_blank: usize,
}

/// The boards of one word, and the arrays that receive their values.
pub(super) struct Word<'a> {
    /// The index of the first board.
    pub first_index: u64,
    pub boards: &'a [Board],
    /// The moves that each of the boards has.
    pub moves: &'a [BlankMove],
    /// This receives the value of each board.
    pub values: &'a mut [f64; WORD_LEN],
    /// This receives, for each of `moves`, the value of each board after that move.
    pub neighbours: &'a mut [AfterMove<WORD_LEN>],
}

impl Word<'_> {
    /// Fills in the values of the boards and of their neighbours.
    ///
    /// `evaluate(board, index)` returns a board's value and a *memo*: whatever the heuristic keeps
    /// in order to update that value cheaply. `evaluate_after(memo, board, move)` returns the value
    /// after one move.
    #[inline(always)]
    pub fn fill_values<Memo>(
        self,
        evaluate: impl Fn(&Board, u64) -> (f64, Memo),
        evaluate_after: impl Fn(&Memo, &Board, BlankMove) -> f64,
    ) {
        let store_value_and_return_memo = |(i, (board, slot)): (usize, (&Board, &mut f64))| {
            let (value, memo) = evaluate(board, self.first_index + i as u64);
            *slot = value;
            memo
        };
        let boards_and_slots = self.boards.iter().zip(self.values).enumerate();
        let memos: Vec<Memo> = boards_and_slots.map(store_value_and_return_memo).collect();

        for (after_move, &blank_move) in self.neighbours.iter_mut().zip(self.moves) {
            for ((slot, memo), board) in after_move.values.iter_mut().zip(&memos).zip(self.boards) {
                *slot = evaluate_after(memo, board, blank_move);
            }
        }
    }
}
