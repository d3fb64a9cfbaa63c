//! The classic searches. They visit one state at a time and know nothing of the engine or its
//! tables, which is what makes the oracle a real check on them.
#![warn(clippy::wildcard_enum_match_arm, reason = "a new algorithm must choose its own search")]

mod beam;
mod best_first;
mod breadth_first;
mod conflict;
mod crossings;
mod deepening;
mod depth_first;
mod function;
mod ground;
mod guide;
mod heuristic;
mod meter;
mod open;
mod options;
mod outcome;
mod race;
mod request;
mod space;
mod state;
mod tilewise;
mod trace;
mod trail;
mod visited;

use std::ops::ControlFlow;

pub(crate) use beam::Staged;
pub(crate) use conflict::LinearConflict;
pub(crate) use crossings::Crossings;
pub(crate) use function::Function;
pub(crate) use guide::{Blind, Guide, Guided};
pub use heuristic::{Estimate, Heuristic};
pub(crate) use meter::{Halt, Meter};
use options::Priority;
pub use options::{Algorithm, Limits, Search};
pub use outcome::{Answer, Counters, Limit, Outcome, Stop};
pub(crate) use race::{Race, SHARE_AFTER};
pub use request::{SearchOption, SearchRequest};
use space::Space;
pub(crate) use state::{Slide, State, Tiles};
pub(crate) use tilewise::Tilewise;
pub use trace::{Expansion, Node};

use crate::{Board, Metric, Moves, Puzzle, Resources, Result, error::invalid};

/// What to do with each path that iterative deepening finds at its last bound.
pub(crate) type PathSink<'a> = &'a mut dyn FnMut(Moves) -> ControlFlow<()>;

/// Who looks on while a search runs.
#[derive(Default)]
pub(crate) struct Watch<'a> {
    /// With it, the states of OPEN that it is to be shown.
    pub observer: Option<(trace::Observer<'a>, usize)>,
    pub every_path: Option<PathSink<'a>>,
}

/// One search of a solvable puzzle, which lacks only its guide.
pub(crate) struct Run<'a, 'b> {
    pub search: &'a Search,
    pub puzzle: &'a Puzzle,
    pub resources: &'a Resources,
    pub max_nodes: u64,
    pub watch: Watch<'b>,
}

impl Guided for Run<'_, '_> {
    type Output = Result<Outcome>;

    fn guided_by(self, guide: &impl Guide) -> Result<Outcome> {
        if self.puzzle.shape().cells() <= 16 {
            self.on::<u64>(guide)
        } else {
            self.on::<Box<[u8]>>(guide)
        }
    }
}

impl Run<'_, '_> {
    fn on<S: State>(self, guide: &impl Guide) -> Result<Outcome> {
        let Self { search, puzzle, resources, max_nodes, watch } = self;
        let space = Space::<S>::new(puzzle, search);
        let mut meter = Meter::new(max_nodes, search.limits.time, resources);
        let estimate =
            |board: &Board| search.algorithm.is_informed().then(|| guide.estimate(board));
        let tracer = watch
            .observer
            .map(|(observer, listed)| trace::Tracer::new(observer, listed, search, &estimate));
        let found = match search.algorithm {
            Algorithm::Bfs => breadth_first::search(&space, &mut meter, tracer),
            Algorithm::Dfs => depth_first::search(&space, &mut meter, tracer),
            Algorithm::AStar | Algorithm::Greedy => {
                best_first::search(&space, guide, &mut meter, tracer)
            }
            Algorithm::Iddfs | Algorithm::IdaStar => {
                deepening::search(&space, guide, &mut meter, tracer, watch.every_path)
            }
            Algorithm::Oracle | Algorithm::Beam => {
                return Err(invalid!("{search} needs the oracle's tables; call Oracle::solve"));
            }
        };
        meter.outcome(found.map(|trail| trail.moves()), |limit| {
            let proved = match search.promise() {
                Some(_) => meter.proved,
                None => least_moves(puzzle, search.metric),
            };
            proved.max(if limit == Limit::Depth { space.max_depth.saturating_add(1) } else { 1 })
        })
    }
}

/// The length that no path beats, as far as that is known with no search and no table.
pub(crate) fn least_moves(puzzle: &Puzzle, metric: Metric) -> u32 {
    match metric {
        Metric::Single => LinearConflict::new(puzzle.goal()).estimate(puzzle.start()),
        Metric::Multi => Crossings::new(puzzle.goal()).estimate(puzzle.start()),
    }
}
