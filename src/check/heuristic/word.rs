//! Computes a heuristic's values for a small group of boards, and for all their neighbours.
//!
//! The group is called a *word*, because the engine stores these boards in one 64-bit word. A word
//! has up to 60 boards with consecutive indices. (A board's *index* is its position in a table of
//! all boards.) All boards of a word have the blank in the same cell, so they have the same legal
//! moves.

use super::record::AfterMove;
use crate::{Board, engine::Layout, puzzle::Push};

/// The maximum number of boards in one word.
pub(super) const WORD_LEN: usize = Layout::WORD_STATES;

/// A move of one or more tiles, with the blank's cell before and after the move.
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
    /// The legal moves, which are the same for all the boards.
    pub moves: &'a [BlankMove],
    /// Output: the value of each board.
    pub values: &'a mut [f64; WORD_LEN],
    /// Output: one entry for each of `moves`. The entry holds the value of each board after that
    /// move.
    pub neighbours: &'a mut [AfterMove<WORD_LEN>],
}

impl Word<'_> {
    /// Fills in the values of the boards and of their neighbours.
    ///
    /// `evaluate(board, index)` returns a board's value and a *memo*. The memo is any data that
    /// lets the heuristic update the value cheaply after a move.
    /// `evaluate_after(memo, board, move)` returns the value after one move.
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
