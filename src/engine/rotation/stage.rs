//! Chooses and runs the kernel for a swap among the last eight tiles. Such a swap keeps every bit
//! inside its block.

use super::swaps::Swap;
use crate::engine::{kernels, lanes::Lanes, layout::Layout};

/// One step of a rotation inside a block. `LastEight` swaps the first two of the last eight tiles,
/// and so on.
#[allow(clippy::enum_variant_names)]
pub(crate) enum Stage {
    LastEight,
    LastSeven,
    LastSix,
    LastFive,
    LastFour,
    LastThree {
        /// Whether the plane's orders are odd just before this stage.
        is_plane_odd: bool,
    },
}

impl Stage {
    /// Returns the stage for `swap`, which is applied to a plane of the given parity.
    ///
    /// Returns `None` for a swap of the last two tiles. That swap moves no bit, because the two
    /// orders have the same address.
    pub(super) fn new(swap: Swap, is_plane_odd: bool) -> Option<Self> {
        match swap.tiles {
            2 => None,
            3 => Some(Self::LastThree { is_plane_odd }),
            4 => Some(Self::LastFour),
            5 => Some(Self::LastFive),
            6 => Some(Self::LastSix),
            7 => Some(Self::LastSeven),
            _ => Some(Self::LastEight),
        }
    }

    /// Permutes the block `from` into `to`. With `MERGE`, it ORs the result into `to`.
    ///
    /// `block` is the number of the block in its plane.
    #[inline(always)]
    pub(super) fn apply<V: Lanes, const MERGE: bool>(
        &self,
        lanes: V,
        from: &[u64],
        block: usize,
        to: &mut [u64],
    ) {
        match *self {
            // The orders of the six tiles after the swap fill 6 words, and those of five fill 1.
            Self::LastEight => kernels::swap_runs::<8, 6, MERGE>(from, to),
            Self::LastSeven => kernels::swap_runs::<7, 1, MERGE>(from, to),
            Self::LastSix => kernels::swap_fifths::<V, MERGE>(lanes, from, to),
            Self::LastFive => kernels::swap_in_words::<V, 5, MERGE>(lanes, from, to),
            Self::LastFour => kernels::swap_in_words::<V, 4, MERGE>(lanes, from, to),
            Self::LastThree { is_plane_odd } => {
                // The block's number consists of the digits of all tiles before the last eight.
                let is_prefix_odd = kernels::has_odd_digit_sum(block, Layout::BLOCK_TILES + 1);
                kernels::rotate_triples::<V, MERGE>(lanes, from, is_plane_odd ^ is_prefix_odd, to);
            }
        }
    }
}
