//! Describes how a plane divides into blocks and words.
//!
//! A plane has one bit for each order of the tiles that has a given parity. A word holds the orders
//! that differ only in their last five tiles, and a block those that differ only in their last
//! eight.

use crate::index::FACTORIAL;

/// The sizes of a plane and of its blocks, for a given number of tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    /// The number of tiles in an order.
    pub tiles: usize,
    /// The number of blocks in a plane.
    pub blocks: usize,
    /// The number of words in a block.
    pub block_words: usize,
    /// The number of states in a block.
    pub block_states: usize,
}

impl Layout {
    /// The number of tiles whose orders fill a word.
    pub const WORD_TILES: usize = 5;
    /// The number of states in a word, which is 5!/2. The top four bits are unused.
    pub const WORD_STATES: usize = 60;
    /// The number of tiles whose orders fill a block.
    pub const BLOCK_TILES: usize = 8;
    /// The number of words in a whole block, which is 8!/5!.
    pub const BLOCK_WORDS: usize = 336;

    /// Returns the layout for orders of `tiles` tiles.
    ///
    /// With fewer than eight tiles, a plane is one short block. With fewer than five, that block is
    /// a part of one word.
    pub fn new(tiles: usize) -> Self {
        let block_states = FACTORIAL[tiles.min(Self::BLOCK_TILES)] as usize / 2;
        let blocks = FACTORIAL[tiles] as usize / 2 / block_states;
        Self { tiles, blocks, block_words: block_states.div_ceil(Self::WORD_STATES), block_states }
    }

    /// Returns a word in which every bit that stands for a state is set.
    pub fn word_mask(self) -> u64 {
        (1 << self.block_states.min(Self::WORD_STATES)) - 1
    }
}
