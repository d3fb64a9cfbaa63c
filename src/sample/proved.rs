//! Boards at a distance, where no full table can list them.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::{
    random::Random,
    sample::{Sample, bytes_in_set, room, too_few},
    scramble::wander,
};
use crate::{
    Answer, Board, Error, Layers, Metric, MoveOrder, Oracle, Puzzle, Resources, Result, Stop,
    error::invalid, puzzle::Class, resources::Lease,
};

/// No search proves a greater distance.
pub(super) const FARTHEST: u32 = 255;

/// Near the goal, all boards are listed, as long as one distance has no more than this.
const MAX_LISTED: usize = 50_000;
/// Farther out they are listed in layers, as long as those cannot pass this many boards in all.
/// The methods draw different boards, so neither may change.
const MAX_IN_LAYERS: u128 = 200_000_000;
const WANDERERS: u64 = 256;
/// A wanderer that gets no farther in this many tries steps back.
const PATIENCE: u32 = 6;
/// Rounds of tries without a new board, before giving up.
const MAX_IDLE_ROUNDS: u32 = 2000;

struct Wanderer {
    board: Board,
    distance: u32,
    failures: u32,
}

impl Sample {
    /// Boards whose distance is in `wanted`, each proved by search. Except very near the goal,
    /// they are **not uniform**: they come from random walks, extended until they are far enough.
    pub fn proved(
        oracle: &Oracle,
        goal: &Board,
        wanted: RangeInclusive<u32>,
        count: u64,
        seed: u64,
    ) -> Result<Self> {
        Self::without_table(oracle, goal, &wanted, count, seed, false)
    }

    pub(super) fn without_table(
        oracle: &Oracle,
        goal: &Board,
        wanted: &RangeInclusive<u32>,
        count: u64,
        seed: u64,
        may_use_layers: bool,
    ) -> Result<Self> {
        let held = room(count, 2 * bytes_in_set(goal.shape()), oracle.resources())?;
        let (least, shape, metric) = (*wanted.start(), goal.shape(), oracle.metric());
        if let Some(most) = greatest_distance(goal, metric).filter(|&most| most < least) {
            let why = format!("no {shape} board is farther than {most}");
            return Err(invalid!("there are 0 boards at distance {least}; {why}"));
        }
        if wanted.is_empty() {
            return Err(too_few(0, wanted));
        }
        if count == 0 && least <= FARTHEST {
            return Ok(Self::new(std::iter::empty(), 0, held));
        }
        let (random, resources) = (Random::new(seed), oracle.resources());
        let listed = list(goal, metric, wanted, resources)?;
        if listed.is_none()
            && may_use_layers
            && Layers::bound(goal, metric, *wanted.end()).0 <= MAX_IN_LAYERS
        {
            match Layers::search(goal, metric, *wanted.end(), resources) {
                Err(Error::Memory { .. }) => {}
                layers => return Self::in_layers(&layers?, wanted, count, seed, resources),
            }
        }
        let found = match &listed {
            Some((all, _)) if count > all.len() as u64 => {
                return Err(too_few(all.len() as u64, wanted));
            }
            Some((all, _)) => {
                let places = random.shuffle(all.len() as u64).take(count as usize);
                places.map(|place| all[place as usize].clone()).collect()
            }
            None => walk(oracle, goal, wanted, count, random)?,
        };
        let boards = found.into_iter().map(|(board, distance)| (board, Some(distance)));
        Ok(Self::new(boards, count, held).uniform_if(listed.is_some()))
    }
}

/// A bound on the radius, so that no search looks for boards that do not exist. The radii for a
/// blank in the corner are published: for the 4x4 by Korf and Schultze (2005) and, in the multi-tile
/// metric, Norskog and Davidson (2010); for the rest in the results of `lightln2/SlidingTilesSolver`.
/// Another goal is a few moves from such a one.
fn greatest_distance(goal: &Board, metric: Metric) -> Option<u32> {
    let Class { shape, blank } = Class::canonical(goal.shape(), goal.blank());
    let (single, multi) = match (shape.rows(), shape.cols()) {
        (7, 2) => (108, 52),
        (5, 3) => (84, 44),
        (4, 4) => (80, 43),
        (8, 2) => (140, 57),
        _ => return None,
    };
    let (row, col) = shape.row_and_col(blank);
    Some(match metric {
        Metric::Single => single + row + col,
        Metric::Multi => multi + row.min(1) + col.min(1),
    } as u32)
}

/// Boards with their distances, and the memory that they take.
type Listed = (Vec<(Board, u32)>, Option<Lease>);

/// Every board in `wanted`, if that is near enough to the goal.
fn list(
    goal: &Board,
    metric: Metric,
    wanted: &RangeInclusive<u32>,
    resources: &Resources,
) -> Result<Option<Listed>> {
    let (mut all, mut seen) = (vec![(goal.clone(), 0)], FxHashSet::from_iter([goal.clone()]));
    let (mut level, mut lease) = (0..1, None);
    for distance in 1..=*wanted.end() {
        for at in level.clone() {
            let bytes = 2 * all.len() as u128 * bytes_in_set(goal.shape());
            resources.grow(&mut lease, "listing the boards near the goal", bytes)?;
            let board = all[at].0.clone();
            let neighbours = metric.neighbours(&board, MoveOrder::default()).map(|(_, next)| next);
            all.extend(neighbours.filter(|it| seen.insert(it.clone())).map(|it| (it, distance)));
            if all.len() - level.end > MAX_LISTED {
                return Ok(None);
            }
        }
        level = level.end..all.len();
        if level.is_empty() {
            break;
        }
    }
    all.retain(|(_, distance)| wanted.contains(distance));
    Ok(Some((all, lease)))
}

fn walk(
    oracle: &Oracle,
    goal: &Board,
    wanted: &RangeInclusive<u32>,
    count: u64,
    mut random: Random,
) -> Result<Vec<(Board, u32)>> {
    let (least, spread) = (*wanted.start(), (wanted.end() - wanted.start()).min(20));
    let give_up = |why: String| {
        Error::OutOfReach(format!("{why}; ask for fewer boards or a smaller distance"))
    };
    if least > FARTHEST {
        return Err(give_up(format!("no search can prove a distance of {least}")));
    }
    let at_goal = || Wanderer { board: goal.clone(), distance: 0, failures: 0 };
    let (mut wanderers, mut found, mut drawn, mut idle) =
        (Vec::new(), Vec::new(), FxHashSet::default(), 0);
    while (found.len() as u64) < count {
        oracle.resources().report("finding boards", found.len() as u64, Some(count))?;
        idle += 1;
        if idle > MAX_IDLE_ROUNDS {
            let boards = format!("{} boards at distance {least} or more", found.len());
            return Err(give_up(format!("the walks found {boards}, and no others")));
        }
        wanderers.resize_with(WANDERERS.min(count - found.len() as u64) as usize, at_goal);
        // A walk of k moves gets at most k farther, so it never overshoots.
        let extend = |wanderer: &Wanderer| {
            let moves = least + random.below(u64::from(spread) + 1) as u32 - wanderer.distance;
            Puzzle::new(wander(&wanderer.board, oracle.metric(), moves, &mut random), goal.clone())
        };
        let tries: Vec<_> = wanderers.iter().map(extend).collect::<Result<_>>()?;
        for ((wanderer, puzzle), answer) in
            wanderers.iter_mut().zip(&tries).zip(oracle.distances(&tries)?)
        {
            let board = puzzle.start().clone();
            match answer {
                Answer::Found(distance) if distance >= least => {
                    if drawn.insert(board.clone()) {
                        found.push((board, distance));
                        idle = 0;
                    }
                    *wanderer = at_goal();
                }
                Answer::Found(distance)
                    if distance > wanderer.distance || wanderer.failures >= PATIENCE =>
                {
                    *wanderer = Wanderer { board, distance, failures: 0 };
                }
                Answer::Limit(Stop { limit, .. }) => {
                    return Err(Error::OutOfReach(format!(
                        "the {limit} limit ended the proof of a distance; raise it, or ask for a smaller distance"
                    )));
                }
                _ => wanderer.failures += 1,
            }
        }
    }
    Ok(found)
}
