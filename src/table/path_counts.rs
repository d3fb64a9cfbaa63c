//! The number of shortest paths from every board at once: the sum of its nearer neighbours'.

use std::{
    ops::RangeInclusive,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use super::{Distances, Solutions, Table, sweep::Stretch};
use crate::{Error, Index, MoveOrder, Resources, Result, index::Neighbours, resources::Lease};

/// Counting for all boards takes about as long as walking the paths of this share of them.
const WORTHWHILE_SHARE: u64 = 128;

pub(super) struct PathCounts<'a> {
    table: Table,
    neighbours: Neighbours<'a>,
    counts: Vec<AtomicU8>,
    _lease: Lease,
}

impl<'a> PathCounts<'a> {
    /// The count that stands for any as great.
    pub const MANY: u8 = u8::MAX;

    /// `None` if few boards are `wanted`, or the counts and a byte table do not fit in memory.
    pub fn new(
        distances: &Distances,
        index: &'a Index,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
    ) -> Result<Option<Self>> {
        let (histogram, states) = (distances.histogram(), index.states());
        if !distances.is_in_index_order() || histogram.within(wanted) < states / WORTHWHILE_SHARE {
            return Ok(None);
        }
        let table = distances.table().in_memory(resources)?;
        let Some(table) = table.filter(|_| resources.fits(states.into())) else { return Ok(None) };
        let (lease, neighbours) =
            (resources.lease(states), Neighbours::new(index, distances.metric())?);
        let counts: Vec<_> = (0..states).map(|_| AtomicU8::new(0)).collect();
        let (distances, entries) = (table.distances(distances.goal())?, table.entries());
        let count_stretch = |stretch: Stretch| {
            let distance = stretch.band.least;
            for (first, own) in stretch.words(index) {
                let mut sums = [u8::from(distance == 0); 64];
                let bits =
                    own.iter().rev().fold(0u64, |bits, &it| 2 * bits + u64::from(it == distance));
                let places = std::iter::successors(Some(bits), |it| {
                    Some(it & (it - 1)).filter(|&it| it > 0)
                });
                let places = places.map(|bits| bits.trailing_zeros() as usize);
                for (_, base, offsets) in neighbours.of(first) {
                    for at in places.clone() {
                        let next = base.wrapping_add_signed(offsets[at].into());
                        let ways = counts[next].load(Relaxed) * u8::from(entries[next] < distance);
                        sums[at] = sums[at].saturating_add(ways);
                    }
                }
                places.for_each(|at| counts[first as usize + at].store(sums[at], Relaxed));
            }
            Ok::<_, Error>(())
        };
        for distance in 0..=histogram.radius().min(*wanted.end()) {
            let task = format!("counting the paths of {distance} moves");
            distances.sweep(&task, &(distance..=distance), resources, count_stretch, Ok)?;
        }
        Ok(Some(Self { table, neighbours, counts, _lease: lease }))
    }

    /// Sets `all` to the solutions of each board of a word.
    pub fn of_word(&self, first: u64, order: MoveOrder, all: &mut [Solutions]) {
        let (entries, mut nearer) = (self.table.entries(), [[0; 4]; 64]);
        for (push, base, offsets) in self.neighbours.of(first) {
            for ((nearer, own), &offset) in
                nearer.iter_mut().zip(&entries[first as usize..]).zip(offsets)
            {
                let is_nearer = entries[base.wrapping_add_signed(offset.into())] < *own;
                nearer[push.step as usize] |= u16::from(is_nearer) << push.tiles;
            }
        }
        for ((known, count), nearer) in
            all.iter_mut().zip(&self.counts[first as usize..]).zip(nearer)
        {
            known.set(count.load(Relaxed).into(), nearer, order);
        }
    }
}
