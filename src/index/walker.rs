//! Produces the boards in the order of their numbers, in a few nanoseconds each.
//!
//! A **word** is 60 consecutive boards, which the engine keeps in the bits of one machine word.
//! They differ only in the order of their last five tiles, the **tail**. So the walker unranks the
//! first board of a word, and makes the others by rearranging its tail according to a table:
//!
//! ```text
//! index   83940   83941   83942         83999
//!         2 8 3   2 8 3   2 8 3         2 8 3
//!         1 . 4   1 . 4   1 . 4   ...   5 . 6
//!         7 6 5   6 5 7   5 7 6         7 4 1
//! ```

use super::{Index, digits::FACTORIAL};
use crate::{Board, puzzle::Frame};

/// The number of tiles in the tail.
pub(super) const TAIL_TILES: usize = 5;

/// The number of boards in a word, which is 5!/2.
const WORD_BOARDS: usize = 60;

/// A board of up to this many cells fits in one SIMD vector.
const VECTOR_CELLS: usize = 16;

/// The cells of a small board, padded with zeros.
type Cells = [u8; VECTOR_CELLS];

/// The even orders of five tiles, sorted by rank. Swapping their last two tiles gives the odd
/// orders.
const TAIL_ORDERS: [[u8; TAIL_TILES]; WORD_BOARDS] = {
    let mut orders = [[0; TAIL_TILES]; WORD_BOARDS];
    let mut rank = 0;
    while rank < 2 * WORD_BOARDS {
        let mut order = [0; TAIL_TILES];
        let mut digit_sum = 0;
        // The list of unused tiles has one octal digit for each, with the smallest tile lowest.
        let mut unused = 0o43210;
        let mut place = 0;
        while place < TAIL_TILES {
            let digit = rank / FACTORIAL[TAIL_TILES - 1 - place] as usize % (TAIL_TILES - place);
            let earlier = (1 << (3 * digit)) - 1;
            order[place] = ((unused >> (3 * digit)) & 0o7) as u8;
            unused = (unused & earlier) | ((unused >> 3) & !earlier);
            digit_sum += digit;
            place += 1;
        }
        if digit_sum % 2 == 0 {
            orders[rank / 2] = order;
        }
        rank += 1;
    }
    orders
};

/// For each cell, a mask that is all ones in that cell and zero in the others.
static CELL_MASKS: [Cells; VECTOR_CELLS] = {
    let mut masks = [[0; VECTOR_CELLS]; VECTOR_CELLS];
    let mut cell = 0;
    while cell < VECTOR_CELLS {
        masks[cell][cell] = u8::MAX;
        cell += 1;
    }
    masks
};

impl Index {
    /// Returns the number of boards in a word. It is 60, except that the 2x2 has too few tiles for
    /// a tail, and so has words of one board.
    pub(crate) fn boards_per_word(&self) -> usize {
        if self.tiles < TAIL_TILES { 1 } else { WORD_BOARDS }
    }
}

/// Produces the boards of one word at a time, and reuses its memory for the next word.
pub(crate) struct Walker<'a> {
    index: &'a Index,
    /// The boards of the latest word. They all have the blank in the same cell.
    boards: Vec<Board>,
}

impl<'a> Walker<'a> {
    pub fn new(index: &'a Index) -> Self {
        Self { index, boards: vec![index.board(0); index.boards_per_word()] }
    }

    /// Returns the boards of the word that begins with the number `first`.
    #[inline(never)]
    pub fn word(&mut self, first: u64) -> &[Board] {
        let index = self.index;
        let mut first_board = index.board(first);
        // The fast path overwrites only the cells of each board, so its blank must already be
        // right.
        if first_board.blank() != self.boards[0].blank() {
            self.boards.fill(first_board.clone());
        }
        let blank = usize::from(index.frame.upright_cell[first_board.blank()]);

        if let Some(cells) = first_board.small_cells()
            && index.tiles >= TAIL_TILES
        {
            let tail = Tail::take_from(cells, &index.frame, index.tiles, blank);
            tail.write_every_order(*cells, &mut self.boards);
        } else {
            // The 2x2 and boards of more than 16 cells are unranked one by one.
            for (number, board) in (first..).zip(&mut self.boards) {
                *board = index.board(number);
            }
        }
        &self.boards
    }
}

/// The last five tiles of a word's boards, prepared so that placing one takes a vector AND and OR.
struct Tail {
    /// The five tiles, sorted by name. Each is repeated in all cells.
    tiles: [Cells; TAIL_TILES],
    /// For each of the five places, the mask of its cell.
    masks: [Cells; TAIL_TILES],
}

impl Tail {
    /// Removes the tail from `board`, the first board of a word, and leaves zeros in its cells.
    ///
    /// The board has `tiles` tiles, and its blank is in the upright cell `blank`.
    #[inline(always)]
    fn take_from(board: &mut Cells, frame: &Frame, tiles: usize, blank: usize) -> Self {
        let mut cells: [usize; TAIL_TILES] = std::array::from_fn(|i| {
            let place = tiles - TAIL_TILES + i;
            frame.user_cell[place + usize::from(place >= blank)].into()
        });
        // The first board has a sorted tail, except that its last two tiles are swapped if the
        // word's tails are odd. Swapping the two cells then turns each even order into an odd one.
        let name = |i: usize| frame.place_of_tile[usize::from(board[cells[i]])];
        if name(TAIL_TILES - 2) > name(TAIL_TILES - 1) {
            cells.swap(TAIL_TILES - 2, TAIL_TILES - 1);
        }
        // The remainders change nothing, but let the compiler drop the bounds checks.
        let tiles = cells.map(|cell| [board[cell]; VECTOR_CELLS]);
        let masks = cells.map(|cell| CELL_MASKS[cell % VECTOR_CELLS]);
        for cell in cells {
            board[cell % VECTOR_CELLS] = 0;
        }
        Self { tiles, masks }
    }

    /// Overwrites the cells of the 60 `boards` with `head` and each order of the tail in turn.
    #[inline(always)]
    fn write_every_order(&self, head: Cells, boards: &mut [Board]) {
        // Three consecutive orders have the same first two tiles, so those are placed only once.
        let (board_triples, _) = boards.as_chunks_mut::<3>();
        let (order_triples, _) = TAIL_ORDERS.as_chunks::<3>();
        for (boards, orders) in board_triples.iter_mut().zip(order_triples) {
            let shared = self.put(head, 0, orders[0][0]);
            let shared = self.put(shared, 1, orders[0][1]);
            for (board, order) in boards.iter_mut().zip(orders) {
                if let Some(cells) = board.small_cells() {
                    let partial = self.put(shared, 2, order[2]);
                    let partial = self.put(partial, 3, order[3]);
                    *cells = self.put(partial, 4, order[4]);
                }
            }
        }
    }

    /// Returns `board` with one more tile. Both `place` and `tile` count from 0 within the tail.
    #[inline(always)]
    fn put(&self, mut board: Cells, place: usize, tile: u8) -> Cells {
        let tile = &self.tiles[usize::from(tile)];
        let mask = &self.masks[place];
        for cell in 0..VECTOR_CELLS {
            board[cell] |= tile[cell] & mask[cell];
        }
        board
    }
}
