//! Lists the boards near a goal, for a shape of any size. A **layer** is all the boards at one
//! distance.
//!
//! This search shares no code with the engine, so each can be used to check the other. This file
//! defines the public type [`Layers`]. The module [`search`] makes the layers, and the module
//! [`bounds`] predicts how large they can be.

mod bounds;
mod search;

use std::{fmt, ops::RangeInclusive};

use rayon::prelude::*;
use search::{Keep, Layer};

use super::{FirstPushes, Histogram, Solutions};
use crate::{Board, Error, Index, Metric, MoveOrder, Resources, Result};

/// Every board within some number of moves of a goal, with its distance.
///
/// Use it for a shape that is too large for a [`Table`](crate::Table). The boards are held in
/// memory, in a sorted list for each distance.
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
    /// The boards at each distance, from 0.
    by_distance: Vec<Box<dyn Layer>>,
}

/// The key by which [`Layers::boards`] sorts its output.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    /// The board's index, or 0 if the shape is too large to have an index.
    index: u64,
    /// The board's position among the boards at the wanted distances. [`Layers::board`] converts
    /// this position back to the board.
    position: u64,
}

/// A board on a shortest path, and the number of shortest ways to it from the path's start.
struct Reached {
    board: Board,
    ways: u64,
}

impl Layers {
    /// Finds every board within `depth` moves of `goal`. It fails as soon as it can tell that the
    /// boards will not fit in the memory that `resources` allows.
    pub fn search(goal: &Board, metric: Metric, depth: u32, resources: &Resources) -> Result<Self> {
        let found = search::search(goal, metric, depth, Keep::AllLayers, resources)?;
        if let Some(shortage) = found.shortage {
            return Err(shortage);
        }
        let histogram = Histogram(found.counts);
        Ok(Self { goal: goal.clone(), metric, histogram, by_distance: found.layers })
    }

    /// Returns the number of boards at each distance up to `depth`. It takes less memory than
    /// [`search`](Self::search), because it drops each layer that it no longer needs.
    ///
    /// If memory runs out, it returns the distances that are finished, and the error.
    pub(super) fn count(
        goal: &Board,
        metric: Metric,
        depth: u32,
        resources: &Resources,
    ) -> Result<(Vec<u64>, Option<Error>)> {
        let found = search::search(goal, metric, depth, Keep::CountsOnly, resources)?;
        Ok((found.counts, found.shortage))
    }

    /// Returns an upper bound on the number of boards within `depth` moves of `goal`.
    pub(crate) fn max_boards(goal: &Board, metric: Metric, depth: u32) -> u128 {
        bounds::max_boards(goal, metric, depth)
    }

    /// Returns a high estimate of the memory that [`count`](Self::count) needs. `boards` is the
    /// upper bound that [`max_boards`](Self::max_boards) returns.
    ///
    /// A count in the multi-tile metric can exceed this estimate. In that metric, many more moves
    /// lead to boards that are already known.
    pub(super) fn max_count_bytes(goal: &Board, boards: u128) -> u128 {
        boards * search::bytes_per_board(goal) * 3 / 2
    }

    /// Returns a depth at which [`search`](Self::search) is certain to find at most this many
    /// `boards`. The result is the greatest such depth that an upper bound can prove, and is at
    /// most 255. Nothing is searched, so a greater depth may also stay within the limit.
    pub fn depth_for(goal: &Board, metric: Metric, boards: u64) -> u32 {
        let is_small_enough = |depth: &u32| Self::max_boards(goal, metric, *depth) <= boards.into();
        (1..=255).take_while(is_small_enough).count() as u32
    }

    pub(crate) fn goal(&self) -> &Board {
        &self.goal
    }

    /// Returns the number of boards at each distance that the search reached.
    pub fn histogram(&self) -> &Histogram {
        &self.histogram
    }

    /// Returns the boards whose distance is in the `wanted` range, each with its distance.
    ///
    /// The boards are sorted by their [`Index`]. If the shape is too large to have an index, they
    /// are sorted by distance. Sorting needs 16 bytes for each board, and the method fails if that
    /// memory is not available.
    pub fn boards(
        &self,
        wanted: &RangeInclusive<u32>,
        resources: &Resources,
    ) -> Result<impl Iterator<Item = (Board, u32)> + use<'_>> {
        let wanted = wanted.clone();
        let count = self.histogram.within(&wanted);
        let key_bytes = size_of::<SortKey>() as u128 * u128::from(count);
        let lease = resources.try_lease(&format!("sorting {count} boards"), key_bytes)?;

        let index = Index::new(&self.goal).ok();
        let index_at = |position| {
            let index = index.as_ref()?;
            let (board, _) = self.board(&wanted, position);
            index.rank(&board).ok().flatten()
        };
        let mut keys = Vec::new();
        (0..count as usize)
            .into_par_iter()
            .map(|position| position as u64)
            .map(|position| SortKey { index: index_at(position).unwrap_or(0), position })
            .collect_into_vec(&mut keys);
        keys.par_sort_unstable();
        Ok(keys.into_iter().map(move |key| {
            // The closure holds the lease, so the memory of the keys stays charged to the budget
            // until this iterator is dropped.
            let _lease = &lease;
            self.board(&wanted, key.position)
        }))
    }

    /// Counts the shortest paths from `board`, and lists their first moves in the given `order`.
    /// Returns `None` if the board is not in any of the layers.
    pub fn solutions(&self, board: &Board, order: MoveOrder) -> Option<Solutions> {
        if board.shape() != self.goal.shape() {
            return None;
        }
        let distance = self.by_distance.iter().position(|layer| layer.contains(board))?;
        let mut first_pushes = FirstPushes::default();
        // Follow all the shortest paths together, one layer at a time, until they meet at the goal.
        let mut current = vec![Reached { board: board.clone(), ways: 1 }];
        for (moves_made, nearer_layer) in self.by_distance[..distance].iter().rev().enumerate() {
            let mut nearer: Vec<Reached> = Vec::new();
            for Reached { board, ways } in &current {
                for (push, neighbour) in self.metric.neighbours(board, order) {
                    if !nearer_layer.contains(&neighbour) {
                        continue;
                    }
                    if moves_made == 0 {
                        first_pushes[push.step as usize] |= 1 << push.tiles;
                    }
                    match nearer.iter_mut().find(|known| known.board == neighbour) {
                        Some(known) => known.ways = known.ways.saturating_add(*ways),
                        None => nearer.push(Reached { board: neighbour, ways: *ways }),
                    }
                }
            }
            current = nearer;
        }
        Some(Solutions::new(current[0].ways, first_pushes, order))
    }

    /// Returns one board and its distance. `position` selects the board from the list of all boards
    /// at the `wanted` distances.
    ///
    /// That list has the layers one after another. Its order must not change, because a random seed
    /// must always select the same boards.
    pub(crate) fn board(&self, wanted: &RangeInclusive<u32>, mut position: u64) -> (Board, u32) {
        let layer_sizes = self.histogram.states();
        let mut distance = *wanted.start() as usize;
        while position >= layer_sizes[distance] {
            position -= layer_sizes[distance];
            distance += 1;
        }
        (self.by_distance[distance].board(self.goal.shape(), position as usize), distance as u32)
    }
}

impl fmt::Debug for Layers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layers({} to {})", self.goal, self.histogram.radius())
    }
}
