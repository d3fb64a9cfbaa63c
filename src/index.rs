//! The Lehmer code: a perfect hash from the reachable boards onto `0 .. cells!/2`.
//!
//! Stand the board upright, so that it is no wider than tall. Read the tiles row by row and skip
//! the blank: that is the board's **order**. Rename each tile to its place in the goal's order.
//! The **digit** of a place counts the later tiles that are smaller; the digits, with radices
//! `n, n - 1, ..., 1`, spell the order's **rank**.
//!
//! ```text
//! goal 1 2 3    board 2 8 3    order   1 3 2 0 4 5 6 7
//!      8 . 4          1 . 4    digits  1 2 1 0 0 0 0 0
//!      7 6 5          7 6 5    rank    1 * 7! + 2 * 6! + 1 * 5! = 6600
//! ```
//!
//! Ranks `2k` and `2k + 1` differ by a swap of the last two tiles, so with the blank in a given
//! cell just one of them can reach the goal. Hence `index = blank_cell * n!/2 + rank / 2`, which
//! is `4 * 20160 + 3300 = 83940` above.

use crate::{
    Board, Move, Result,
    error::invalid,
    puzzle::{Class, Frame, MAX_INDEXED_CELLS},
};

/// `FACTORIAL[n]` is `n!`.
pub(crate) const FACTORIAL: [u64; MAX_INDEXED_CELLS + 1] = {
    let mut table = [1; MAX_INDEXED_CELLS + 1];
    let mut n = 1;
    while n < table.len() {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// The set bits among the lowest 20. `u32::count_ones` takes a dozen instructions where the
/// compiler cannot assume one for it.
#[inline(always)]
pub(crate) fn count_ones(bits: u32) -> u32 {
    static ONES: [u8; 1024] = {
        let mut table = [0; 1024];
        let mut bits = 0;
        while bits < table.len() {
            table[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        table
    };
    u32::from(ONES[bits as usize % 1024] + ONES[(bits >> 10) as usize % 1024])
}

/// Numbers the boards that can reach one goal, for shapes of up to 20 cells.
///
/// ```
/// use tilebase::{Board, Index};
///
/// let index = Index::new(&"1 2 3/8 0 4/7 6 5".parse()?)?;
/// let board: Board = "2 8 3/1 0 4/7 6 5".parse()?;
/// assert_eq!(index.rank(&board)?, Some(83940));
/// assert_eq!(index.unrank(83940)?, board);
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Index {
    pub(crate) frame: Frame,
    /// One bit a cell: whether the digits' sum is odd when the blank is there.
    odd_cells: u32,
}

impl Index {
    /// The index for `goal`.
    pub fn new(goal: &Board) -> Result<Self> {
        Frame::plain(goal).map(Self::in_frame)
    }

    pub(crate) fn in_frame(frame: Frame) -> Self {
        let odd = |cell| u32::from(frame.class.is_odd(cell)) << cell;
        Self { odd_cells: (0..frame.shape.cells()).map(odd).sum(), frame }
    }

    /// How many boards can reach the goal: `cells!/2`.
    pub fn states(&self) -> u64 {
        self.frame.class.states()
    }

    /// The number of `board`, or `None` if it cannot reach the goal. Fails on another shape.
    #[inline]
    pub fn rank(&self, board: &Board) -> Result<Option<u64>> {
        Ok(self.cursor(board)?.map(|cursor| self.number(cursor)))
    }

    /// The board with this number. Fails on a number that is not below [`states`](Self::states).
    pub fn unrank(&self, index: u64) -> Result<Board> {
        if index >= self.states() {
            let (shape, last) = (self.frame.shape, self.states() - 1);
            return Err(invalid!(
                "there is no index {index}; those of the {shape} run from 0 to {last}"
            ));
        }
        Ok(self.board(index))
    }

    pub(crate) fn board(&self, index: u64) -> Board {
        let n = self.tiles();
        let plane = FACTORIAL[n] / 2;
        let (blank, mut rest) = ((index / plane) as usize, index % plane);
        let mut order = [0; MAX_INDEXED_CELLS];
        for place in (0..n - 2).rev() {
            let radix = (n - place) as u64;
            (order[place], rest) = ((rest % radix) as u8, rest / radix);
        }
        order[n - 2] = (order.iter().sum::<u8>() + (self.odd_cells >> blank) as u8 % 2) % 2;

        // The digits become tiles: each takes that many steps into the list of those unused.
        let mut unused = (0..n as u128).rev().fold(0, |list, name| list << 5 | name);
        let mut tiles = [0; MAX_INDEXED_CELLS];
        for (place, &digit) in order[..n].iter().enumerate() {
            let before = (1u128 << (5 * digit)) - 1;
            let name = (unused >> (5 * digit)) as usize % 32;
            unused = unused & before | unused >> 5 & !before;
            let cell = self.frame.user_cell[place + usize::from(place >= blank)];
            tiles[usize::from(cell)] = self.frame.tile_at_place[name];
        }
        Board::from_permutation(self.frame.shape, &tiles[..=n])
    }

    #[inline]
    fn tiles(&self) -> usize {
        self.frame.shape.cells() - 1
    }

    /// The digits of `board`, or `None` if their parity says that it cannot reach the goal.
    #[inline]
    pub(crate) fn cursor(&self, board: &Board) -> Result<Option<Cursor>> {
        board.expect_shape(self.frame.shape)?;
        let (n, tiles) = (self.tiles(), board.tiles());
        let blank = usize::from(self.frame.upright_cell[board.blank()]);
        let (mut seen, mut sum, mut rank, mut digits) = (0u32, 0, 0, 0);
        for place in 0..n - 1 {
            let cell = self.frame.user_cell[place + usize::from(place >= blank)];
            let name = self.frame.place_of_tile[usize::from(tiles[usize::from(cell)])];
            let digit = u32::from(name) - count_ones(seen & ((1 << name) - 1));
            seen |= 1 << name;
            sum += digit;
            rank = rank * (n - place) as u64 + u64::from(digit);
            digits = digits << 4 | u64::from(digit);
        }
        let reachable = (sum ^ self.odd_cells >> blank).is_multiple_of(2);
        Ok(reachable.then_some(Cursor { blank, rank, digits: digits << 4 }))
    }

    #[inline]
    pub(crate) fn number(&self, cursor: Cursor) -> u64 {
        cursor.blank as u64 * (FACTORIAL[self.tiles()] / 2) + cursor.rank / 2
    }

    /// The cursor after a move on the upright board, without ranking again.
    #[inline]
    pub(crate) fn step(&self, mut cursor: Cursor, step: Move) -> Option<Cursor> {
        let (shape, from) = (self.frame.class.shape, cursor.blank);
        cursor.blank = shape.neighbour(from, step)?;
        let last = self.tiles() - 1;
        match step {
            Move::Up => (cursor.blank..from - 1).for_each(|place| cursor.swap(last - place)),
            Move::Down => {
                (from..cursor.blank - 1).rev().for_each(|place| cursor.swap(last - place));
            }
            Move::Left | Move::Right => {}
        }
        Some(cursor)
    }
}

/// A board as its blank's cell and its digits, which a move updates in place.
///
/// The digits take four bits each, the last lowest, so stepping suits up to 16 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cursor {
    pub blank: usize,
    pub rank: u64,
    digits: u64,
}

impl Cursor {
    /// Swaps the tile that has `later` tiles after it with the next.
    #[inline]
    fn swap(&mut self, later: usize) {
        let shift = 4 * (later - 1);
        let (a, b) = (self.digits >> shift >> 4 & 15, self.digits >> shift & 15);
        let (new_a, new_b) = swap_digits(a, b);
        let value = |a, b| a * FACTORIAL[later] + b * FACTORIAL[later - 1];
        self.rank = self.rank - value(a, b) + value(new_a, new_b);
        self.digits ^= ((a ^ new_a) << 4 | b ^ new_b) << shift;
    }
}

/// The digits of two neighbouring places after their tiles swap. No other digit changes.
///
/// `b >= a` says that the second tile is the larger. Going first, it has one more smaller tile
/// after it; otherwise the first tile, going second, has one fewer.
#[inline]
pub(crate) const fn swap_digits(a: u64, b: u64) -> (u64, u64) {
    if b >= a { (b + 1, a) } else { (b, a - 1) }
}

impl Class {
    /// How many boards can reach the goal.
    pub(crate) fn states(self) -> u64 {
        FACTORIAL[self.shape.cells()] / 2
    }

    /// Whether the digits of the reachable boards with the blank in `cell` have an odd sum.
    pub(crate) fn is_odd(self, cell: usize) -> bool {
        let row = |cell| self.shape.row_and_col(cell).0;
        (self.shape.cols() - 1) * (row(cell) + row(self.blank)) % 2 == 1
    }
}
