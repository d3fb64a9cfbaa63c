//! Finds the entry for a placement of one pattern's tiles.
//!
//! A table is sorted first by the set of occupied cells, then by the parity of the tiles' order,
//! and then by the order's rank (its Lehmer code). The number of the set and the rank each come
//! from two small lookup tables, so finding an entry takes no loop.

use std::sync::OnceLock;

use super::{
    partition::MAX_PATTERN_TILES,
    placement::{NAME_BITS, NAME_MASK, Placement},
    sets::SetNumbers,
};
use crate::index::FACTORIAL;

/// An order is looked up in two halves, each of up to this many tiles.
const HALF_TILES: usize = 4;

/// The number of bits that the names in one half take.
const HALF_BITS: usize = HALF_TILES * NAME_BITS as usize;

/// The number of bit patterns that one half can have.
const HALF_VALUES: usize = 1 << HALF_BITS;

/// A value in [`RankTables`] has a share of the rank in this many low bits, and a sum of digits
/// above them.
const RANK_BITS: usize = 16;

/// The table of one pattern.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    bytes: &'a [u8],
    /// The number of orders of the pattern's tiles that have one parity.
    orders_per_parity: usize,
    ranks: &'static RankTables,
}

impl<'a> Entries<'a> {
    /// Wraps the entries of a pattern with this many `tiles`.
    pub fn new(bytes: &'a [u8], tiles: usize) -> Self {
        let orders_per_parity = FACTORIAL[tiles] as usize / 2;
        Self { bytes, orders_per_parity, ranks: RankTables::shared(tiles) }
    }

    /// Returns the table of a pattern with no tiles. Its only entry is 0.
    pub fn empty() -> Self {
        Self::new(&[0], 0)
    }

    /// Returns a reference to the entry for `placement`, without reading the entry.
    #[inline(always)]
    pub fn find(&self, placement: Placement) -> &'a u8 {
        let RankTables { first_half, second_half, sets } = self.ranks;
        let order = placement.order();
        let sum = (first_half[order % HALF_VALUES] + second_half[order >> HALF_BITS]) as usize;
        let parity = (sum >> RANK_BITS) & 1;
        let rank = sum % (1 << RANK_BITS);
        let plane = 2 * sets.of(placement.cells) + parity;
        &self.bytes[plane * self.orders_per_parity + rank / 2]
    }
}

/// The lookup tables for all patterns with one number of tiles.
///
/// The first four digits of an order depend only on its first four tiles, and the other digits only
/// on the other tiles. So one value from each half's table adds up to the rank, and to the sum of
/// the digits, which gives the parity.
struct RankTables {
    first_half: [u32; HALF_VALUES],
    second_half: [u32; HALF_VALUES],
    sets: SetNumbers,
}

impl RankTables {
    /// Returns the tables for patterns of `tiles` tiles. They are made on first use, and then kept.
    fn shared(tiles: usize) -> &'static Self {
        static TABLES: [OnceLock<Box<RankTables>>; MAX_PATTERN_TILES + 1] =
            [const { OnceLock::new() }; MAX_PATTERN_TILES + 1];
        TABLES[tiles].get_or_init(|| {
            Box::new(Self {
                first_half: std::array::from_fn(|packed| first_half_value(tiles, packed)),
                second_half: std::array::from_fn(|packed| second_half_value(tiles, packed)),
                sets: SetNumbers::new(tiles as u32),
            })
        })
    }
}

/// Returns the value for the first half of an order of `tiles` tiles, whose names are in `packed`.
fn first_half_value(tiles: usize, packed: usize) -> u32 {
    let names = &unpack_names(packed)[..tiles.min(HALF_TILES)];
    let mut value = 0;
    for (place, &name) in names.iter().enumerate() {
        // There are `name` smaller names in all. Those that did not come earlier must come later.
        let digit = name.saturating_sub(count_smaller(&names[..place], name));
        value += digit_value(digit, tiles - 1 - place);
    }
    value
}

/// Returns the value for the second half of an order of `tiles` tiles, whose names are in `packed`.
fn second_half_value(tiles: usize, packed: usize) -> u32 {
    let names = &unpack_names(packed)[..tiles.saturating_sub(HALF_TILES)];
    let mut value = 0;
    for (place, &name) in names.iter().enumerate() {
        let later_names = &names[place + 1..];
        value += digit_value(count_smaller(later_names, name), later_names.len());
    }
    value
}

/// Returns what `digit` adds to the rank and to the sum of digits, if `tiles_after` tiles follow
/// it.
fn digit_value(digit: u32, tiles_after: usize) -> u32 {
    digit * FACTORIAL[tiles_after] as u32 + (digit << RANK_BITS)
}

/// Splits the bits of one half of an order into its four names.
fn unpack_names(packed: usize) -> [u32; HALF_TILES] {
    std::array::from_fn(|place| (packed as u32 >> (NAME_BITS * place as u32)) & NAME_MASK)
}

fn count_smaller(names: &[u32], name: u32) -> u32 {
    names.iter().filter(|&&other| other < name).count() as u32
}
