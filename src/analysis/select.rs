//! Finding the k-th board, in index order, among those at some distances.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::{Distances, Result, resources::threads};

/// The entries that one thread scans at a time.
const PIECE: u64 = 1 << 16;
/// The entries that are counted at once. Their count fits a byte, which lets it vectorise.
const RUN: usize = 128;

/// The index and the distance of the board at each of `places`, among the `matching` in `wanted`.
pub(super) fn select(
    distances: &Distances,
    wanted: &RangeInclusive<u32>,
    matching: u64,
    places: Vec<u64>,
) -> Result<Vec<(u64, u8)>> {
    threads()?;
    let states = distances.histogram().total();
    let (least, most) = ((*wanted.start()).min(255) as u8, (*wanted.end()).min(255) as u8);
    let matches = |distance: u8| distance.wrapping_sub(least) <= most.saturating_sub(least);
    let count =
        |run: &[u8]| u64::from(run.iter().map(|&entry| u8::from(matches(entry))).sum::<u8>());
    let entries = |piece: u64| distances.by_index(piece * PIECE..states.min((piece + 1) * PIECE));
    let count_piece = |piece| Ok(entries(piece)?.chunks(RUN).map(count).sum());
    let counts: Vec<u64> =
        (0..states.div_ceil(PIECE)).into_par_iter().map(count_piece).collect::<Result<_>>()?;
    if counts.iter().sum::<u64>() != matching {
        return Err(distances.table().wrong("its entries disagree with its histogram".into()));
    }

    // Each draw is its place, which becomes its index; its turn; and its distance.
    let mut draws: Vec<(u64, usize, u8)> =
        places.into_iter().enumerate().map(|(turn, place)| (place, turn, 0)).collect();
    draws.par_sort_unstable();
    let (mut rest, mut before, mut pieces) = (&mut draws[..], 0, Vec::new());
    for (piece, count) in (0..).zip(counts) {
        let (inside, later) =
            rest.split_at_mut(rest.partition_point(|draw| draw.0 < before + count));
        pieces.extend((!inside.is_empty()).then_some((piece, before, inside)));
        (rest, before) = (later, before + count);
    }
    pieces.into_par_iter().try_for_each(|(piece, mut place, draws)| -> Result<()> {
        let mut draws = draws.iter_mut().peekable();
        for (first, run) in (piece * PIECE..).step_by(RUN).zip(entries(piece)?.chunks(RUN)) {
            let end = place + count(run);
            while let Some(draw) = draws.next_if(|draw| draw.0 < end) {
                let found = (first..)
                    .zip(run)
                    .filter(|(_, entry)| matches(**entry))
                    .nth((draw.0 - place) as usize);
                (draw.0, draw.2) = found.map_or((0, 0), |(index, &distance)| (index, distance));
            }
            place = end;
        }
        Ok(())
    })?;
    draws.par_sort_unstable_by_key(|draw| draw.1);
    Ok(draws.into_iter().map(|(index, _, distance)| (index, distance)).collect())
}
