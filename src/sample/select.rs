//! Finding the k-th board, in index order, among those at some distances.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::{
    Distances, Error, Resources, Result,
    platform::threads,
    table::{Band, Stretch},
};

/// The entries that are skipped at once.
const RUN: usize = 128;

/// The index and the distance of the board at each of `places`, among the `matching` in `wanted`.
pub(super) fn select(
    distances: &Distances,
    wanted: &RangeInclusive<u32>,
    matching: u64,
    places: Vec<u64>,
    resources: &Resources,
) -> Result<Vec<(u64, u8)>> {
    threads()?;
    let mut draws: Vec<_> = places.into_iter().zip(0usize..).collect();
    draws.par_sort_unstable();
    let (mut found, mut draws) = (vec![(0, 0); draws.len()], draws.into_iter().peekable());
    let count = |Stretch { first, entries, band }: Stretch| {
        Ok::<_, Error>((first, entries.to_vec(), band, band.count(entries) as u64))
    };
    let mut before = 0;
    let pick = |(first, entries, band, count): (u64, Vec<u8>, Band, u64)| {
        let (mut place, mut runs) = (before, (first..).step_by(RUN).zip(entries.chunks(RUN)));
        before += count;
        while let Some((first, run)) = draws.peek().filter(|it| it.0 < before).and(runs.next()) {
            let end = place + band.count(run) as u64;
            while let Some((own, turn)) = draws.next_if(|draw| draw.0 < end) {
                let mut all = (first..).zip(run.iter().copied()).filter(|it| band.has(it.1));
                found[turn] = all.nth((own - place) as usize).unwrap_or_default();
            }
            place = end;
        }
        Ok(())
    };
    distances.sweep("drawing boards", wanted, resources, count, pick)?;
    if before != matching {
        return Err(distances.table().wrong("its entries disagree with its histogram".into()));
    }
    Ok(found)
}
