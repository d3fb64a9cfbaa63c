//! The classic searches. They visit one state at a time and know nothing of the engine, which is
//! what makes the oracle a real check on them.

mod best_first;
mod breadth_first;
mod conflict;
mod deepening;
mod depth_first;
mod guide;
mod heuristic;
mod meter;
mod open;
mod options;
mod outcome;
mod patterns;
mod state;
mod trace;
mod visited;

use std::{ops::ControlFlow, sync::OnceLock, time::Duration};

pub(crate) use guide::Guide;
use guide::{Blind, Function, Tilewise};
pub use heuristic::{Estimate, Heuristic};
use meter::{Halt, Meter};
use options::Cost;
pub use options::{Algorithm, Limits, Search};
pub use outcome::{Answer, Counters, Limit, Outcome, Stop};
use state::{Space, State};
pub(crate) use trace::Observer;
pub use trace::{Expansion, Node};

use crate::{Board, Moves, Puzzle, Resources, Result, Table, error::invalid, table::Patterns};

/// What to do with each path that iterative deepening finds at its last bound.
pub(crate) type PathSink<'a> = &'a mut dyn FnMut(Moves) -> ControlFlow<()>;

/// What a run has besides its options.
#[derive(Default)]
pub(crate) struct Aids<'a> {
    /// The table that the heuristic reads.
    pub table: Option<&'a Table>,
    pub observer: Option<Observer<'a>>,
    pub every_path: Option<PathSink<'a>>,
}

impl Search {
    pub(crate) fn run_with(
        &self,
        puzzle: &Puzzle,
        resources: &Resources,
        aids: Aids<'_>,
    ) -> Result<Outcome> {
        if !(0.0..=1000.0).contains(&self.weight) {
            return Err(invalid!("the weight is {}; give a number from 0 to 1000", self.weight));
        }
        if !puzzle.is_solvable() {
            return Ok(Outcome {
                answer: Answer::Unreachable,
                counters: None,
                time: Duration::ZERO,
            });
        }
        let table = aids.table;
        let run = Run { search: self, puzzle, resources, aids };
        match self.algorithm {
            Algorithm::Oracle => Err(invalid!("the oracle is no search; call Oracle::solve")),
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Iddfs => run.guided_by(&Blind),
            _ => self.with_guide(puzzle.goal(), table, run)?,
        }
    }

    /// Hands the heuristic, made ready for `goal`, to code that is compiled for each kind.
    pub(crate) fn with_guide<G: Guided>(
        &self,
        goal: &Board,
        table: Option<&Table>,
        task: G,
    ) -> Result<G::Output> {
        let table = || {
            table.ok_or_else(|| invalid!("{} needs a table; call Oracle::solve", self.heuristic))
        };
        let shape = goal.shape();
        Ok(match &self.heuristic {
            Heuristic::Misplaced => task.guided_by(&Tilewise::misplaced(goal, self.count_blank)),
            Heuristic::Manhattan => task.guided_by(&Tilewise::manhattan(goal, self.count_blank)),
            Heuristic::LinearConflict => task.guided_by(&conflict::LinearConflict::new(goal)),
            Heuristic::Patterns => task.guided_by(&Patterns::new(table()?, goal)?),
            Heuristic::Custom(custom) => {
                task.guided_by(&Function { shape, estimate: &|board| custom.estimate(board, goal) })
            }
            Heuristic::Exact => {
                let (distances, failure) = (table()?.distances(goal)?, OnceLock::new());
                let estimate = |board: &Board| {
                    distances
                        .get(board)
                        .map_err(|cause| failure.set(cause))
                        .ok()
                        .flatten()
                        .unwrap_or(0)
                };
                let output = task.guided_by(&Function { shape, estimate: &estimate });
                failure.into_inner().map_or(Ok(output), Err)?
            }
        })
    }
}

/// Work that is generic over the heuristic.
pub(crate) trait Guided {
    type Output;

    fn guided_by(self, guide: &impl Guide) -> Self::Output;
}

struct Run<'a, 'b> {
    search: &'a Search,
    puzzle: &'a Puzzle,
    resources: &'a Resources,
    aids: Aids<'b>,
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
        let Self { search, puzzle, resources, aids } = self;
        let space = Space::<S>::new(puzzle, search);
        let mut meter = Meter::new(search, puzzle.shape(), resources);
        let estimate =
            |board: &Board| search.algorithm.is_informed().then(|| guide.estimate(board));
        let tracer = aids.observer.map(|observer| trace::Tracer::new(observer, search, &estimate));
        let found = match search.algorithm {
            Algorithm::Bfs => breadth_first::search(&space, &mut meter, tracer),
            Algorithm::Dfs => depth_first::search(&space, &mut meter, tracer),
            Algorithm::AStar | Algorithm::Greedy => {
                best_first::search(&space, guide, &mut meter, tracer)
            }
            _ => deepening::search(&space, guide, &mut meter, tracer, aids.every_path),
        };
        let answer = match found {
            Ok(moves) => Answer::Found(moves),
            Err(Halt::Failed(cause)) => return Err(*cause),
            Err(Halt::Limit(limit)) => {
                let proved = if search.promise().is_some() { meter.proved } else { 0 };
                let beyond =
                    if limit == Limit::Depth { space.max_depth.saturating_add(1) } else { 1 };
                Answer::Limit(Stop { limit, lower_bound: proved.max(beyond) })
            }
        };
        Ok(Outcome { answer, counters: Some(meter.counters), time: meter.started.elapsed() })
    }
}
