//! Checks that a list of numbers can be the tiles of a board. The list must be a *permutation*: for
//! `n` cells, it must hold each number from 0 to `n - 1` exactly once. This file also writes the
//! error message for a list that is not a permutation.

use std::collections::BTreeMap;

/// An error message names at most this many tiles that are repeated or too large.
const MAX_TILES_LISTED: usize = 3;

/// Returns whether `tiles` holds each number from 0 to `tiles.len() - 1` exactly once.
#[inline]
pub(crate) fn is_permutation(tiles: &[u8]) -> bool {
    if tiles.len() < 64 {
        // Tile `t` sets bit `t` of `seen`. Any tile above 62 sets bit 63, which no valid list of
        // this length sets.
        let seen = tiles.iter().fold(0u64, |seen, &tile| seen | 1 << tile.min(63));
        return seen == (1 << tiles.len()) - 1;
    }
    let mut seen = [false; 256];
    for &tile in tiles {
        seen[usize::from(tile)] = true;
    }
    seen.get(..tiles.len()).is_some_and(|seen| !seen.contains(&false))
}

/// Returns the error message for tiles that are not a permutation. It says which tiles are repeated
/// or too large, and which are missing.
pub(crate) fn describe_bad_tiles(tiles: impl ExactSizeIterator<Item = usize>) -> String {
    let cells = tiles.len();
    let mut counts = BTreeMap::new();
    for tile in tiles {
        *counts.entry(tile).or_insert(0) += 1;
    }

    let bad_tiles =
        counts.iter().filter_map(|(&tile, &count)| describe_one_bad_tile(tile, count, cells));
    let bad_tiles = bad_tiles.take(MAX_TILES_LISTED).collect::<Vec<_>>().join(", ");

    let missing: Vec<_> = (0..cells).filter(|tile| !counts.contains_key(tile)).collect();
    let missing = match missing[..] {
        [0] => "the blank is".to_owned(),
        [tile] => format!("{tile} is"),
        [first, second] => format!("{first} and {second} are"),
        _ => format!("{} numbers are", missing.len()),
    };

    let largest = cells.saturating_sub(1);
    format!(
        "{bad_tiles}, and {missing} missing; with {cells} cells, use 1 to {largest} once each, and 0 for the blank"
    )
}

/// Says what is wrong with a tile that appears `count` times on a board of `cells` cells. Returns
/// `None` if the tile is neither repeated nor too large.
fn describe_one_bad_tile(tile: usize, count: usize, cells: usize) -> Option<String> {
    if tile >= cells {
        return Some(format!("tile {tile} is too large"));
    }
    if count == 1 {
        return None;
    }
    let name = if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    let times = if count == 2 { "twice".to_owned() } else { format!("{count} times") };
    Some(format!("{name} appears {times}"))
}
