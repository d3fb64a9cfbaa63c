//! Drawing boards from a full table.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use super::random::Random;
use crate::{Board, Distances, Index, Result, error::invalid};

/// The entries that one thread scans at a time.
const PIECE: u64 = 1 << 16;

impl Distances {
    /// `count` distinct boards, exactly uniform among those whose distance is in `wanted`. A seed
    /// gives the same boards on any machine and in any release. Fails if there are too few.
    ///
    /// ```
    /// let distances = tilebase::Oracle::default().all_distances(&"123456780".parse()?)?;
    /// for board in distances.sample(20..=20, 5, 1)? {
    ///     assert_eq!(distances.get(&board)?, Some(20));
    /// }
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn sample(&self, wanted: RangeInclusive<u32>, count: u64, seed: u64) -> Result<Vec<Board>> {
        let (histogram, index) = (self.histogram(), Index::new(self.goal())?);
        let rows = (0..).zip(histogram.states()).filter(|(distance, _)| wanted.contains(distance));
        let matching: u64 = rows.map(|(_, states)| states).sum();
        if count > matching {
            let (least, most, radius) = (*wanted.start(), *wanted.end(), histogram.radius());
            let at = if least >= most.min(radius) {
                least.to_string()
            } else {
                format!("{least} to {}", most.min(radius))
            };
            return Err(match matching {
                0 => invalid!("there are 0 boards at distance {at}; the farthest is at {radius}"),
                _ => invalid!(
                    "only {matching} boards lie at distance {at}; ask for no more than that"
                ),
            });
        }
        if count == 0 {
            return Ok(Vec::new());
        }
        // Draw places among the matching boards, then find the boards at those places.
        let places = Random::new(seed).distinct(count, matching);
        let mut draws: Vec<(u64, usize)> = places.into_iter().zip(0..).collect();
        draws.par_sort_unstable();
        let (least, most) = ((*wanted.start()).min(255) as u8, (*wanted.end()).min(255) as u8);
        let matches = |distance: u8| distance.wrapping_sub(least) <= most.saturating_sub(least);
        let numbers = |piece: u64| piece * PIECE..index.states().min((piece + 1) * PIECE);
        let count_in = |piece| -> Result<u64> {
            let entries = self.by_index(numbers(piece))?;
            let count = |run: &[u8]| run.iter().map(|&entry| u8::from(matches(entry))).sum::<u8>();
            Ok(entries.chunks(128).map(|run| u64::from(count(run))).sum())
        };
        let counts: Vec<_> = (0..index.states().div_ceil(PIECE))
            .into_par_iter()
            .map(count_in)
            .collect::<Result<_>>()?;

        let (mut rest, mut before, mut pieces) = (&mut draws[..], 0, Vec::new());
        for (piece, count) in (0..).zip(counts) {
            let (inside, later) =
                rest.split_at_mut(rest.partition_point(|draw| draw.0 < before + count));
            pieces.push((numbers(piece), before, inside));
            (rest, before) = (later, before + count);
        }
        if before != matching {
            return Err(self.table().wrong("its entries disagree with its histogram".into()));
        }
        let locate =
            |(numbers, before, draws): (Range<u64>, u64, &mut [(u64, usize)])| -> Result<()> {
                let entries = self.by_index(numbers.clone())?;
                let mut found =
                    numbers.zip(&*entries).filter(|(_, entry)| matches(**entry)).zip(before..);
                for (place, _) in draws {
                    *place = found.find(|(_, at)| at == place).map_or(0, |((number, _), _)| number);
                }
                Ok(())
            };
        pieces.into_par_iter().filter(|piece| !piece.2.is_empty()).try_for_each(locate)?;
        draws.par_sort_unstable_by_key(|draw| draw.1);
        Ok(draws.into_par_iter().map(|(number, _)| index.board(number)).collect())
    }
}
