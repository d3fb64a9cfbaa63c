//! Records which cell each tile of one pattern is in. A move can update this record in a few
//! instructions.
//!
//! This file uses these terms:
//!
//! - A **pattern** is a group of 2 to 8 tiles. Its **entry** is the value that the pattern's table
//!   has for the current cells of those tiles.
//! - A tile's **name** is its position among the pattern's tiles in the goal, from 0 to 7.
//! - The **order** is the list of the tiles' names, read row by row from the board.
//!
//! For example, let tile 0 be in cell 3, and tile 1 in cell 1. Then the set of cells is `0b1010`,
//! and the order is `1 0`.

/// The number of bits for one name in an order. Three bits are enough for the names 0 to 7.
pub(super) const NAME_BITS: u32 = 3;

/// A mask that selects the first name of an order, which is in the lowest bits.
pub(super) const NAME_MASK: u32 = (1 << NAME_BITS) - 1;

/// The number of low bits of `order_and_entry` that hold the entry.
const ENTRY_BITS: u32 = 8;

/// The bits that hold the entry, as a mask.
const ENTRY_MASK: u32 = (1 << ENTRY_BITS) - 1;

/// The cells of one pattern's tiles. It also stores their table entry, after that entry has been
/// read.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The cells that the tiles occupy, with one bit for each cell. The cells are numbered as in
    /// the tables, where a wide board is transposed.
    pub cells: u32,
    /// The lowest byte holds the entry. The higher bits hold the order.
    order_and_entry: u32,
}

impl Placement {
    /// The placement of no tiles.
    pub const EMPTY: Self = Self { cells: 0, order_and_entry: 0 };

    /// Returns the order: the names of the tiles, sorted by their cells. The first name is in the
    /// lowest bits.
    #[inline(always)]
    pub fn order(self) -> usize {
        self.order_and_entry as usize >> ENTRY_BITS
    }

    /// Returns the entry that was last stored by [`with_entry`](Self::with_entry). Moving a tile
    /// does not update it.
    #[inline(always)]
    pub fn entry(self) -> u16 {
        u16::from(self.order_and_entry as u8)
    }

    /// Returns this placement with `entry` stored in it.
    #[inline(always)]
    pub fn with_entry(self, entry: u8) -> Self {
        Self { order_and_entry: (self.order_and_entry & !ENTRY_MASK) | u32::from(entry), ..self }
    }

    /// Removes the tile in `cell`, and returns its name.
    #[inline(always)]
    pub fn remove(&mut self, cell: u8) -> u32 {
        let bits = self.order_and_entry;
        let shift = self.shift_of(cell);
        let name = (bits >> shift) & NAME_MASK;
        // The names of the later tiles move down to close the gap.
        let later_mask = u32::MAX << shift;
        self.order_and_entry = (bits & !later_mask) | ((bits >> NAME_BITS) & later_mask);
        self.cells ^= 1 << cell;
        name
    }

    /// Puts the tile with this `name` into `cell`, which must be free.
    #[inline(always)]
    pub fn insert(&mut self, name: u32, cell: u8) {
        let shift = self.shift_of(cell);
        // The names of the later tiles move up to make room.
        let later = self.order_and_entry & (u32::MAX << shift);
        let earlier = self.order_and_entry ^ later;
        self.order_and_entry = earlier | (later << NAME_BITS) | (name << shift);
        self.cells ^= 1 << cell;
    }

    /// Returns the bit position in `order_and_entry` where the name of a tile in `cell` belongs.
    #[inline(always)]
    fn shift_of(self, cell: u8) -> u32 {
        let earlier_cells = self.cells & !(u32::MAX << cell);
        ENTRY_BITS + NAME_BITS * earlier_cells.count_ones()
    }
}
