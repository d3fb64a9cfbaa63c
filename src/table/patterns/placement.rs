//! Holds where the tiles of one pattern are, in a form that a move can update in a few
//! instructions.

/// The number of bits that a tile's name takes in an order. A name is the tile's place among the
/// pattern's tiles in the goal, from 0 to 7.
pub(super) const NAME_BITS: u32 = 3;

/// The lowest name of an order, as a mask.
pub(super) const NAME_MASK: u32 = (1 << NAME_BITS) - 1;

/// The number of bits below the order, which hold the entry.
const ENTRY_BITS: u32 = 8;

/// The bits that hold the entry, as a mask.
const ENTRY_MASK: u32 = (1 << ENTRY_BITS) - 1;

/// The positions of one pattern's tiles, and the table's entry for them once it has been read.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// The set of the upright cells that the tiles occupy.
    pub cells: u32,
    /// The entry in the lowest byte, and above it the names of the tiles in the order of their
    /// cells.
    order_and_entry: u32,
}

impl Placement {
    /// The placement of no tiles.
    pub const EMPTY: Self = Self { cells: 0, order_and_entry: 0 };

    /// Returns the names of the tiles in the order of their cells, with the first in the lowest
    /// bits.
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

    /// Returns the bit of `order_and_entry` at which the name of a tile in `cell` begins.
    #[inline(always)]
    fn shift_of(self, cell: u8) -> u32 {
        let earlier_cells = self.cells & !(u32::MAX << cell);
        ENTRY_BITS + NAME_BITS * earlier_cells.count_ones()
    }
}
