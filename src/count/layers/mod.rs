//! The boards near a goal of any shape, in sorted lists. It shares nothing with the engine.

mod search;

use std::{fmt, ops::RangeInclusive};

use rayon::prelude::*;
use search::{Layer, bytes_of, search, states};

use super::Histogram;
use crate::Solutions;
use crate::{Board, Index, Metric, Move, MoveOrder, Resources, Result};

/// Every board within some moves of a goal, with its distance, for shapes that no table fits.
///
/// ```
/// use tilebase::{Goal, Layers, Metric, Resources};
///
/// let goal = Goal::Last.board("5x5".parse()?)?;
/// let layers = Layers::search(&goal, Metric::Single, 4, &Resources::new())?;
/// assert_eq!(layers.histogram().states(), [1, 2, 4, 10, 26]);
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct Layers {
    goal: Board,
    metric: Metric,
    histogram: Histogram,
    lists: Vec<Box<dyn Layer>>,
}

impl Layers {
    /// Lists the boards up to `depth`. It fails once it sees that they will not fit in memory.
    pub fn search(goal: &Board, metric: Metric, depth: u32, resources: &Resources) -> Result<Self> {
        let mut lists = Vec::new();
        let histogram = Histogram(search(goal, metric, depth, resources, Some(&mut lists))?);
        Ok(Self { goal: goal.clone(), metric, histogram, lists })
    }

    /// The rows alone, which take less memory.
    pub(crate) fn count(
        goal: &Board,
        metric: Metric,
        depth: u32,
        resources: &Resources,
    ) -> Result<Vec<u64>> {
        search(goal, metric, depth, resources, None)
    }

    /// Upper bounds on the boards within `depth`, and on the memory that counting them takes: as
    /// if no two walks that never step back were to meet.
    pub(crate) fn bound(goal: &Board, metric: Metric, depth: u32) -> (u128, u128) {
        let (shape, mut boards) = (goal.shape(), 1.0);
        let mut walks = vec![[0.0; 4]; shape.cells()];
        // Beyond this every bound is met: the walks are more than the states, or than can be counted.
        for made in 0..depth.min(1000) {
            let mut longer = vec![[0.0; 4]; shape.cells()];
            for (cell, by_last) in walks.iter().enumerate() {
                for (push, end) in metric.pushes(shape, cell, MoveOrder::default()) {
                    let lasts =
                        Move::ALL.into_iter().filter(|&it| metric.may_follow(it, push.step));
                    let onward: f64 = lasts.map(|last| by_last[last as usize]).sum();
                    longer[end][push.step as usize] +=
                        onward + f64::from(made == 0 && cell == goal.blank());
                }
            }
            walks = longer;
            boards += walks.as_flattened().iter().sum::<f64>();
            if boards > 1e30 {
                break;
            }
        }
        let boards = boards.min(states(shape)) as u128;
        (boards, boards * bytes_of(goal) * 3 / 2)
    }

    /// The greatest depth within which there are surely no more than so many `boards`.
    pub fn depth_for(goal: &Board, metric: Metric, boards: u64) -> u32 {
        (1..=255).take_while(|&depth| Self::bound(goal, metric, depth).0 <= boards.into()).count()
            as u32
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.goal
    }

    /// The boards at each distance that was reached.
    pub fn histogram(&self) -> &Histogram {
        &self.histogram
    }

    /// The boards at the `wanted` distances, with those. They come in index order, and for a shape
    /// that has no index, by distance.
    pub fn boards(
        &self,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
    ) -> Result<impl Iterator<Item = (Board, u32)> + use<'_>> {
        let (count, wanted) = (self.histogram.within(wanted), wanted.clone());
        let lease = resources.take(&format!("sorting {count} boards"), 16 * u128::from(count))?;
        let (index, mut order) = (Index::new(&self.goal).ok(), Vec::new());
        let key = |place| Some((index.as_ref()?.rank(&self.board(&wanted, place).0).ok()??, place));
        (0..count as usize)
            .into_par_iter()
            .map(|it| key(it as u64).unwrap_or((0, it as u64)))
            .collect_into_vec(&mut order);
        order.par_sort_unstable();
        Ok(order.into_iter().map(move |(_, place)| {
            let _held = &lease;
            self.board(&wanted, place)
        }))
    }

    /// The optimal paths from `board`, if it is among the layers.
    pub fn solutions(&self, board: &Board, order: MoveOrder) -> Option<Solutions> {
        let same_shape = self.lists.iter().take_while(|_| board.shape() == self.goal.shape());
        let distance = same_shape.into_iter().position(|layer| layer.has(board))?;
        let (mut level, mut first) = (vec![(board.clone(), 1u64)], [0; 4]);
        for (made, layer) in self.lists[..distance].iter().rev().enumerate() {
            let mut nearer: Vec<(Board, u64)> = Vec::new();
            for (board, ways) in &level {
                for (push, next) in
                    self.metric.neighbours(board, order).filter(|it| layer.has(&it.1))
                {
                    first[push.step as usize] |= u16::from(made == 0) << push.tiles;
                    match nearer.iter_mut().find(|(known, _)| *known == next) {
                        Some((_, known)) => *known = known.saturating_add(*ways),
                        None => nearer.push((next, *ways)),
                    }
                }
            }
            level = nearer;
        }
        Some(Solutions::new(level[0].1, first, order))
    }

    /// One of the boards at the `wanted` distances. Seeded draws rely on this order.
    pub(crate) fn board(&self, wanted: &RangeInclusive<u32>, mut place: u64) -> (Board, u32) {
        let mut distance = *wanted.start() as usize;
        while place >= self.histogram.0[distance] {
            place -= self.histogram.0[distance];
            distance += 1;
        }
        (self.lists[distance].board(self.goal.shape(), place as usize), distance as u32)
    }
}

impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layers({} to {})", self.goal, self.histogram.radius())
    }
}
