//! Every board in index order, for a few nanoseconds each.
//!
//! The 60 boards of a **word** differ only in the order of their last five tiles. So unrank the
//! first, and shuffle those five by a table:
//!
//! ```text
//! index   83940   83941   83942         83999
//!         2 8 3   2 8 3   2 8 3         2 8 3
//!         1 . 4   1 . 4   1 . 4   ...   5 . 6
//!         7 6 5   6 5 7   5 7 6         7 4 1
//! ```
//!
//! A move changes only the digits of the places that its tile passes, by a rule that depends on
//! nothing else. Those that lie before the last five are the same for the whole word. So the
//! neighbours of a word's boards lie at **offsets** from the first one's neighbour, which repeat
//! with the last few digits. All of it comes from ranking real boards, and none from the engine.

use std::array::from_fn;

use rayon::prelude::*;

use super::{FACTORIAL, Index};
use crate::{Board, Metric, MoveOrder, Result, platform::threads, puzzle::Push};

const TAIL: usize = 5;

/// The even orders of five things, by rank. Swapping the last two gives the odd ones.
const TAILS: [[u8; TAIL]; 60] = {
    let (mut tails, mut rank) = ([[0; TAIL]; 60], 0);
    while rank < 120 {
        let (mut order, mut unused, mut place, mut sum) = ([0; TAIL], 0o43210, 0, 0);
        while place < TAIL {
            let digit = rank / FACTORIAL[TAIL - 1 - place] as usize % (TAIL - place);
            let before = (1 << (3 * digit)) - 1;
            order[place] = (unused >> (3 * digit) & 7) as u8;
            (unused, place, sum) =
                (unused & before | unused >> 3 & !before, place + 1, sum + digit);
        }
        if sum % 2 == 0 {
            tails[rank / 2] = order;
        }
        rank += 1;
    }
    tails
};

/// Each cell's byte among sixteen.
static MASKS: [[u8; 16]; 16] = {
    let (mut masks, mut cell) = ([[0; 16]; 16], 0);
    while cell < 16 {
        (masks[cell][cell], cell) = (u8::MAX, cell + 1);
    }
    masks
};

/// Makes the boards of one word after another.
pub(crate) struct Walker<'a> {
    index: &'a Index,
    boards: Vec<Board>,
}

impl Index {
    /// The boards of a word. The 2x2 has too few tiles for one, and goes a board at a time.
    pub(crate) fn word_len(&self) -> usize {
        if self.tiles < TAIL { 1 } else { TAILS.len() }
    }

    /// The number of the board after a move.
    pub(crate) fn after(&self, board: &Board, push: Push) -> Option<u64> {
        self.rank(&board.pushed(push)?).ok().flatten()
    }

    /// The upright cell of the blank, and whether the last `tiles` tiles must be in an odd order.
    fn blank_and_parity(&self, number: u64, tiles: usize) -> (usize, usize) {
        let (mut rest, mut sum) = (number / (FACTORIAL[tiles] / 2), 0);
        for radix in tiles as u64 + 1..=self.tiles as u64 {
            (rest, sum) = (rest / radix, sum + rest % radix);
        }
        (rest as usize, (sum + u64::from(self.odd_cells >> rest)) as usize % 2)
    }
}

impl<'a> Walker<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, boards: vec![index.board(0); index.word_len()] }
    }

    /// The boards of the word that begins at `first`.
    #[inline(never)]
    pub fn word(&mut self, first: u64) -> &[Board] {
        let (index, frame, mut model) = (self.index, &self.index.frame, self.index.board(first));
        if model.blank() != self.boards[0].blank() {
            self.boards.fill(model.clone());
        }
        let blank = usize::from(frame.upright_cell[model.blank()]);
        let Some(head) = model.small_cells().filter(|_| index.tiles >= TAIL) else {
            (first..).zip(&mut self.boards).for_each(|(number, it)| *it = index.board(number));
            return &self.boards;
        };
        let mut cells: [usize; TAIL] = from_fn(|at| {
            let place = index.tiles - TAIL + at;
            frame.user_cell[place + usize::from(place >= blank)].into()
        });
        let name = |at: usize| frame.place_of_tile[usize::from(head[cells[at]])];
        if name(TAIL - 2) > name(TAIL - 1) {
            cells.swap(TAIL - 2, TAIL - 1);
        }
        // As whole vectors, a board is its head and five tiles, each masked to its cell.
        let tiles = cells.map(|cell| [head[cell]; 16]);
        let masks = cells.map(|cell| MASKS[cell % 16]);
        for cell in cells {
            head[cell % 16] = 0;
        }
        let head = *head;
        let put = |mut board: [u8; 16], at: usize, name: u8| {
            for i in 0..16 {
                board[i] |= tiles[usize::from(name)][i] & masks[at][i];
            }
            board
        };
        for (boards, tails) in
            self.boards.as_chunks_mut::<3>().0.iter_mut().zip(TAILS.as_chunks::<3>().0)
        {
            let shared = put(put(head, 0, tails[0][0]), 1, tails[0][1]);
            for (cells, tail) in boards
                .iter_mut()
                .zip(tails)
                .filter_map(|(it, tail)| Some((it.small_cells()?, tail)))
            {
                *cells = put(put(put(shared, 2, tail[2]), 3, tail[3]), 4, tail[4]);
            }
        }
        &self.boards
    }
}

/// Where the neighbours of every word's boards are.
pub(crate) struct Neighbours<'a> {
    index: &'a Index,
    /// The last tiles, whose digits settle the offsets.
    tiles: usize,
    /// By the blank's cell and the parity of those tiles: each move, with an offset for each order.
    offsets: Vec<Vec<(Push, Vec<i16>)>>,
}

impl<'a> Neighbours<'a> {
    pub fn new(index: &'a Index, metric: Metric) -> Result<Self> {
        let tiles = index.tiles.min(TAIL - 1 + index.frame.class.shape.cols());
        let (period, plane) = (FACTORIAL[tiles] / 2, FACTORIAL[index.tiles] / 2);
        let offsets = |key: usize| {
            let (blank, parity, mut walker) = (key / 2, key % 2, Walker::new(index));
            let cell = index.frame.user_cell[blank].into();
            let pushes = metric.pushes(index.frame.shape, cell, MoveOrder::default());
            let mut all: Vec<_> = pushes.map(|(push, _)| (push, Vec::new())).collect();
            let mut starts = (0..plane / period).map(|it| blank as u64 * plane + it * period);
            let start = starts.find(|&it| index.blank_and_parity(it, tiles).1 == parity);
            for first in
                start.into_iter().flat_map(|it| (it..it + period).step_by(index.word_len()))
            {
                let word = walker.word(first);
                for (push, offsets) in &mut all {
                    let base = index.after(&word[0], *push).unwrap_or(0);
                    let numbers = word.iter().filter_map(|board| index.after(board, *push));
                    offsets.extend(numbers.map(|number| number.wrapping_sub(base) as i16));
                }
            }
            all
        };
        threads()?;
        let offsets = (0..2 * (index.tiles + 1)).into_par_iter().map(offsets).collect();
        Ok(Self { index, tiles, offsets })
    }

    /// For each move that the boards of the word at `first` have: the number that it takes the
    /// first to, and each one's offset from that.
    #[inline]
    pub fn of(&self, first: u64) -> impl Iterator<Item = (Push, usize, &[i16])> {
        let (board, (blank, parity)) =
            (self.index.board(first), self.index.blank_and_parity(first, self.tiles));
        let at = (first % (FACTORIAL[self.tiles] / 2)) as usize;
        self.offsets[2 * blank + parity].iter().filter_map(move |(push, offsets)| {
            let base = self.index.after(&board, *push)?;
            Some((*push, base as usize, &offsets[at..][..self.index.word_len()]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn words_and_their_neighbours_equal_unranking_and_moving_single_boards() {
        for (rows, cols) in [(2, 2), (2, 3), (4, 2), (3, 3), (2, 5), (3, 4), (4, 4), (5, 4)] {
            let shape = Shape::new(rows, cols).unwrap();
            let goals = |metric| [(0, metric), (shape.cells() / 2, metric)];
            for (blank, metric) in [Metric::Single, Metric::Multi].into_iter().flat_map(goals) {
                let mut tiles: Vec<_> = (1..shape.cells() as u8).rev().collect();
                tiles.insert(blank, 0);
                let index = Index::new(&Board::new(shape, &tiles).unwrap()).unwrap();
                let (neighbours, mut walker) =
                    (Neighbours::new(&index, metric).unwrap(), Walker::new(&index));
                let (len, states) = (index.word_len() as u64, index.states());
                for first in (0..500).map(|it| it * (states / len / 499 + 1) % (states / len) * len)
                {
                    let boards: Vec<_> = (first..first + len).map(|it| index.board(it)).collect();
                    assert_eq!(walker.word(first), boards);
                    let plain = |(push, _)| {
                        (push, boards.iter().map(|it| index.after(it, push).unwrap()).collect())
                    };
                    let found = neighbours.of(first).map(|(push, base, offsets)| {
                        let number = |&it: &i16| base.wrapping_add_signed(it.into()) as u64;
                        (push, offsets.iter().map(number).collect::<Vec<_>>())
                    });
                    let pushes = metric.pushes(shape, boards[0].blank(), MoveOrder::default());
                    assert!(found.eq(pushes.map(plain)), "{shape} {first}");
                }
            }
        }
    }
}
