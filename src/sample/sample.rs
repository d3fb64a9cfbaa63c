//! Drawing distinct boards.

use std::{fmt, ops::RangeInclusive};

use rustc_hash::FxHashSet;

use super::{random::Random, select::select};
use crate::{
    Board, DistanceRange, Distances, Error, Index, Layers, Oracle, Resources, Result, Shape,
    error::invalid, resources::Lease,
};

/// What one draw takes while it is made: its number, and its entry in the shuffle.
const BYTES_PER_DRAW: u128 = 64;

/// Larger tables are scanned only for rare boards. The two methods draw different boards, so this
/// and the next must not change.
const MAX_SCANNED_CELLS: usize = 12;

/// The most boards that are looked up, on average, to find some at a distance in a large table.
const MAX_TRIES: u128 = 20_000_000;

type Drawn = (Board, Option<u32>);

/// Distinct boards, each with its distance where drawing it revealed that.
///
/// A seed gives the same boards on any machine, with any number of threads, in any release.
///
/// ```
/// use tilebase::{Oracle, Resources, Sample};
///
/// let distances = Oracle::default().all_distances(&"123456780".parse()?)?;
/// for (board, distance) in Sample::at_distance(&distances, 20..=22, 5, 1, &Resources::new())? {
///     assert_eq!(distances.get(&board)?, distance);
/// }
/// # Ok::<(), tilebase::Error>(())
/// ```
pub struct Sample {
    boards: Box<dyn Iterator<Item = Drawn> + Send + Sync>,
    left: u64,
    is_uniform: bool,
    /// For what `boards` holds, or will.
    _lease: Lease,
}

impl Sample {
    /// It counts as uniform, [unless](Self::uniform_if) it is told otherwise.
    pub(crate) fn new(
        boards: impl Iterator<Item = Drawn> + Send + Sync + 'static,
        left: u64,
        lease: Lease,
    ) -> Self {
        Self { boards: Box::new(boards), left, is_uniform: true, _lease: lease }
    }

    pub(crate) fn uniform_if(self, is_uniform: bool) -> Self {
        Self { is_uniform, ..self }
    }

    /// Whether every board that was asked for had the same chance.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    /// Boards at the `wanted` distances, by the best method that there is for `goal`.
    pub(crate) fn within(
        oracle: &Oracle,
        goal: &Board,
        wanted: &DistanceRange,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        if oracle.offers_full_table(goal)? {
            let distances = oracle.all_distances(goal)?;
            let wanted = wanted.resolve(distances.histogram());
            return Self::at_distance(&distances, wanted, count, seed, oracle.resources());
        }
        match wanted {
            DistanceRange::Between(wanted) => {
                Self::without_table(oracle, goal, wanted, count, seed, true)
            }
            DistanceRange::Max => Err(no_radius(goal.shape())),
        }
    }

    /// Exactly uniform among the boards of `layers` whose distance is in `wanted`.
    pub(crate) fn in_layers(
        layers: &Layers,
        wanted: &RangeInclusive<u32>,
        count: u64,
        seed: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let matching = layers.histogram().within(wanted);
        if count > matching {
            return Err(too_few(matching, wanted));
        }
        let lease = room(count, bytes_in_set(layers.goal().shape()), resources)?;
        let places = Random::new(seed).shuffle(matching).take(count as usize);
        let boards: Vec<_> = places.map(|place| layers.board(wanted, place)).collect();
        Ok(Self::new(
            boards.into_iter().map(|(board, distance)| (board, Some(distance))),
            count,
            lease,
        ))
    }

    /// Exactly uniform among the boards that can reach `goal`. It needs no table.
    pub fn solvable(goal: &Board, count: u64, seed: u64, resources: &Resources) -> Result<Self> {
        let (shape, mut random) = (goal.shape(), Random::new(seed));
        if let Ok(index) = Index::new(goal) {
            let states = index.states();
            if count > states {
                return Err(invalid!(
                    "the {shape} has only {states} such boards; ask for no more than that"
                ));
            }
            let lease = room(count, BYTES_PER_DRAW, resources)?;
            let numbers = random.shuffle(states).take(count as usize);
            return Ok(Self::new(
                numbers.map(move |number| (index.board(number), None)),
                count,
                lease,
            ));
        }
        let lease = room(count, bytes_in_set(shape), resources)?;
        let (goal, mut drawn) = (goal.clone(), FxHashSet::default());
        let shuffles = std::iter::repeat_with(move || {
            let mut tiles = goal.tiles().to_vec();
            for last in (1..tiles.len()).rev() {
                tiles.swap(last, random.below(last as u64 + 1) as usize);
            }
            // The swap pairs each unsolvable board with one solvable board, so this stays uniform.
            let board = Board::from_permutation(shape, &tiles);
            if board.can_reach(&goal) { board } else { in_other_half(&board) }
        });
        let fresh = shuffles.filter(move |board| drawn.insert(board.clone()));
        Ok(Self::new(fresh.take(count as usize).map(|board| (board, None)), count, lease))
    }

    /// Exactly uniform among the boards that cannot reach `goal`.
    pub fn unsolvable(goal: &Board, count: u64, seed: u64, resources: &Resources) -> Result<Self> {
        Self::solvable(&in_other_half(goal), count, seed, resources)
    }

    /// Exactly uniform among the boards whose distance is in `wanted`. Fails if there are too
    /// few, or, beyond 12 cells, if they are too rare to come upon and a count of the shape does
    /// not fit in memory.
    pub fn at_distance(
        distances: &Distances,
        wanted: RangeInclusive<u32>,
        count: u64,
        seed: u64,
        resources: &Resources,
    ) -> Result<Self> {
        let (histogram, index) = (distances.histogram(), Index::new(distances.goal())?);
        let (matching, radius) = (histogram.within(&wanted), histogram.radius());
        if count > matching {
            return Err(match matching {
                1.. => too_few(matching, &(*wanted.start()..=radius.min(*wanted.end()))),
                0 => none_so_far(*wanted.start(), radius),
            });
        }
        let (mut found, lease) =
            (Vec::new(), room(count, size_of::<(u64, usize, u8)>() as u128, resources)?);
        let tries = u128::from(count) * u128::from(index.states()) / u128::from(matching.max(1));
        let is_small = distances.goal().shape().cells() <= MAX_SCANNED_CELLS;
        if count > 0 && (is_small || tries > MAX_TRIES) {
            if !is_small && !distances.is_quick_to_sweep(resources)? {
                return Err(Error::OutOfReach(format!(
                    "such boards are too rare to draw {count} from so large a table in this memory; ask for fewer, or widen the range"
                )));
            }
            let _drawing = room(count, BYTES_PER_DRAW, resources)?;
            let places = Random::new(seed).shuffle(matching).take(count as usize).collect();
            found = select(distances, &wanted, matching, places, resources)?;
        } else if count > 0 {
            // The first matches in a shuffle of all boards are uniform too.
            let _drawing = room(2 * tries as u64, BYTES_PER_DRAW, resources)?;
            for number in Random::new(seed).shuffle(index.states()) {
                resources.report("drawing boards", found.len() as u64, Some(count))?;
                let distance = distances.get(&index.board(number))?;
                found
                    .extend(distance.filter(|it| wanted.contains(it)).map(|it| (number, it as u8)));
                if found.len() as u64 == count {
                    break;
                }
            }
        }
        let board =
            move |(number, distance): (u64, u8)| (index.board(number), Some(distance.into()));
        Ok(Self::new(found.into_iter().map(board), count, lease))
    }
}

impl Iterator for Sample {
    type Item = (Board, Option<u32>);

    fn next(&mut self) -> Option<Self::Item> {
        self.boards.next().inspect(|_| self.left -= 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Sample {}

impl fmt::Debug for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample").finish_non_exhaustive()
    }
}

pub(crate) fn too_few(boards: u64, wanted: &RangeInclusive<u32>) -> Error {
    let (least, most) = (wanted.start(), wanted.end());
    let at = if least < most { format!("{least} to {most}") } else { least.to_string() };
    let (are, s) = if boards == 1 { ("is", "") } else { ("are", "s") };
    invalid!("there {are} only {boards} board{s} at distance {at}; ask for no more than that")
}

pub(crate) fn none_so_far(distance: u32, radius: u32) -> Error {
    invalid!("there are 0 boards at distance {distance}; the farthest are at {radius}")
}

pub(crate) fn no_radius(shape: Shape) -> Error {
    invalid!(
        "only a full table knows the greatest distance of the {shape}; give a number, and each range an end"
    )
}

pub(crate) fn room(count: u64, bytes_each: u128, resources: &Resources) -> Result<Lease> {
    resources.take(&format!("keeping {count} boards distinct"), u128::from(count) * bytes_each)
}

/// What a board takes at the peak of a hash set's growth.
pub(crate) fn bytes_in_set(shape: Shape) -> u128 {
    (4 * size_of::<Board>() + shape.cells() + 32) as u128
}

/// The board with tiles 1 and 2 swapped.
fn in_other_half(board: &Board) -> Board {
    let swap = |&tile: &u8| if tile == 1 || tile == 2 { 3 - tile } else { tile };
    let tiles: Vec<_> = board.tiles().iter().map(swap).collect();
    Board::from_permutation(board.shape(), &tiles)
}
